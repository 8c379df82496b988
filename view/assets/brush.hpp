#pragma once

#include <string>

#include "view/assets/sheet.hpp"

namespace cardtree::view {

/// Alpha-blends a colour over a pixel.
void blend_pixel(Pixels& pixels, int x, int y, Color color);

/// Adds the next cell of a grid that covers the image, row by row.
SpriteFrame& add_cell(Sheet& sheet, std::string name, const std::shared_ptr<const Image>& image,
                      int side);

/// Paints soft-edged strokes inside one frame.
class Brush {
 public:
  Brush(Pixels& pixels, const PixelRect& cell) : pixels_(pixels), cell_(cell) {}

  /// A line with round ends, whose radius goes from `from_radius` to `to_radius`.
  void stroke(Vec2 from, Vec2 to, float from_radius, float to_radius, Color color);
  /// The same with a dark outline.
  void limb(Vec2 from, Vec2 to, float from_radius, float to_radius, Color color);
  void disc(Vec2 centre, float radius, Color color) {
    stroke(centre, centre, radius, radius, color);
  }

 private:
  Pixels& pixels_;
  PixelRect cell_;
};

/// The colour of outlines.
inline constexpr Color kInk{0.13F, 0.11F, 0.17F};

}  // namespace cardtree::view
