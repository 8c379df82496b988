#pragma once

#include "core/rules/interpreter.hpp"
#include "core/rules/levels.hpp"

namespace cardtree::rules {

/// Those of the units that are targetable and meet the card's `target_if`.
Mask fitting_targets(Interpreter& interpreter, Card card, Mask units);

/// The standing units at which the card can be aimed.
[[gnu::always_inline]] inline Mask targets_of(Interpreter& interpreter, Card card) {
  const State& state = interpreter.state;
  const CardPlace place = state.cards[card];
  const CardDef& def = interpreter.program->cards[place.def];
  const CardDef::Target kind = target_kind(*interpreter.program, state, card);
  if (kind == CardDef::Target::none) {
    return 0;
  }
  Mask allowed = kind != CardDef::Target::ally ? state.enemies_of(place.owner).members : 0;
  allowed |= kind != CardDef::Target::enemy ? state.allies_of(place.owner).members : 0;
  allowed &= ~state.fallen;
  const bool is_free =
      def.target_if == nullptr && (interpreter.program->target_rules & state.present) == 0;
  return is_free ? allowed : fitting_targets(interpreter, card, allowed);
}

/// The `place`th unit of a set, counting the heroes' row and then the enemies' from the front.
Unit nth_unit(const State& state, Mask units, Value place);
/// One of a set, picked evenly. It takes a number from `dice` only if there are several.
inline Unit random_unit(const State& state, Mask units, Generator& dice) {
  if (!has_several(units)) {
    return units == 0 ? kNoUnit : first_unit(units);
  }
  // A set is small, so this is cheaper than the library call of `std::popcount` on baseline x86-64.
  unsigned count = 0;
  for (Mask left = units; left != 0; left &= left - 1) {
    ++count;
  }
  return nth_unit(state, units, dice.below(count));
}

/// What keeps a card's owner from playing it, if anything.
enum class Obstacle : std::uint8_t {
  none,
  forbidden,
  cooling_down,
  used_up,
  no_user,
  too_costly,
  unpaid_cost,
  no_target
};
Obstacle obstacle_to(Interpreter& interpreter, Card card, bool is_free = false);
/// Whether a `play_card` event has `if_playable`, and its card's owner could not play the card.
bool is_called_off(Interpreter& interpreter, const Event& play);

/// A seat's own `play_card`, which no rule hears beforehand, at the start of a command.
template <Mode InMode>
void play_quietly(Interpreter& interpreter, Unit seat, Card card, Unit target);
/// Fills the frame in which a `cast` event's effects run.
void enter_cast(Frame& frame, Interpreter& interpreter, const Event& cast);

}  // namespace cardtree::rules
