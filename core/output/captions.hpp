#pragma once

#include <string>
#include <vector>

#include "cardtree/battle.hpp"
#include "cardtree/text.hpp"

namespace cardtree {

/// What the window would say about an intent, a status, or something that a unit holds.
struct Caption {
  UnitId unit{};
  /// "intent", "status", or the zone of a card, relic or potion.
  std::string kind{};
  std::string id{};
  std::string name{};
  std::string text{};
  /// For a card in the hand.
  std::optional<int> cost{};

  bool operator==(const Caption&) const = default;
};

/// For each unit still in the battle: its intent and statuses, then its hand, relics and potions.
/// Numbers are previewed against the front target. Copies with the same text are listed once.
std::vector<Caption> captions(const Battle& battle, const Writer& writer);

Json to_json(const std::vector<Caption>& captions);
/// One line for each.
std::string to_string(const std::vector<Caption>& captions);

}  // namespace cardtree
