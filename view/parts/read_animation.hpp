#pragma once

#include "view/assets/assets.hpp"
#include "view/parts/animation.hpp"

namespace cardtree::view {

/// `named_parts` are those of std. A part inherits the look of the one that its `like` or `name`
/// names.
Animation read_animation(const Definition& definition, std::span<const Part> named_parts,
                         const Content& content, const Assets& assets, ValueReader& reader);

}  // namespace cardtree::view
