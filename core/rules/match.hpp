#pragma once

#include "core/rules/machine.hpp"

namespace cardtree::rules {

/// A command that has been checked, with its names looked up.
struct Order {
  enum class Kind : std::uint8_t { start, play, end, sandbox };

  Kind kind = Kind::start;
  Unit hero = 0;
  Card card = 0;
  Unit target = 0;
};

/// Resolves an order and all that follows from it, and returns the first hero who can act next; 0
/// if the battle is over. Throws a Fault or a Pause, and leaves the state as it was at that moment.
Unit carry_out(Machine& machine, const Order& order);

/// The first hero who can still act in this turn, or 0.
inline Unit first_to_act(const State& state) {
  for (Mask left = state.seats & ~state.fallen; left != 0; left &= left - 1) {
    if (state.unit(lowest_bit(left), kEnded) == 0) {
      return lowest_bit(left);
    }
  }
  return 0;
}

/// A command that waits on a choice. It is resumed by running it again from `Match::before`, with
/// the answers so far: so a stopped command is plain data, whatever it was in the middle of.
struct Waiting {
  Order order{};
  std::vector<Answer> answers{};
  Pause pause{};
  /// The seed of a `resample` since the last answer.
  std::optional<std::uint64_t> resampled{};
  /// False for a battle read from a seen state, which has no `before`.
  bool resumable = true;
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
  /// Carries out a checked order. A fault puts everything back.
  Result<void> begin(const Order& order, Detail detail, ActionTree& tree);
  /// Answers the choice. A fault puts everything back.
  Result<void> answer(std::vector<int> picks, Detail detail, ActionTree& tree);
  /// Takes the waiting command back.
  void cancel(Detail detail, ActionTree& tree);
  /// Lets the policy answer the rest of the waiting command's choices. Throws a Fault.
  void finish_waiting(Generator& policy);
  /// Relinks so that the sandbox effect is compiled, and carries the state over.
  Result<void> admit_sandbox(const Json& given);

  [[nodiscard]] const Program& program() const { return encounter.program(); }
  [[nodiscard]] const State& state() const { return machine.state; }
  /// The machine, ready to work out a value between commands.
  Machine& reader();

  Encounter encounter;
  Machine machine;
  std::optional<Waiting> waiting;
  /// The state before the last order; it is copied only while a command waits.
  State before;
  bool revealed_secrets = false;

 private:
  /// Runs the order from `before`, which the state must equal.
  std::optional<Diagnostic> attempt(Waiting command, Detail detail, ActionTree& tree);
};

/// Relinking may bring in variables whose defaults are not 0. This puts a change for each at the
/// front of the tree, so that the old snapshot and the tree still give the new one.
void announce_new_variables(const Match& old, const Match& relinked, ActionTree& tree);

}  // namespace cardtree::rules
