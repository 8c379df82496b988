#include "core/rules/levels.hpp"

#include "core/rules/changes.hpp"

namespace cardtree::rules {

void set_level(Interpreter& interpreter, Card card, Value level) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  const CardDef& def = program.cards[state.cards[card].def];
  const Value earlier = state.card(card, kLevel);
  set_variable(interpreter, program.variables[kLevelVariable], card, level);
  if (def.levels.empty()) {
    return;
  }
  const std::vector<Value>& before = def.at_level(earlier).keywords;
  const std::vector<Value>& after = def.at_level(level).keywords;
  for (const Value keyword : before) {
    const auto gives_it = [&](const JoinedCard& part) {
      return part.card == card && program.cards[part.def].has(keyword);
    };
    if (std::ranges::count(after, keyword) == 0 &&
        std::ranges::none_of(state.joined_cards, gives_it)) {
      set_keyword(interpreter, card, keyword, false);
    }
  }
  for (const Value keyword : after) {
    if (std::ranges::count(before, keyword) == 0) {
      set_keyword(interpreter, card, keyword, true);
    }
  }
}

}  // namespace cardtree::rules
