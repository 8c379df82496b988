#pragma once

#include "core/rules/machine.hpp"

namespace cardtree::rules {

/// A command that has been checked, with its names looked up.
struct Order {
  /// The hash of a battle that waits on a choice holds these numbers.
  enum class Kind : std::uint8_t { start, play, end, sandbox };

  Kind kind = Kind::start;
  Unit hero = 0;
  Card card = 0;
  Unit target = 0;
};

/// Resolves an order and all that follows from it, and returns the first hero who can act next; 0
/// if the battle is over. Throws a Fault or a Pause, and leaves the state as it was at that moment.
Unit carry_out(Interpreter& interpreter, const Order& order);

/// The first hero who can still act in this turn, or 0.
inline Unit first_to_act(const State& state) {
  for (Mask left = state.seats & ~state.fallen; left != 0; left &= left - 1) {
    if (state.unit(lowest_bit(left), kEnded) == 0) {
      return lowest_bit(left);
    }
  }
  return 0;
}

}  // namespace cardtree::rules
