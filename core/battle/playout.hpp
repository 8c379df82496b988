#pragma once

#include <atomic>
#include <cstdint>
#include <limits>

#include "cardtree/battle.hpp"
#include "core/base/generator.hpp"
#include "core/rules/tree_reader.hpp"

namespace cardtree {

/// A battle that would go past this turn is stopped and counts as a loss.
inline constexpr int kTurnCap = 100;
/// So is one in which this many cards have been played, since a turn may never run out of them.
inline constexpr int kPlayCap = 10'000;
/// And so is one whose turn does not pass after this many `end` commands, which a rule may cancel.
inline constexpr int kEndCap = 100;

/// Stops a playout sooner than the caps do.
struct EarlyStop {
  /// Once the battle has had this many plays.
  int plays = kPlayCap;
  /// In a run, once this many of its battles are over.
  int battles = std::numeric_limits<int>::max();
  /// Once another thread has set this, if it is not null.
  const std::atomic<bool>* flag = nullptr;

  [[nodiscard]] bool is_flagged() const {
    return flag != nullptr && flag->load(std::memory_order_relaxed);
  }
};

/// How a battle stands, read without building a snapshot.
struct Standing {
  Outcome outcome = Outcome::ongoing;
  int turn = 0;
  /// `play` commands so far.
  int cards_played = 0;
  /// Summed over the heroes who take commands or are in a party, and over the enemies still in the
  /// battle.
  std::int64_t hero_hp = 0;
  std::int64_t hero_max_hp = 0;
  std::int64_t hero_block = 0;
  std::int64_t enemy_hp = 0;
  std::int64_t enemy_max_hp = 0;
  /// Only in a run: its stage, the battles that it has begun, and the turns and plays of those that
  /// it has left.
  std::optional<RunStage> stage{};
  int battles = 0;
  int earlier_turns = 0;
  int earlier_plays = 0;
  /// In the stage `victory`, how that battle ended: it may be a draw or a flight too.
  Outcome last_battle = Outcome::win;

  [[nodiscard]] bool is_between_battles() const { return stage && stage != RunStage::battle; }
  /// In a run, whether the battle in hand is won too.
  [[nodiscard]] bool is_victory() const {
    return outcome == Outcome::win || (outcome == Outcome::ongoing && stage == RunStage::victory &&
                                       last_battle == Outcome::win);
  }
};

Standing standing(const Battle& battle);

/// The random policy's next command for a hero who can act: a playable card and then a target,
/// each picked evenly, else `end`; in a choice, a size and then the picks, evenly.
Command random_command(const Battle& battle, int hero, Generator& policy);

/// Plays by the random policy until the battle or run is over or capped, or `last_turn` would be
/// ended. Takes the same steps as `random_command` for `next_hero` and `apply` would, but builds no
/// Command, keeps no copy to undo a fault with, and allocates nothing once warm. After a fault the
/// battle is good only to be assigned to or restarted. The reader sees no part of a command that
/// was already waiting.
Result<void> play_out(Battle& battle, Generator& policy, int last_turn = kTurnCap,
                      TreeReader* reader = nullptr, EarlyStop early = {});

/// Makes `battle` what `Battle::start` gives for its encounter and this seed, in the same memory.
/// The reader is given the tree of the start, unless that stops at a choice.
Result<void> restart(Battle& battle, std::uint64_t seed, TreeReader* reader = nullptr);

/// `restart` and then `play_out`, with nothing recorded. The policy answers a choice of the start
/// as it comes, so that the start does not have to wait and be run again.
Result<void> play_anew(Battle& battle, std::uint64_t seed, Generator& policy, EarlyStop early = {});

/// The bytes that copying this battle moves.
std::size_t state_bytes(const Battle& battle);

}  // namespace cardtree
