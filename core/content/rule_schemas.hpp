#pragma once

#include "core/content/schema.hpp"

namespace cardtree {

/// One entry of a unit's deck, relics, potions or piles, when it is more than an id.
const Schema& card_entry_schema();

/// Objects that stand where a list or an id may too, so that their readers check them.
const Schema& pool_contents_schema();
const Schema& map_schema();
const Schema& map_node_schema();

/// A tile of a board that is written as an object, and the key `party` as one.
const Schema& tile_schema();
const Schema& party_schema();

}  // namespace cardtree
