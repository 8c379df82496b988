#include <algorithm>
#include <iterator>

#include "app/bindings/c/animator_object.hpp"
#include "app/bindings/c/errors.hpp"
#include "app/bindings/c/owned.hpp"

namespace cardtree::c_api {
namespace {

static_assert(StageDrawList::kWidth == CARDTREE_STAGE_WIDTH &&
              StageDrawList::kHeight == CARDTREE_STAGE_HEIGHT);
static_assert(static_cast<int>(StageDrawList::Layer::background) == CARDTREE_LAYER_BACKGROUND &&
              static_cast<int>(StageDrawList::Layer::top) == CARDTREE_LAYER_TOP);

cardtree_point c_point(StageDrawList::Point point) { return {point.x, point.y}; }
cardtree_rect c_rect(StageDrawList::Rect rect) { return {rect.x, rect.y, rect.width, rect.height}; }
cardtree_color c_color(StageDrawList::Color color) { return {color.r, color.g, color.b, color.a}; }

const cardtree_draw_list* give_draw_list(const StageDrawList& list, ContentObject& content) {
  Parcel parcel;
  const auto c_list = [&](const auto& items, const auto& convert) {
    std::vector<decltype(convert(items.front()))> converted(items.size());
    std::ranges::transform(items, converted.begin(), convert);
    return parcel.add_list(std::move(converted));
  };
  const auto c_sprite = [&](const StageDrawList::Sprite& sprite) {
    cardtree_sprite result{.tint = c_color(sprite.tint),
                           .flash = c_color(sprite.flash),
                           .texture = content.number_of(sprite.texture),
                           .layer = static_cast<int32_t>(sprite.layer),
                           .additive = sprite.additive};
    std::ranges::transform(sprite.corners, std::begin(result.corners), c_point);
    return result;
  };
  const auto c_text = [&](const StageDrawList::Popup& popup) {
    return cardtree_text{parcel.add_text(popup.text), c_point(popup.center), c_color(popup.color),
                         popup.size, content.number_of(popup.icon)};
  };
  const auto c_place = [&](const StageDrawList::Place& place) {
    return cardtree_place{parcel.add_text(to_string(place.target)), c_rect(place.bounds),
                          c_rect(place.slot), c_point(place.position), place.opacity};
  };
  const cardtree_draw_list result{.sprite_count = static_cast<int32_t>(list.sprites.size()),
                                  .text_count = static_cast<int32_t>(list.popups.size()),
                                  .unit_count = static_cast<int32_t>(list.units.size()),
                                  .tile_count = static_cast<int32_t>(list.tiles.size()),
                                  .sprites = c_list(list.sprites, c_sprite),
                                  .texts = c_list(list.popups, c_text),
                                  .units = c_list(list.units, c_place),
                                  .tiles = c_list(list.tiles, c_place),
                                  .moving = list.moving};
  return std::move(parcel).give(result);
}

}  // namespace
}  // namespace cardtree::c_api

using namespace cardtree;
using namespace cardtree::c_api;

cardtree_status cardtree_animator_draw(cardtree_animator* animator, const char* language,
                                       int32_t flags, const cardtree_draw_list** out) {
  return giving(__func__, out, [&] {
    const Locked<AnimatorObject> object{animator};
    if ((flags & ~(CARDTREE_REDUCED_MOTION | CARDTREE_ENEMIES_LEFT)) != 0) {
      misuse("'flags' has a flag that this release does not know");
    }
    const Writer writer = object->battle->writer(language);
    const StageDrawList list = object->stage.draw(
        {.idle_time = object->idle_time,
         .reduced_motion = (flags & CARDTREE_REDUCED_MOTION) != 0,
         .writer = &writer,
         .left = (flags & CARDTREE_ENEMIES_LEFT) != 0 ? Side::enemy : Side::hero});
    return give_draw_list(list, *object->battle->content());
  });
}
