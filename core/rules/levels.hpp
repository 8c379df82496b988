#pragma once

#include "core/rules/interpreter.hpp"

/// What a card's level changes besides its numbers.
namespace cardtree::rules {

/// Whom the player picks for this copy.
inline CardDef::Target target_kind(const Program& program, const State& state, Card card) {
  const CardDef& def = program.cards[state.cards[card].def];
  return def.levels.empty() ? def.target : def.at_level(state.card(card, kLevel)).target;
}

/// Gives the card the keywords that the new level adds, and takes those that it drops. Any others
/// that it has gained or lost stay so.
void set_level(Interpreter& interpreter, Card card, Value level);

}  // namespace cardtree::rules
