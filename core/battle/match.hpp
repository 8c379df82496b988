#pragma once

#include "core/battle/hash.hpp"
#include "core/rules/orders.hpp"
#include "core/rules/tree_reader.hpp"

namespace cardtree::rules {

/// A command that waits on a choice. It is resumed by running it again from `Match::before`, with
/// the answers so far: so a stopped command is plain data, whatever it was in the middle of.
struct Waiting {
  Order order{};
  std::vector<Answer> answers{};
  Pause pause{};
  /// A `resample` since the last answer.
  std::optional<Resampling> resampled{};
  /// False for a battle read from a seen state, which has no `before`.
  bool resumable = true;
};

struct TreeSize {
  std::size_t nodes = 0;
  std::size_t data = 0;
  std::size_t changes = 0;

  void make_room_in(ActionTree& tree) const;
  /// Grows to the tree's size, up to a cap, so that one huge turn does not make every later one
  /// large.
  void cover(const ActionTree& tree);
};

/// What a Battle holds.
class Match {
 public:
  explicit Match(Encounter from);
  Match(const Match& other);
  Match& operator=(const Match& other);
  ~Match() = default;

  /// Populates the state, ready for an order of the kind `start`.
  Result<void> set_up(std::uint64_t seed);
  /// Sets up and starts, with no copy to undo a fault with. A policy answers the start's choices.
  Result<void> restart(std::uint64_t seed, TreeReader* reader, Generator* policy);
  /// Carries out a checked order. A fault puts everything back.
  Result<void> begin(const Order& order, Detail detail, ActionTree& tree);
  /// Answers the choice. A fault puts everything back.
  Result<void> answer(std::vector<int> picks, Detail detail, ActionTree& tree);
  /// Takes the waiting command back.
  void cancel(Detail detail, ActionTree& tree);
  /// As `Battle::resample`. A waiting command does the same where it is resumed.
  void resample(Resampling resampling);
  /// Lets the policy answer the rest of the waiting command's choices. Throws a Fault.
  void finish_waiting(Generator& policy);

  [[nodiscard]] const Program& program() const { return encounter.program(); }
  [[nodiscard]] const State& state() const { return interpreter.state; }
  /// The interpreter, ready to work out a value between commands.
  Interpreter& reader();

  Encounter encounter;
  Interpreter interpreter;
  std::optional<Waiting> waiting;
  /// The state before the last order; it is copied only while a command waits.
  State before;
  bool revealed_secrets = false;
  /// A cache, which copies do not take.
  StateHasher hasher;

 private:
  /// Runs the order from `before`, which the state must equal.
  std::optional<Diagnostic> attempt(Waiting command, Detail detail, ActionTree& tree);
  void note_secrets();
  /// Makes the command wait on the interpreter's pause.
  void wait_with(Waiting command);
  /// Hands the memory of the waiting choice back to the interpreter, if that needs some.
  void stop_waiting();

  /// One turn's end is much like the next, so its tree need not grow step by step.
  TreeSize longest_turn_{};
  /// The waiting state while an answer is tried. It is kept for its memory.
  State paused_;
  /// Few starts stop at a choice, so `restart` saves `before` only once one has.
  bool has_asked_at_start_ = false;
};

}  // namespace cardtree::rules
