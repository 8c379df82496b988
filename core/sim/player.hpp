#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/bots/learned.hpp"
#include "core/sim/credit_counter.hpp"
#include "core/sim/plan.hpp"

namespace cardtree::sim {

BattleResult ending_of(const Battle& battle);
/// As `--do` takes them.
std::string script_of(std::span<const Command> commands);

/// The kind of bot that plays every seat of the trial; none if its sides have different ones.
std::optional<BotKind> only_kind(const Trial& trial);

/// Plays one trial again and again, in the same memory.
class Player {
 public:
  /// If `counter` is not null, it is given every tree.
  Player(const Trial& trial, std::span<const Command> opening, CreditCounter* counter,
         const std::atomic<bool>& stop);

  BattleResult play(std::uint64_t seed);
  /// The same, but slowly. `visit` sees each command before it is given.
  using Visit = std::function<void(const Battle&, const Command&)>;
  BattleResult play_by_commands(std::uint64_t seed, const Visit& visit = {});
  /// The commands with which `play` gets through that battle.
  std::string script_for(std::uint64_t seed);

  /// The battle that was played last. None if it faulted as it started.
  [[nodiscard]] const std::optional<Battle>& battle() const { return battle_; }
  /// The error of the last battle that faulted.
  [[nodiscard]] const Diagnostic& fault() const { return fault_; }

 private:
  bool play_by_playout(std::uint64_t seed);
  void account_for(const ActionTree& tree);

  const Trial* trial_;
  std::span<const Command> opening_;
  CreditCounter* counter_;
  const std::atomic<bool>* stop_;
  bool needs_commands_ = true;
  TreeReader reader_;
  std::unique_ptr<bots::LearnedPlayer> learned_;
  std::optional<Battle> battle_;
  Diagnostic fault_;
};

}  // namespace cardtree::sim
