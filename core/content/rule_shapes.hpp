#pragma once

#include "core/content/shape.hpp"

namespace cardtree {

/// One entry of a unit's deck, relics, potions or piles, when it is more than an id.
const Shape& card_entry_shape();

}  // namespace cardtree
