#pragma once

#include <optional>
#include <vector>

#include "cardtree/battle.hpp"

namespace cardtree::sim {

/// Cards that can be played again and again in one turn.
struct Combo {
  /// By full id.
  std::vector<const Definition*> cards{};
  /// From the battle's start, and some way into the loop.
  std::vector<Command> commands{};
};

/// Follows one battle. When a card comes round again within a turn, it tries on a copy whether the
/// cards that were played in between can go on without end.
class ComboWatch {
 public:
  /// Call it before each command.
  void see(const Battle& battle, const Command& command);
  /// The first that it found.
  [[nodiscard]] const std::optional<Combo>& combo() const { return combo_; }

 private:
  void try_loop(const Battle& battle, const std::vector<Command>& loop);

  std::vector<Command> given_;
  std::vector<Command> plays_this_turn_;
  std::optional<Combo> combo_;
  /// The cards from this one on were made during the turn.
  std::size_t first_new_card_ = 0;
  int turn_ = 0;
  int tries_this_turn_ = 0;
};

}  // namespace cardtree::sim
