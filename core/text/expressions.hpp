#pragma once

#include <optional>

#include "core/text/live_number.hpp"
#include "core/text/string_table.hpp"

namespace cardtree::text {

/// A noun: "a random enemy".
Phrase value_phrase(const StringTable& strings, const Term& term);
/// A clause: "the target has Weak".
Phrase condition_phrase(const StringTable& strings, const Term& term);
/// All of them as one clause; none if there are none.
std::optional<Phrase> conditions_phrase(const StringTable& strings, std::span<const Term> terms);
/// A whole number that can count a noun: "8 damage", "damage equal to your Block (12)". Its form
/// "now" is the live number alone. The string table must outlive the result.
Phrase amount_phrase(const StringTable& strings, const Term& term,
                     const std::optional<LiveNumber>& live = std::nullopt);

/// Fills an entry in, with what its patterns captured besides `arguments`.
Phrase say_found(const StringTable& strings, const StringTable::Found& found,
                 Arguments arguments = {});

/// "a, b and c", by the entries `key` and `key`.more.
Phrase joined(const StringTable& strings, std::span<const Phrase> items, const std::string& key);

}  // namespace cardtree::text
