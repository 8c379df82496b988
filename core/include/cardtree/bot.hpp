#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "cardtree/battle.hpp"

namespace cardtree {

namespace bots {
class Thinker;
}

enum class BotKind : std::uint8_t {
  /// Picks evenly among the playable cards, and ends the turn when there is none.
  random,
  /// Takes the one play that would leave its side best off if the turn ended after it.
  greedy,
  /// Plans the whole turn, and judges each plan by letting `learned` play on from it.
  search,
  /// Plays by a policy that it has learnt from playing the encounter against itself.
  learned,
};

std::string_view to_string(BotKind kind);
std::optional<BotKind> parse_bot(std::string_view name);

struct BotOptions {
  BotKind kind = BotKind::random;
  /// What `search` may spend on one plan.
  int playouts = 1000;
  /// How the enemies' seats are played, if not by `kind`.
  std::optional<BotKind> enemy_kind{};
  /// How many commands `learned` and `search` train on. Without it, enough for a few seconds.
  std::optional<int> training{};
  std::uint64_t training_seed = 0;

  bool operator==(const BotOptions&) const = default;
};

/// A player that needs no person. Its commands depend on its seed and on what the players can see,
/// so it works as well on a battle from `Battle::from_seen_state`.
///
/// `learned` and `search` train before their first command. Bots that play the same Encounter, or
/// copies of it, share that training.
class Bot {
 public:
  /// With the battle's own seed it plays just as a simulation of that seed does.
  Bot(const BotOptions& options, std::uint64_t seed);
  Bot(const Bot& other);
  Bot& operator=(const Bot& other);
  ~Bot();

  /// The command of a hero who can act now.
  [[nodiscard]] Command decide(const Battle& battle, int hero);
  /// The command of `Battle::next_hero`. None once the battle is over, or would pass turn 100,
  /// 10,000 plays, or 100 `end` commands in one turn.
  [[nodiscard]] std::optional<Command> next(const Battle& battle);

  /// For the engine's own use. Once the flag is set it thinks no further, and `next` gives none.
  void stop_on(const std::atomic<bool>& flag) { stop_ = &flag; }
  [[nodiscard]] bots::Thinker& thinker() const { return *thinker_; }

 private:
  std::unique_ptr<bots::Thinker> thinker_;
  int turn_ = 0;
  int ends_this_turn_ = 0;
  const std::atomic<bool>* stop_ = nullptr;
};

}  // namespace cardtree
