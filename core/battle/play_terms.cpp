#include "core/battle/play_terms.hpp"

#include <algorithm>

#include "core/battle/match.hpp"
#include "core/rules/costs.hpp"
#include "core/rules/seats.hpp"

namespace cardtree::rules {

PlayTerms terms_of(const Battle& battle, CardId card) {
  Match& match = battle.match();
  const Program& program = match.program();
  const State& state = match.state();
  const Card known = state.find(card);
  PlayTerms terms{.obstacle = Obstacle::forbidden};
  if (known == kNoCard) {
    return terms;
  }
  const CardDef& def = program.cards[state.cards[known].def];
  terms.is_ability = def.is_ability;
  if (def.cooldown > 0) {
    const Value ready = state.cell(program.variables[def.ready_turn], known);
    terms.wait = static_cast<int>(std::max<Value>(0, ready - state.turn));
  }
  if (def.limit > 0) {
    const Value used = state.cell(program.variables[def.uses], known);
    terms.uses_left = static_cast<int>(std::max<Value>(0, def.limit - used));
  }
  if (program.has_party && state.cards[known].owner == kFirstUnit) {
    const Unit user = as_unit(state.cell(program.variables[program.engine.user], known));
    terms.user = user != kNoUnit ? std::optional{state.public_id(user)} : std::nullopt;
  }
  try {
    for (const FurtherCost& cost : def.costs) {
      const Bill bill = bill_for(match.reader(), known, cost);
      terms.costs.push_back({std::string{bill.variable->shown_as}, bill.variable->definition,
                             static_cast<int>(bill.amount), bill.amount <= bill.funds});
    }
    terms.obstacle = obstacle_to(match.reader(), known);
  } catch (const Fault&) {
    terms.obstacle = Obstacle::forbidden;
  }
  return terms;
}

}  // namespace cardtree::rules
