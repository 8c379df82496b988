#pragma once

#include <optional>
#include <vector>

#include "cardtree/battle.hpp"

namespace cardtree::bots {

/// What the players saw of a command that has come to a choice. A battle read from a seen state
/// cannot try a choice's answers; one that has come to the choice by playing can.
class Trail {
 public:
  /// `before` waits on no choice.
  explicit Trail(Battle before) : before_(std::move(before)) {}

  /// Notes the command, and then each answer to it.
  void add(const Command& command, const ActionTree& tree);

  /// A battle that looks just like `seen`, which waits on a choice, and can answer it. It plays the
  /// commands again, with the cards that came to light on top of their piles and the other secrets
  /// guessed. None if no guess fits, as is likely after a shuffle or a run of rolls.
  [[nodiscard]] std::optional<Battle> retrace(const Battle& seen) const;

 private:
  Battle before_;
  std::vector<Command> commands_;
  /// The cards that changed zones, in that order.
  std::vector<CardId> moved_;
};

}  // namespace cardtree::bots
