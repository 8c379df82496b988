#pragma once

#include "core/compiler/linker.hpp"

namespace cardtree::compiler {

/// Fills in each `CardDef::fast` and `Program::price_marks`: which rules can touch a card's price,
/// and where it goes once it has been played.
void find_card_shortcuts(Program& program);

}  // namespace cardtree::compiler
