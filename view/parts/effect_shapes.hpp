#pragma once

#include <vector>

#include "core/content/shape.hpp"

namespace cardtree::view {

/// A key for each kind of effect, in the order of `Effect::Form`. The first key of each one's shape
/// is what its shorthand stands for.
const std::vector<Key>& effect_keys();

}  // namespace cardtree::view
