#include "core/battle/counters.hpp"

#include "core/battle/match.hpp"

namespace cardtree::rules {

std::optional<Counter> counter_on(const Battle& battle, CardId card) {
  const Program& program = battle.match().program();
  const State& state = battle.match().state();
  const Card known = state.find(card);
  const Definition* holder = program.cards[state.cards[known].def].definition;
  const Rule* first = nullptr;
  for (const Action& action : program.action_store) {
    for (const Hook* hook : {&action.replacements, &action.before, &action.after}) {
      for (const Rule& rule : hook->rules) {
        if (rule.held_by == Rule::HeldBy::card && rule.definition == holder &&
            rule.limits.every > 1 && (first == nullptr || rule.rank < first->rank)) {
          first = &rule;
        }
      }
    }
  }
  if (first == nullptr) {
    return std::nullopt;
  }
  return Counter{static_cast<int>(state.card(known, first->limits.match_count)),
                 first->limits.every};
}

}  // namespace cardtree::rules
