#pragma once

#include <string>

#include "core/text/string_table.hpp"

namespace cardtree::text {

/// The question of a choice whose author gave no prompt: "Choose a card to discard."
std::string prompt_for(const StringTable& strings, const Choice& choice);

}  // namespace cardtree::text
