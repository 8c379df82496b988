#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "cardtree/tree.hpp"

namespace cardtree::output {

/// By `Change::Kind`.
inline constexpr std::array<std::string_view, 12> kChangeKinds{
    "unit_value", "status",       "intent",    "arrival",      "unit_move", "card_move",
    "card_value", "card_keyword", "card_part", "battle_value", "scene",     "card_face"};

/// By `Derivation::Step::Op`.
inline constexpr std::array<std::string_view, 6> kStepOps{"base", "add",      "multiply",
                                                          "set",  "at_least", "at_most"};

/// Whether the change goes from one name to another, not from one number to another.
inline bool changes_a_name(Change::Kind kind) {
  return kind == Change::Kind::intent || kind == Change::Kind::card_move;
}

inline bool changes_a_card(Change::Kind kind) {
  return (kind >= Change::Kind::card_move && kind <= Change::Kind::card_part) ||
         kind == Change::Kind::card_face;
}

/// Whose value changed: "enemy 0", "card 7" or "battle".
inline std::string holder_name(const Change& change) {
  if (changes_a_card(change.kind) && change.card) {
    return "card " + std::to_string(static_cast<int>(*change.card));
  }
  return change.unit ? to_string(*change.unit) : "battle";
}

}  // namespace cardtree::output
