#include <algorithm>

#include "cardtree/stage.hpp"
#include "view/looks/catalog.hpp"
#include "view/stage/popup_words.hpp"
#include "view/stage/stage.hpp"

namespace cardtree {
namespace {

static_assert(StageDrawList::kWidth == view::kStageWidth &&
              StageDrawList::kHeight == view::kStageHeight);

StageDrawList::Point public_point(view::Vec2 point) { return {point.x, point.y}; }
StageDrawList::Rect public_rect(view::Rect rect) { return {rect.x, rect.y, rect.w, rect.h}; }
StageDrawList::Color public_color(view::Color color) {
  const auto channel = [](float value) { return std::clamp(value, 0.F, 1.F); };
  return {channel(color.r), channel(color.g), channel(color.b), channel(color.a)};
}

StageDrawList::Sprite public_sprite(const view::Sprite& sprite, view::Vec2 camera) {
  // A texture is its frame untrimmed, so the quad is that of a frame that was never trimmed.
  const view::SpriteFrame& frame = *sprite.frame;
  const view::SpriteFrame whole{.area = {0, 0, frame.width, frame.height},
                                .width = frame.width,
                                .height = frame.height,
                                .unit = frame.unit};
  view::Sprite placed = sprite;
  placed.frame = &whole;
  const auto layer = std::ranges::find(view::kLayerOrder, sprite.layer) - view::kLayerOrder.begin();
  StageDrawList::Sprite result{.texture = Texture{frame},
                               .tint = public_color(sprite.tint),
                               .flash = public_color(sprite.flash),
                               .layer = static_cast<StageDrawList::Layer>(layer),
                               .additive = sprite.blend == view::Blend::add};
  result.tint.a *= std::clamp(sprite.opacity, 0.F, 1.F);
  std::ranges::transform(
      view::corners(placed), result.corners.begin(),
      [&](const view::Corner& corner) { return public_point(corner.position + camera); });
  return result;
}

StageDrawList::Popup public_popup(const view::FloatingText& popup, view::Vec2 camera,
                                  const Writer& writer) {
  return {.text = view::popup_words(popup, popup.named != nullptr ? writer.name(*popup.named) : ""),
          .center = public_point(popup.position + camera),
          .color = public_color(popup.color),
          .size = popup.size,
          .icon = popup.icon != nullptr ? std::optional{Texture{*popup.icon}} : std::nullopt};
}

std::optional<StagePlayer::Sound> public_loop(const std::optional<view::Loop>& loop) {
  if (!loop || loop->file.empty()) {
    return std::nullopt;
  }
  return StagePlayer::Sound{
      .file = loop->file, .volume = loop->volume, .pitch = loop->pitch, .fade = loop->fade};
}

}  // namespace

struct StagePlayer::Data {
  view::Stage stage;
  Content content;
  std::optional<Writer> english{};

  const Writer& writer_or_english(const Writer* writer) {
    if (writer != nullptr) {
      return *writer;
    }
    return english ? *english : english.emplace(content, "en");
  }
};

StagePlayer::StagePlayer(const Animator& animator)
    : data_(std::make_unique<Data>(
          Data{view::Stage{animator}, animator.looks().catalog().content()})) {}
StagePlayer::StagePlayer(StagePlayer&& other) noexcept = default;
StagePlayer& StagePlayer::operator=(StagePlayer&& other) noexcept = default;
StagePlayer::~StagePlayer() = default;

StageDrawList StagePlayer::draw(const Options& options) {
  const view::DrawList drawn = data_->stage.draw({.ambient = options.idle_time,
                                                  .reduced_motion = options.reduced_motion,
                                                  .writer = options.writer,
                                                  .left = options.left});
  const view::Vec2 camera = drawn.camera;
  StageDrawList list{.moving = drawn.moving};
  for (const view::Sprite& sprite : drawn.sprites) {
    list.sprites.push_back(public_sprite(sprite, camera));
  }
  for (const view::FloatingText& popup : drawn.texts) {
    list.popups.push_back(public_popup(popup, camera, data_->writer_or_english(options.writer)));
  }
  for (const view::Placement& unit : drawn.units) {
    list.units.push_back({unit.unit, public_rect(unit.bounds.moved(camera)),
                          public_rect(unit.slot.moved(camera)),
                          public_point(unit.position + camera), unit.opacity});
  }
  for (const view::TilePlacement& tile : drawn.tiles) {
    list.tiles.push_back({tile.tile->id, public_rect(tile.ground.moved(camera)),
                          public_rect(tile.cell.moved(camera)),
                          public_point(tile.ground.centre() + camera)});
  }
  return list;
}

std::vector<StagePlayer::Sound> StagePlayer::take_sounds() {
  std::vector<Sound> sounds;
  for (const view::SoundEvent& sound : data_->stage.take_sounds()) {
    sounds.push_back({sound.file, sound.volume, sound.pitch, sound.pan});
  }
  return sounds;
}

std::optional<StagePlayer::Sound> StagePlayer::music() const {
  return public_loop(data_->stage.soundtrack().music);
}

std::optional<StagePlayer::Sound> StagePlayer::ambience() const {
  return public_loop(data_->stage.soundtrack().ambience);
}

}  // namespace cardtree
