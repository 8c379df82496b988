#pragma once

#include <string>
#include <vector>

#include "cardtree/battle.hpp"
#include "cardtree/text.hpp"

namespace cardtree {

namespace rules {
struct Incoming;
}  // namespace rules

/// What the window would say about an intent, a status, or something that a unit holds.
struct Caption {
  UnitId unit{};
  /// "intent", "incoming", "choice", "status", or the zone of a card, relic or potion.
  std::string kind{};
  std::string id{};
  std::string name{};
  std::string text{};
  /// For a card in the hand.
  std::optional<int> cost{};
  /// For an intent, the opponents that it will reach.
  std::vector<UnitId> targets{};
  /// For something with a rule that fires every nth time, such as "2/3".
  std::string counter{};
  /// What `id` is the id of, if it is a definition's.
  const Definition* subject = nullptr;

  bool operator==(const Caption&) const = default;
};

/// For each unit still in the battle: its intent and statuses, then its hand, relics and potions.
/// Then the damage that is coming at each hero, and the question that waits.
/// Numbers are previewed against the front target. Copies with the same text are listed once.
std::vector<Caption> captions(const Battle& battle, const Writer& writer);

/// The question that waits. There must be one.
Caption choice_caption(const Battle& battle, const Writer& writer);

/// "12 damage is coming, 7 of it past block."
std::string incoming_text(const Writer& writer, const rules::Incoming& incoming);

Json to_json(const std::vector<Caption>& captions);
/// One line for each.
std::string to_string(const std::vector<Caption>& captions);

}  // namespace cardtree
