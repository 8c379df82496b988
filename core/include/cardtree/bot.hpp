#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string_view>

#include "cardtree/battle.hpp"

namespace cardtree {

enum class BotKind : std::uint8_t {
  /// Picks evenly among the playable cards, and ends the turn when there is none.
  random,
  /// Takes the one play that would leave the heroes best off if the turn ended after it.
  greedy,
  /// Plays each option out to the end many times.
  search,
};

std::string_view to_string(BotKind kind);
std::optional<BotKind> parse_bot(std::string_view name);

struct BotOptions {
  BotKind kind = BotKind::random;
  /// What `search` may spend on one decision. It tries each option at least once.
  int playouts = 1000;

  bool operator==(const BotOptions&) const = default;
};

/// A player that needs no person. Its commands depend on its seed and on what the players can see,
/// so it works as well on a battle from `Battle::from_seen_state`.
class Bot {
 public:
  /// With the battle's own seed it plays just as a simulation of that seed does.
  Bot(const BotOptions& options, std::uint64_t seed);

  /// The command of a hero who can act now.
  [[nodiscard]] Command decide(const Battle& battle, int hero);
  /// The command of `Battle::next_hero`. None once the battle is over, or would pass turn 100,
  /// 10,000 plays, or 100 `end` commands in one turn.
  [[nodiscard]] std::optional<Command> next(const Battle& battle);

  /// For the engine's own use. Once the flag is set it thinks no further, and `next` gives none.
  void stop_on(const std::atomic<bool>& flag) { stop_ = &flag; }

 private:
  BotOptions options_;
  std::uint64_t dice_;
  int turn_ = 0;
  int commands_this_turn_ = 0;
  int ends_this_turn_ = 0;
  const std::atomic<bool>* stop_ = nullptr;
};

}  // namespace cardtree
