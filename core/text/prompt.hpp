#pragma once

#include "core/text/string_table.hpp"

namespace cardtree::text {

/// The question of a choice whose author gave no prompt: "Choose a card to discard."
Text prompt_for(const StringTable& strings, const Choice& choice);

}  // namespace cardtree::text
