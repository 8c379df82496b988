#pragma once

#include <vector>

#include "view/assets/assets.hpp"
#include "view/parts/effect.hpp"

namespace cardtree::view {

/// The effects among an object's keys, in the order of `Effect::Form`.
std::vector<Effect> read_effects(const Json& holder, const Assets& assets, Reading& reading);

}  // namespace cardtree::view
