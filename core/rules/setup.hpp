#pragma once

#include "core/rules/interpreter.hpp"

namespace cardtree::rules {

/// Empties the state, and puts the battle's units and their cards in it.
void populate(Interpreter& interpreter, std::uint64_t seed);
/// The state once the heroes are in place, or null if a roll or a fault has a part in it.
std::shared_ptr<const State> place_heroes_ahead(const Program& program);
/// Adds a battle's enemies, at the back of their row.
void place_enemies(Interpreter& interpreter, const std::vector<LineUpEntry>& enemies);
/// Does all that comes before a battle's first decision: `start_battle`, or its own turns.
void open_battle(Interpreter& interpreter, Unit source);
/// Lays out the cards that these units' `piles` name.
void lay_out_piles(Interpreter& interpreter, Mask units);
/// Sets variables of the card, or of the unit if the card is none, or of the battle if both are.
void set_initial_values(Interpreter& interpreter, const std::vector<InitialValue>& initial_values,
                        Unit owner, Card card);

/// Adds a unit with its statuses, variables and cards. `hp` is 0 for its definition's own.
Unit spawn_unit(Interpreter& interpreter, Value def, Value side, Value place, Value hp,
                const Location& where);
/// The same without its cards.
Unit start_unit(Interpreter& interpreter, Value def, Value side, Value place, Value hp,
                const Location& where);
/// Gives a new card its level and its variables' first values.
void start_card_in_full(Interpreter& interpreter, Card card, Value level);
inline void start_card(Interpreter& interpreter, Card card, Value level) {
  if (level != 0 ||
      !interpreter.program->cards[interpreter.state.cards[card].def].initial_values.empty()) {
    start_card_in_full(interpreter, card, level);
  }
}

}  // namespace cardtree::rules
