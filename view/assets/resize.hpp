#pragma once

#include "view/assets/image.hpp"

namespace cardtree::view {

/// The picture stretched smoothly to another size. No side may be 0.
Pixels resized(const Pixels& picture, int width, int height);

}  // namespace cardtree::view
