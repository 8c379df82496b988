#include "core/rules/costs.hpp"

#include "core/rules/changes.hpp"
#include "core/rules/seats.hpp"

namespace cardtree::rules {

Bill bill_for(Interpreter& interpreter, Card card, const FurtherCost& cost) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  Frame frame;
  interpreter.prepare(frame, 0);
  set_context(frame, state.cards[card].owner, card);
  frame[kSource] = user_of(program, state, card);
  Bill bill{.variable = &program.variables[cost.variable],
            .amount = std::max<Value>(0, evaluate(*cost.amount, frame))};
  if (program.cards[state.cards[card].def].is_ability) {
    frame[kSource] = payer_of(program, state, card);
  }
  bill.holder = cost.holder != nullptr ? evaluate(*cost.holder, frame) : 0;
  const Value kept = cost.variable == kHp ? 1 : std::max<Value>(0, bill.variable->min);
  bill.funds = std::max<Value>(0, state.cell(*bill.variable, bill.holder) - kept);
  return bill;
}

const FurtherCost* unpaid_cost(Interpreter& interpreter, Card card) {
  for (const FurtherCost& cost :
       interpreter.program->cards[interpreter.state.cards[card].def].costs) {
    if (const Bill bill = bill_for(interpreter, card, cost); bill.amount > bill.funds) {
      return &cost;
    }
  }
  return nullptr;
}

bool is_used_up(const Program& program, const State& state, Card card) {
  const CardDef& def = program.cards[state.cards[card].def];
  return def.limit > 0 && state.cell(program.variables[def.uses], card) >= def.limit;
}

void meet_terms(Interpreter& interpreter, Card card, bool is_free) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  const CardDef& def = program.cards[state.cards[card].def];
  if (def.cooldown > 0) {
    set_variable(interpreter, program.variables[def.ready_turn], card,
                 Value{state.turn} + def.cooldown);
  }
  if (def.limit > 0) {
    const Variable& uses = program.variables[def.uses];
    set_variable(interpreter, uses, card, state.cell(uses, card) + 1);
  }
  for (const FurtherCost& cost : std::span{def.costs}.first(is_free ? 0 : def.costs.size())) {
    const Bill bill = bill_for(interpreter, card, cost);
    if (const Value paid = std::min(bill.amount, bill.funds); paid > 0) {
      set_variable(interpreter, *bill.variable, bill.holder,
                   state.cell(*bill.variable, bill.holder) - paid);
    }
  }
}

}  // namespace cardtree::rules
