#pragma once

#include "view/assets/assets.hpp"
#include "view/parts/animation.hpp"

namespace cardtree::view {

/// `named_parts` are std's, whose looks a part may take.
Animation read_animation(const Definition& definition, std::span<const Part> named_parts,
                         const Content& content, const Assets& assets, Reading& reading);

}  // namespace cardtree::view
