#pragma once

#include "core/rules/targets.hpp"

namespace cardtree::rules {

/// A command that has been checked, with its names looked up.
struct Order {
  /// Never reorder these: their numbers are in the hash of a battle that waits on a choice.
  enum class Kind : std::uint8_t { start, play, end, sandbox, go };

  Kind kind = Kind::start;
  /// The seat that gives it.
  Unit hero = kNoUnit;
  Card card = kNoCard;
  Unit target = kNoUnit;
  /// For `go`, its place among the ways.
  std::uint16_t way = 0;
  /// For a card with `targets`; `target` is then not used.
  Picks picks{};
};

/// Resolves an order and all that follows from it, and returns the first hero who can act next;
/// none if the battle is over, in a run too. Throws a Fault, and leaves the state as it was at
/// that moment. If it sets `Interpreter::is_paused`, `return_to_pause` must come next.
Unit carry_out(Interpreter& interpreter, const Order& order);
/// The same for an interpreter that is known to be in this mode.
template <Mode InMode>
Unit carry_out_in(Interpreter& interpreter, const Order& order);
/// The end of that, after the order's own action: the result, or rounds until a seat can act.
template <Mode InMode>
Unit finish_order(Interpreter& interpreter);

/// The first hero who can still act in this turn, or none.
inline Unit first_to_act(const State& state) {
  for (const Unit unit : UnitsIn{state.seats & ~state.fallen}) {
    if (state.unit(unit, kEnded) == 0) {
      return unit;
    }
  }
  return kNoUnit;
}

}  // namespace cardtree::rules
