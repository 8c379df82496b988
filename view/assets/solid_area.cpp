#include "view/assets/solid_area.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "view/assets/resize.hpp"

namespace cardtree::view {
namespace {

/// Two sheets may cut one image, so a name alone does not tell frames apart.
std::string interim_key(const SpriteFrame& frame) {
  const PixelRect& area = frame.area;
  return fmt::format("{} {} {} {} {}", frame.name, area.x, area.y, area.w, area.h);
}

PixelRect measure_solid_area(const SpriteFrame& frame, const Pixels& image) {
  constexpr int kSolid = 96;
  const Pixels pixels = unpack(frame, image);
  int left = pixels.width;
  int right = 0;
  int top = pixels.height;
  int bottom = 0;
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x) {
      if (pixels.at(x, y)[3] >= kSolid) {
        left = std::min(left, x);
        right = std::max(right, x + 1);
        top = std::min(top, y);
        bottom = y + 1;
      }
    }
  }
  return right > left ? PixelRect{left, top, right - left, bottom - top} : PixelRect{};
}

}  // namespace

PixelRect solid_area(const SpriteFrame& frame) {
  if (const std::optional<Interim> interim = read_interim(frame.image->file)) {
    if (const Json* area = interim->facts["solid"].find(interim_key(frame))) {
      const auto side = [&](std::string_view key) {
        return static_cast<int>(
            std::clamp<std::int64_t>((*area)[key].integer().value_or(0), 0, kMaxImageSide));
      };
      return {side("x"), side("y"), side("w"), side("h")};
    }
  }
  Diagnostics reported_elsewhere;
  return measure_solid_area(frame, load_pixels(*frame.image, reported_elsewhere));
}

Interim interim_for(const Pixels& picture, int shrink,
                    std::span<const SpriteFrame* const> measured) {
  Json solid = Json::object();
  for (const SpriteFrame* frame : measured) {
    const PixelRect area = measure_solid_area(*frame, picture);
    solid.set(interim_key(*frame),
              Json::object({{"x", area.x}, {"y", area.y}, {"w", area.w}, {"h", area.h}}));
  }
  const auto shrunk = [&](int side) { return (side + shrink - 1) / shrink; };
  return {Json::object({{"width", picture.width}, {"height", picture.height}, {"solid", solid}}),
          encode_thumbnail(resized(picture, shrunk(picture.width), shrunk(picture.height)))};
}

}  // namespace cardtree::view
