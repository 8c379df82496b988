#include <algorithm>
#include <deque>

#include "cardtree/stage.hpp"
#include "view/looks/art.hpp"

namespace cardtree {
namespace {

std::optional<Texture> texture_of_frame(const view::SpriteFrame* frame) {
  return frame != nullptr ? std::optional{Texture{*frame}} : std::nullopt;
}

}  // namespace

std::optional<Texture> Texture::of(const Looks& looks, const Definition& definition) {
  if (definition.section == Section::heroes || definition.section == Section::enemies) {
    return texture_of_frame(view::portrait_of(looks, definition).frame);
  }
  if (definition.section == Section::battles) {
    return Texture{view::background_of(looks, definition)};
  }
  const view::SpriteFrame* picture = view::picture_of(looks, definition);
  return texture_of_frame(picture != nullptr ? picture : view::icon_of(looks, definition));
}

std::optional<Texture> Texture::icon(const Looks& looks, std::string_view name) {
  return texture_of_frame(view::icon_named(looks, name));
}

int Texture::width() const { return frame_->width; }
int Texture::height() const { return frame_->height; }
bool Texture::smooth() const { return frame_->image->smooth; }

struct TextureDecoder::Images {
  /// Older images are dropped once they take more than this. The newest always stays.
  static constexpr std::size_t kMostBytes = std::size_t{64} << 20U;

  struct Decoded {
    std::shared_ptr<const view::Image> image{};
    view::Pixels pixels{};
  };

  const view::Pixels& pixels_of(const std::shared_ptr<const view::Image>& image) {
    if (const auto kept = std::ranges::find(decoded, image, &Decoded::image);
        kept != decoded.end()) {
      return kept->pixels;
    }
    Diagnostics reported_by_check;
    decoded.push_back({image, view::load_pixels(*image, reported_by_check)});
    bytes += decoded.back().pixels.rgba.size();
    for (; bytes > kMostBytes && decoded.size() > 1; decoded.pop_front()) {
      bytes -= decoded.front().pixels.rgba.size();
    }
    return decoded.back().pixels;
  }

  std::deque<Decoded> decoded;
  std::size_t bytes = 0;
};

TextureDecoder::TextureDecoder() : images_(std::make_unique<Images>()) {}
TextureDecoder::TextureDecoder(TextureDecoder&& other) noexcept = default;
TextureDecoder& TextureDecoder::operator=(TextureDecoder&& other) noexcept = default;
TextureDecoder::~TextureDecoder() = default;

std::vector<std::uint8_t> TextureDecoder::rgba(Texture texture) {
  const view::SpriteFrame& frame = texture.frame();
  return view::unpack(frame, images_->pixels_of(frame.image)).rgba;
}

}  // namespace cardtree
