#include "view/assets/brush.hpp"

#include <algorithm>
#include <cmath>

namespace cardtree::view {

void blend_pixel(Pixels& pixels, int x, int y, Color color) {
  std::uint8_t* pixel = pixels.at(x, y);
  const float below = static_cast<float>(pixel[3]) / 255 * (1 - color.a);
  const float alpha = color.a + below;
  // A clear pixel takes the colour too, so that filtering finds no dark fringe.
  const float share = alpha > 0 ? color.a / alpha : 1;
  const auto blended = [share](std::uint8_t old, float channel) {
    return static_cast<std::uint8_t>(
        std::lround(mix(static_cast<float>(old), channel * 255, share)));
  };
  pixel[0] = blended(pixel[0], color.r);
  pixel[1] = blended(pixel[1], color.g);
  pixel[2] = blended(pixel[2], color.b);
  pixel[3] = static_cast<std::uint8_t>(std::lround(alpha * 255));
}

SpriteFrame& add_cell(Sheet& sheet, std::string name, const std::shared_ptr<const Image>& image,
                      int side) {
  const int index = static_cast<int>(sheet.frames.size());
  const int columns = image->width / side;
  return sheet.frames.emplace_back(
      SpriteFrame{.name = std::move(name),
                  .image = image,
                  .area = {index % columns * side, index / columns * side, side, side},
                  .width = side,
                  .height = side});
}

void Brush::stroke(Vec2 from, Vec2 to, float from_radius, float to_radius, Color color) {
  const float reach = std::max(from_radius, to_radius) + 1;
  const int left = std::max(1, static_cast<int>(std::min(from.x, to.x) - reach));
  const int right = std::min(cell_.w - 2, static_cast<int>(std::max(from.x, to.x) + reach));
  const int top = std::max(1, static_cast<int>(std::min(from.y, to.y) - reach));
  const int bottom = std::min(cell_.h - 2, static_cast<int>(std::max(from.y, to.y) + reach));
  const Vec2 axis = to - from;
  const float length_squared = std::max(axis.x * axis.x + axis.y * axis.y, 1e-6F);
  for (int y = top; y <= bottom; ++y) {
    for (int x = left; x <= right; ++x) {
      const float dx = static_cast<float>(x) + 0.5F - from.x;
      const float dy = static_cast<float>(y) + 0.5F - from.y;
      const float along = std::clamp((dx * axis.x + dy * axis.y) / length_squared, 0.0F, 1.0F);
      const float cover = mix(from_radius, to_radius, along) + 0.5F -
                          std::hypot(dx - axis.x * along, dy - axis.y * along);
      if (cover > 0) {
        blend_pixel(pixels_, cell_.x + x, cell_.y + y,
                    {color.r, color.g, color.b, color.a * std::min(cover, 1.0F)});
      }
    }
  }
}

void Brush::limb(Vec2 from, Vec2 to, float from_radius, float to_radius, Color color) {
  constexpr float kOutline = 2.5F;
  stroke(from, to, from_radius + kOutline, to_radius + kOutline, kInk);
  stroke(from, to, from_radius, to_radius, color);
}

}  // namespace cardtree::view
