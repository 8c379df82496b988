#pragma once

#include "core/content/schema.hpp"

namespace cardtree {

/// One entry of a unit's deck, relics, potions or piles, when it is more than an id.
const Schema& card_entry_schema();

}  // namespace cardtree
