#pragma once

#include <cstdint>
#include <span>

#include "view/assets/image.hpp"

namespace cardtree::view {

/// How an image's stored pixels become the picture that viewers show: mirrored first, then with
/// rows and columns swapped.
struct Orientation {
  bool mirrors_x = false;
  bool mirrors_y = false;
  bool swaps_sides = false;
};

/// From the EXIF data in the bytes of a JPEG or a PNG. With none, the pixels are as stored.
Orientation orientation_of(std::span<const std::uint8_t> file);

/// `rgba` holds `width` by `height` stored pixels.
Pixels upright(const std::uint8_t* rgba, int width, int height, Orientation orientation);

}  // namespace cardtree::view
