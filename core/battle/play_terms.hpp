#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cardtree/battle.hpp"
#include "core/rules/plays.hpp"

namespace cardtree::rules {

/// What it takes to play one card or ability now, for a screen to show and to explain.
struct PlayTerms {
  /// One of its `costs`.
  struct Cost {
    /// As snapshots name the variable.
    std::string variable{};
    /// Null for HP, block and a definition's own variables.
    const Definition* definition = nullptr;
    int amount = 0;
    bool can_pay = true;
  };

  /// Whose turn it is does not count.
  Obstacle obstacle = Obstacle::none;
  /// It stays where it is when it is played: an ability, or a playable relic.
  bool is_ability = false;
  /// The turns until its cooldown is over.
  int wait = 0;
  /// None if it has no limit.
  std::optional<int> uses_left{};
  std::vector<Cost> costs{};
  /// In a party, the hero who makes the play.
  std::optional<UnitId> user{};
};

/// A card that the battle lacks, or whose rules fault, is `forbidden`.
PlayTerms terms_of(const Battle& battle, CardId card);

}  // namespace cardtree::rules
