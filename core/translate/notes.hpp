#pragma once

#include <string>
#include <string_view>

#include "core/text/string_table.hpp"

namespace cardtree::translate {

/// What an entry of `texts` is for, in a sentence for a translator.
std::string_view purpose_of_entry(std::string_view key);

/// The English of a message with made-up values: "draw 2 cards".
std::string filled_example(const text::StringTable& english, std::string_view source);

}  // namespace cardtree::translate
