#pragma once

#include <optional>
#include <vector>

#include "cardtree/content.hpp"
#include "core/rules/value.hpp"

/// The keys `visible_to` and `sees`, as a program holds them. docs/secrets.md gives their rules.
namespace cardtree::rules {

struct Action;

enum class Audience : std::uint8_t { everyone, side, owner, nobody };

/// Something that each unit has, and that a viewer may or may not see.
struct Secret {
  enum class Is : std::uint8_t { cards, order, variable, intent };

  /// The zone or the variable.
  Value index = 0;
  Is is = Is::cards;
  /// What its own definition says. A secret zone with none is as visible as the hand.
  std::optional<Audience> audience{};
};

/// One entry of a `visible_to` or a `sees` object.
struct SightRule {
  enum class HeldBy : std::uint8_t { battle, unit, status, relic };
  enum class Whose : std::uint8_t { owner, allies, enemies, units };

  /// The definition that it is written on. For a battle, 0 is the whole encounter.
  Value holder = 0;
  /// A place in `Visibility::secrets`.
  Value secret = 0;
  HeldBy held_by = HeldBy::battle;
  /// For `visible_to`.
  Audience audience = Audience::everyone;
  /// For `sees`.
  Whose whose = Whose::owner;
};

struct Visibility {
  /// Empty unless viewers' shares can differ from the snapshot that all others have.
  Array<Secret> secrets{};
  /// The entries of `visible_to`. Of two for the same secret, the later counts.
  std::vector<SightRule> limits{};
  /// The entries of `sees`.
  std::vector<SightRule> grants{};
  /// The packs' actions whose arguments may end up in something hidden.
  std::vector<const Action*> discreet_actions{};
  /// The card definition that a share has for each hidden card.
  Value hidden_card = 0;
  /// The card variable that `reveal` sets, or 0 if nothing can reveal.
  Value revealed = 0;
  /// Whether more can be hidden than the order of secret zones.
  bool hides = false;
};

}  // namespace cardtree::rules
