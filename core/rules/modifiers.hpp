#pragma once

#include "core/rules/interpreter.hpp"

namespace cardtree::rules {

/// Applies the modifiers that `state` holds to the event's parameters, and then their bounds.
/// With `derivations`, adds one for each whole-number parameter.
void modify(Interpreter& interpreter, const State& state, Event& event,
            std::vector<Derivation>* derivations = nullptr);

/// What the modifiers make of `base` in place of the event's one number, with no rounding.
Fraction modify_exactly(Interpreter& interpreter, const State& state, const Event& event,
                        Fraction base);

/// `modify`, if every modifier that applies `is_simple`. If not, changes nothing and returns false.
bool modify_simply(const State& state, Event& event);

/// A derived value of a unit, or of a card and its owner, from this base.
Value derive(Interpreter& interpreter, const State& state, const Action& value, Unit unit,
             Card card, Value base, std::vector<Derivation>* derivations = nullptr);

inline bool has_mark(const State& state, Card card, const CardMark& mark) {
  return ((state.card(card, mark.slot) ^ mark.usual) & mark.bits) != 0;
}
inline bool has_price_mark(const Program& program, const State& state, Card card) {
  for (const CardMark& mark : program.price_marks) {
    if (has_mark(state, card, mark)) {
      return true;
    }
  }
  return false;
}

/// What playing the card would take: for an X cost that is not set, all that its owner has.
Value cost_of(Interpreter& interpreter, const State& state, Card card,
              std::vector<Derivation>* derivations = nullptr);
/// The same before modifiers and `set_cost`. For an X cost, this is X.
Value base_cost_of(Interpreter& interpreter, const State& state, Card card);
/// Whether its own condition and the modifiers on `playable` allow the card, whatever it costs.
bool is_permitted(Interpreter& interpreter, const State& state, Card card);

/// Those of the units that the modifiers on `targetable` let `aimer` pick, for a card or for a
/// move.
Mask targetable_among(Interpreter& interpreter, Mask units, Unit aimer, Card card);

}  // namespace cardtree::rules
