#pragma once

#include "view/assets/image.hpp"

namespace cardtree::view {

/// The picture stretched to another size. No side may be 0. Unless `smooth`, its pixels stay
/// square.
Pixels resized(const Pixels& picture, int width, int height, bool smooth = true);

}  // namespace cardtree::view
