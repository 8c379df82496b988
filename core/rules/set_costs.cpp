#include "core/rules/set_costs.hpp"

#include "core/rules/changes.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {

std::optional<Value> set_cost_of(const Program& program, const State& state, Card card) {
  if (const std::optional<SetCosts>& costs = program.set_costs) {
    for (const Value index : {costs->turn_or_play, costs->turn, costs->play, costs->battle}) {
      if (const Value cost = state.cell(program.variables[index], card); cost != SetCosts::kUnset) {
        return cost;
      }
    }
  }
  return std::nullopt;
}

void end_costs_until_played(Interpreter& interpreter, Card card) {
  const Program& program = *interpreter.program;
  if (const std::optional<SetCosts>& costs = program.set_costs) {
    for (const Value index : {costs->turn_or_play, costs->play}) {
      set_variable(interpreter, program.variables[index], card, SetCosts::kUnset);
    }
  }
}

/// Writes the cost for every span that ends no later than its own, so that the latest cost always
/// counts, and an earlier one that lasts longer comes back after it.
void verbs::set_cost(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Program& program = *interpreter.program;
  assert(program.set_costs && "they are linked with this verb");
  const SetCosts costs = program.set_costs.value_or(SetCosts{});
  const auto write = [&](Value index, bool is_covered) {
    if (is_covered) {
      set_variable(interpreter, program.variables[index], event.card(slot_of("set_cost.card")),
                   event[slot_of("set_cost.cost")]);
    }
  };
  const bool outlasts_turn = event[slot_of("set_cost.this_turn")] == 0;
  const bool outlasts_play = event[slot_of("set_cost.until_played")] == 0;
  write(costs.turn_or_play, true);
  write(costs.turn, outlasts_play);
  write(costs.play, outlasts_turn);
  write(costs.battle, outlasts_turn && outlasts_play);
}

}  // namespace cardtree::rules
