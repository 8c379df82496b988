#include "core/rules/modifiers.hpp"

#include "core/rules/listeners.hpp"
#include "core/rules/seats.hpp"
#include "core/rules/set_costs.hpp"

namespace cardtree::rules {
namespace {

using Op = Derivation::Step::Op;

/// Brings a running total back within 31 bits a term, so that the next step cannot overflow.
[[gnu::noinline]] Fraction reduced_total(Fraction total, const Location& where) {
  total = reduced(total);
  checked(total.numerator / total.denominator, where);
  return total;
}

/// Totals may use all 64 bits, so that many factors such as 0.75 stay exact.
Fraction apply_op(Fraction total, Op op, Fraction operand, const Location& where) {
  const auto times = [&](Value left, Value right) {
    Value product = 0;
    if (__builtin_mul_overflow(left, right, &product) || product == INT64_MIN) [[unlikely]] {
      overflow(where);
    }
    return product;
  };
  if (op == Op::set) {
    return operand;
  }
  if (total.denominator > kMaxNumber) [[unlikely]] {
    total = reduced_total(total, where);
  }
  if (op == Op::multiply) {
    return {times(total.numerator, operand.numerator),
            times(total.denominator, operand.denominator)};
  }
  const Value own = times(total.numerator, operand.denominator);
  const Value other = times(operand.numerator, total.denominator);
  if (op != Op::add) {
    return (own < other) == (op == Op::at_least) ? operand : total;
  }
  Value sum = 0;
  if (__builtin_add_overflow(own, other, &sum) || sum == INT64_MIN) [[unlikely]] {
    overflow(where);
  }
  return {sum, times(total.denominator, operand.denominator)};
}

[[gnu::always_inline]] inline Fraction operand_of(const Rule& rule, Holder holder, Frame& frame) {
  if (rule.operand->operation == Opcode::constant) {
    return rule.fast.factor;
  }
  holder.enter(frame, rule);
  const Value operand = evaluate(*rule.operand, frame);
  return rule.operand->type.kind == Kind::fraction ? unpack_fraction(operand)
                                                   : Fraction{operand, 1};
}

/// One derivation for each whole-number parameter, with its base. Returns the first one's place.
std::size_t begin_derivations(const State& state, const Event& event,
                              std::vector<Derivation>& derivations) {
  const std::size_t first = derivations.size();
  const Action& action = *event.action;
  for (Slot slot = kFirstParam; slot < action.params_end(); ++slot) {
    const Action::Parameter& param = action.at(slot);
    if (param.type == Type{Kind::integer} && !param.secret) {
      derivations.push_back({.of = action.definition, .name = std::string{param.name}});
      derivations.back().steps.push_back({Op::base, event[slot], 1, nullptr, place_of(event)});
      if (event.target() != kNoUnit) {
        derivations.back().target = state.public_id(event.target());
      }
    }
  }
  return first;
}

/// Calls `note(slot, step, rule)` for each step, to explain it.
template <typename Note>
void apply_modifiers(Interpreter& interpreter, const State& state, Event& event, Note note) {
  const Action& action = *event.action;
  Frame frame;
  frame.interpreter = &interpreter;
  frame.state = &state;
  frame.event = &event;
  // The rules are sorted by parameter, and see the event unchanged until all have had their say.
  struct Total {
    const Rule* last;
    Value numerator;
    Value denominator;
  };
  std::array<Total, kMaxSlots> totals;
  std::size_t count = 0;
  for_each_listener(action.modifiers, frame, [&](const Rule& rule, Holder holder) {
    if (count == 0 || totals[count - 1].last->param != rule.param) {
      totals[count++] = {&rule, event[rule.param], 1};
    }
    Total& total = totals[count - 1];
    const Fraction operand = operand_of(rule, holder, frame);
    const Fraction next =
        apply_op({total.numerator, total.denominator}, rule.op, operand, rule.operand->where);
    total = {&rule, next.numerator, next.denominator};
    note(rule.param, Derivation::Step{rule.op, operand.numerator, operand.denominator}, &rule);
  });
  for (const auto& [last, numerator, denominator] : std::span{totals}.first(count)) {
    event[last->param] = checked(floor(Fraction{numerator, denominator}), last->operand->where);
  }
  Slot slot = kFirstParam;
  for (const Action::Parameter& param : action.slots) {
    if (slot == action.params_end()) {
      break;
    }
    if (event[slot] < param.min) {
      event[slot] = param.min;
      note(slot, Derivation::Step{Op::at_least, param.min}, nullptr);
    }
    ++slot;
  }
}

[[gnu::noinline]] void modify_explained(Interpreter& interpreter, const State& state, Event& event,
                                        std::vector<Derivation>& derivations) {
  const Action& action = *event.action;
  const std::size_t first = begin_derivations(state, event, derivations);
  const auto derivation_of = [&](Slot slot) {
    const auto own = std::span{derivations}.subspan(first);
    const auto found = std::ranges::find(own, action.at(slot).name, &Derivation::name);
    return found == own.end() ? nullptr : &*found;
  };
  apply_modifiers(interpreter, state, event,
                  [&](Slot slot, Derivation::Step step, const Rule* rule) {
                    if (rule != nullptr) {
                      step.holder = rule->definition;
                      step.where = rule->site->where();
                    }
                    if (Derivation* derivation = derivation_of(slot)) {
                      derivation->steps.push_back(std::move(step));
                    }
                  });
  for (Slot slot = kFirstParam; slot < action.params_end(); ++slot) {
    if (Derivation* derivation = derivation_of(slot)) {
      derivation->result = static_cast<int>(event[slot]);
    }
  }
}

Value evaluate_on_card(Interpreter& interpreter, const State& state, const Expr& expr, Card card) {
  const Nesting nesting{interpreter, nullptr};
  Frame frame;
  frame.interpreter = &interpreter;
  frame.state = &state;
  set_context(frame, state.cards[card].owner, card);
  return evaluate(expr, frame);
}

}  // namespace

void modify(Interpreter& interpreter, const State& state, Event& event,
            std::vector<Derivation>* derivations) {
  if (derivations != nullptr) [[unlikely]] {
    modify_explained(interpreter, state, event, *derivations);
  } else {
    apply_modifiers(interpreter, state, event, [](Slot, const auto&, const Rule*) {});
  }
}

Fraction modify_exactly(Interpreter& interpreter, const State& state, const Event& event,
                        Fraction base) {
  Frame frame;
  frame.interpreter = &interpreter;
  frame.state = &state;
  frame.event = &event;
  for_each_listener(event.action->modifiers, frame, [&](const Rule& rule, Holder holder) {
    base = apply_op(base, rule.op, operand_of(rule, holder, frame), rule.operand->where);
  });
  return base;
}

bool modify_simply(const State& state, Event& event) {
  const Action& action = *event.action;
  if (!action.fast.bounds_only_first) {
    return false;
  }
  const Value total =
      simple_total(action, state, listeners_of(state, event.source(), event.target()),
                   event[action.card_slot], event[kFirstParam]);
  if (total == kNotSimple) {
    return false;
  }
  event[kFirstParam] = std::max(total, action.fast.first_min);
  return true;
}

Value derive(Interpreter& interpreter, const State& state, const Action& value, Unit unit,
             Card card, Value base, std::vector<Derivation>* derivations) {
  if ((value.heard_before & state.present) == 0 && derivations == nullptr) {
    return std::max(base, value.slots[0].min);
  }
  const Nesting nesting{interpreter, &value.definition->body};
  interpreter.spend_steps(1, value.definition->where);
  Event event{value, unit, unit};
  event[kVia] = card;
  event[kFirstParam] = base;
  modify(interpreter, state, event, derivations);
  return event[kFirstParam];
}

Value base_cost_of(Interpreter& interpreter, const State& state, Card card) {
  const CardDef& def = interpreter.program->cards[state.cards[card].def];
  if (def.spends_all) {
    return std::max<Value>(
        0, state.unit(payer_of(*interpreter.program, state, card), def.resource_slot));
  }
  return def.cost == nullptr ? def.base_cost
                             : evaluate_on_card(interpreter, state, *def.cost, card);
}

Value cost_of(Interpreter& interpreter, const State& state, Card card,
              std::vector<Derivation>* derivations) {
  const Program& program = *interpreter.program;
  if (const CardDef& def = program.cards[state.cards[card].def];
      (def.fast.cost_rules & state.present) == 0 && derivations == nullptr &&
      interpreter.mode != Mode::full && !has_price_mark(program, state, card)) {
    // The modifiers would have taken a step to find that none of them applies.
    const Action& cost = *program.built_ins.cost;
    interpreter.spend_steps((cost.heard_before & state.present) != 0 ? 1 : 0,
                            cost.definition->where);
    return def.base_cost;
  }
  const Value base = base_cost_of(interpreter, state, card);
  if (const auto set = program.set_costs ? set_cost_of(program, state, card) : std::nullopt) {
    const Value cost = derive(interpreter, state, *program.built_ins.cost, state.cards[card].owner,
                              card, *set, derivations);
    if (derivations != nullptr) {
      std::vector<Derivation::Step>& steps = derivations->back().steps;
      steps.front().numerator = base;
      steps.insert(steps.begin() + 1, {Op::set, *set, 1, program.built_ins.set_cost->definition});
    }
    return cost;
  }
  if (program.cards[state.cards[card].def].spends_all) {
    return base;
  }
  return derive(interpreter, state, *program.built_ins.cost, state.cards[card].owner, card, base,
                derivations);
}

bool is_permitted(Interpreter& interpreter, const State& state, Card card) {
  const Program& program = *interpreter.program;
  const CardDef& def = program.cards[state.cards[card].def];
  const bool own =
      def.playable == nullptr || evaluate_on_card(interpreter, state, *def.playable, card) != 0;
  return derive(interpreter, state, *program.built_ins.playable, state.cards[card].owner, card,
                own ? 1 : 0) != 0;
}

Mask targetable_among(Interpreter& interpreter, Mask units, Unit aimer, Card card) {
  const Action& value = *interpreter.program->built_ins.targetable;
  const Nesting nesting{interpreter, &value.definition->body};
  for (const Unit unit : UnitsIn{units}) {
    Event event{value, aimer, unit};
    event[kVia] = card;
    event[kFirstParam] = 1;
    modify(interpreter, interpreter.state, event);
    if (event[kFirstParam] == 0) {
      units &= ~bit(unit);
    }
  }
  return units;
}

}  // namespace cardtree::rules
