#include "view/assets/resize.hpp"

#include <stb/stb_image_resize.h>

#include <cassert>

namespace cardtree::view {

Pixels resized(const Pixels& picture, int width, int height, bool smooth) {
  assert(!picture.rgba.empty() && width > 0 && height > 0);
  Pixels made = Pixels::blank(width, height);
  stbir_resize_uint8_generic(picture.rgba.data(), picture.width, picture.height, 0,
                             made.rgba.data(), width, height, 0, 4, 3, 0, STBIR_EDGE_CLAMP,
                             smooth ? STBIR_FILTER_TRIANGLE : STBIR_FILTER_BOX,
                             STBIR_COLORSPACE_LINEAR, nullptr);
  return made;
}

}  // namespace cardtree::view
