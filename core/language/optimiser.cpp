#include "core/language/optimiser.hpp"

#include "core/language/expressions.hpp"

namespace cardtree::rules {
namespace {

bool is_any_of(Operation operation, std::initializer_list<Operation> operations) {
  return std::ranges::find(operations, operation) != operations.end();
}

/// Whether leaving it out changes nothing: it neither rolls, nor peeks, nor can fault.
bool is_inert(const Expr* expr) {
  return expr == nullptr ||
         (is_any_of(expr->operation,
                    {op::constant, op::local, op::event_slot, op::unit_slot, op::local_unit_slot,
                     op::zone_cards, op::allies, op::enemies, op::all_units, op::card_owner}) &&
          is_inert(expr->first));
}

void become(Expr& expr, Value value) {
  expr = {.operation = op::constant, .value = value, .type = expr.type, .where = expr.where};
}

void become(Expr& expr, const Expr& other) {
  const Type type = expr.type;
  expr = other;
  expr.type = type;
}

/// Works out an operation on constants now. One that faults is left to fault when it runs.
void fold_arithmetic(Expr& expr) {
  const bool is_arithmetic = is_any_of(
      expr.operation,
      {op::add, op::subtract, op::multiply, op::modulo, op::floor_divide, op::negate, op::equal,
       op::unequal, op::less, op::at_most, op::logical_not, op::truth, op::to_ratio, op::add_ratios,
       op::subtract_ratios, op::multiply_ratios, op::divide_ratios, op::floor, op::millionths});
  if (is_arithmetic && is_constant(expr.first) &&
      (expr.second == nullptr || is_constant(expr.second))) {
    try {
      Frame unused{};
      become(expr, evaluate(expr, unused));
    } catch (const Fault&) {
      return;
    }
  }
}

void fold_logic(Expr& expr) {
  const bool is_and = expr.operation == op::logical_and;
  if ((is_and || expr.operation == op::logical_or) && is_constant(expr.first)) {
    become(expr, (expr.first->value != 0) == is_and ? *expr.second : *expr.first);
  } else if ((is_and || expr.operation == op::logical_or) && is_constant(expr.second) &&
             (expr.second->value != 0) == is_and) {
    become(expr, *expr.first);
  } else if (expr.operation == op::conditional && is_constant(expr.first)) {
    become(expr, expr.first->value != 0 ? *expr.second : *expr.third);
  } else if (expr.operation == op::where && is_constant(expr.second) && expr.second->value != 0) {
    become(expr, *expr.first);
  } else if (expr.operation == op::where && is_constant(expr.second) && is_inert(expr.first)) {
    become(expr, 0);
  }
}

/// Folds what depends on the things that this battle lacks.
void fold_absent(const Program& program, Expr& expr) {
  if (expr.operation == op::card_has && !program.keywords[expr.value].on_cards &&
      is_inert(expr.first)) {
    become(expr, 0);
  } else if (expr.operation == op::unit_value && is_inert(expr.first)) {
    const Action& value = *program.actions[expr.value];
    if (value.gate == 0 && is_constant(value.outputs[0])) {
      // Read from none it is 0, so it stays a test of the unit.
      expr.operation = op::value_if_any;
      expr.value = std::max(value.outputs[0]->value, value.slots[0].min);
    }
  }
}

/// Puts a common operand into the operation itself.
void fuse(Expr& expr) {
  if (is_any_of(expr.operation, {op::unit_slot, op::card_slot}) &&
      expr.first->operation == op::local) {
    expr.operation = expr.operation == op::unit_slot ? op::local_unit_slot : op::local_card_slot;
    expr.local = expr.first->local;
  } else if (is_any_of(expr.operation, {op::equal, op::unequal}) && is_constant(expr.second)) {
    expr.operation = expr.operation == op::equal ? op::equal_to : op::unequal_to;
    expr.value = expr.second->value;
  }
}

bool is_unheard(const Action& action) { return (action.gate | action.aftermath) == 0; }

/// Moves constant arguments into the call's prototype, and works out its gate.
void settle_arguments(Call& call) {
  const Action& action = *call.prototype.action;
  call.gate = action.gate;
  std::erase_if(call.arguments, [&](const Call::Argument& argument) {
    const Value min = action.at(argument.slot).min;
    if (min > -kMaxNumber && (!is_constant(argument.value) || argument.value->value < min)) {
      call.gate |= 1U;
    }
    if (is_constant(argument.value)) {
      call.prototype[argument.slot] = argument.value->value;
    }
    return is_constant(argument.value);
  });
  std::erase_if(call.needed, [&](Slot slot) { return call.prototype[slot] != 0; });
}

/// False if the effect can go.
bool simplify_call(Effect& effect) {
  Call& call = effect.call;
  const Action& action = *call.prototype.action;
  settle_arguments(call);
  const bool is_idle = call.bound == 0 && call.arguments.empty() && is_inert(call.to) &&
                       is_inert(call.from) && is_inert(call.cards);
  if (is_idle && action.phase && action.definition->body["effects"].items().empty()) {
    effect.form = Effect::Form::signal;
    return !is_unheard(action);
  }
  return !(is_idle && call.cards != nullptr && is_constant(call.cards));
}

void simplify(Block& block) {
  Block kept;
  for (Effect& effect : block) {
    simplify(effect.body);
    simplify(effect.otherwise);
    for (Branch& branch : effect.branches) {
      simplify(branch.effects);
    }
    if (effect.form == Effect::Form::branch && is_constant(effect.subject)) {
      Block& taken = effect.subject->value != 0 ? effect.body : effect.otherwise;
      std::ranges::move(taken, std::back_inserter(kept));
    } else if (effect.form == Effect::Form::for_each) {
      if (!is_constant(effect.subject) && !(effect.body.empty() && is_inert(effect.subject))) {
        kept.push_back(std::move(effect));
      }
    } else if (effect.form > Effect::Form::signal || simplify_call(effect)) {
      kept.push_back(std::move(effect));
    }
  }
  block = std::move(kept);
}

/// Once no effect moves any more, each call's prototype can point at it.
void pin(Block& block) {
  for (Effect& effect : block) {
    effect.call.prototype.call = &effect.call;
    pin(effect.body);
    pin(effect.otherwise);
    for (Branch& branch : effect.branches) {
      pin(branch.effects);
    }
  }
}

void optimise_body(Body& body) {
  simplify(body.effects);
  pin(body.effects);
}

void optimise_card(CardDef& card) {
  optimise_body(card.body);
  if (card.cost != nullptr && is_constant(card.cost)) {
    card.base_cost = std::max<Value>(0, std::exchange(card.cost, nullptr)->value);
  }
  if (card.playable != nullptr && is_constant(card.playable) && card.playable->value != 0) {
    card.playable = nullptr;
  }
  card.plain = card.cost == nullptr && card.playable == nullptr && card.target_if == nullptr &&
               card.cooldown == 0 && !card.spends_all;
}

}  // namespace

void optimise(Program& program) {
  // Operands come before what uses them, so one pass folds whole expressions.
  for (Expr& expr : program.expression_store) {
    fold_absent(program, expr);
    fold_arithmetic(expr);
    fold_logic(expr);
    fuse(expr);
  }
  for (Action& action : program.action_store) {
    optimise_body(action.body);
    for (Hook* hook : {&action.replacements, &action.before, &action.after}) {
      for (Rule& rule : hook->rules) {
        optimise_body(rule.body);
      }
    }
  }
  for (CardDef& card : program.cards) {
    optimise_card(card);
  }
  for (UnitDef& unit : program.units) {
    for (Move& move : unit.moves) {
      optimise_body(move.body);
    }
  }
  for (Zone& zone : program.zones) {
    zone.has_fixed_limit =
        zone.limit == nullptr || is_any_of(zone.limit->operation, {op::constant, op::value_if_any});
  }
  optimise_body(program.sandbox_body);
}

}  // namespace cardtree::rules
