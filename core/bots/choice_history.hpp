#pragma once

#include <optional>
#include <vector>

#include "cardtree/battle.hpp"

namespace cardtree::bots {

/// The commands that led to a waiting choice, as the players saw them. A battle read from a seen
/// state cannot resume the interrupted command, so a client's bot could not try out the answers.
/// Playing these commands again gives a battle that can.
class ChoiceHistory {
 public:
  /// `before` is the battle before the command. No choice may be waiting in it.
  explicit ChoiceHistory(Battle before) : before_(std::move(before)) {}

  /// Call this for the command, and then for each answer given so far.
  void add(const Command& command, const ActionTree& tree);

  /// A battle that looks just like `seen` and can answer its choice. It plays the commands again,
  /// with the cards that were revealed on top of their piles and the other secrets guessed. None if
  /// no guess fits, as is likely after a shuffle or several rolls. Where the encounter has secrets,
  /// it has guesses in place of the hidden cards: it is for a bot, and not to be shown.
  [[nodiscard]] std::optional<Battle> reconstruct(const Battle& seen) const;

 private:
  Battle before_;
  std::vector<Command> commands_;
  /// The cards that changed zones, in that order.
  std::vector<CardId> moved_;
};

}  // namespace cardtree::bots
