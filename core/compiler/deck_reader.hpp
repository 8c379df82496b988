#pragma once

#include "core/compiler/linker.hpp"

namespace cardtree::compiler {

/// Reads a deck, or a unit's relics, potions or one of its piles, and adds it to `entries`. Its ids
/// are looked for in `sections`, and its cards start in `zone`.
void read_deck(Linker& linker, std::span<const Section> sections, Value zone, const Json& json,
               std::vector<DeckEntry>& entries);

}  // namespace cardtree::compiler
