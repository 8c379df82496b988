#pragma once

#include <memory>
#include <string>

#include "view/workbench/editing/battle_history.hpp"
#include "view/workbench/editing/workspace.hpp"

namespace cardtree::view {

/// A made-up attack that plays an animation, so that it can be seen with no battle that uses it.
struct StandIn {
  /// A full id.
  std::string animation{};
  /// The full id of the hero or enemy that performs it. Empty for a placeholder.
  std::string performer{};
  Side side = Side::hero;
  int hits = 1;
  int amount = 6;
  /// How many enemies a hero hits at once.
  int targets = 1;
  /// Whether the last hit kills.
  bool kills = false;

  bool operator==(const StandIn&) const = default;
};

/// A stand-in that suits the animation: an enemy or a hero that uses it performs it.
StandIn stand_in_for(const Content& content, const Definition& animation);

struct StagedStandIn {
  std::unique_ptr<BattleHistory> history{};
  /// The action that plays the animation.
  ActionRef action{};
};

Result<StagedStandIn> stage_stand_in(const Workspace& workspace, const StandIn& stand_in);

}  // namespace cardtree::view
