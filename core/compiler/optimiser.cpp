#include "core/compiler/optimiser.hpp"

#include "core/compiler/expressions.hpp"
#include "core/rules/actions.hpp"
#include "core/rules/shortcuts.hpp"

namespace cardtree::compiler {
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
  const bool is_arithmetic = is_any_of(expr.operation, {op::add,
                                                        op::subtract,
                                                        op::multiply,
                                                        op::modulo,
                                                        op::floor_divide,
                                                        op::negate,
                                                        op::equal,
                                                        op::unequal,
                                                        op::less,
                                                        op::at_most,
                                                        op::more,
                                                        op::logical_not,
                                                        op::truth,
                                                        op::to_fraction,
                                                        op::add_fractions,
                                                        op::subtract_fractions,
                                                        op::multiply_fractions,
                                                        op::divide_fractions,
                                                        op::floor,
                                                        op::millionths});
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

/// The operand that the whole must equal, if constants decide that; else null.
const Expr* deciding_operand(const Expr& expr) {
  const bool is_and = expr.operation == op::logical_and;
  if (is_and || expr.operation == op::logical_or) {
    if (is_constant(expr.first)) {
      return (expr.first->value != 0) == is_and ? expr.second : expr.first;
    }
    return is_constant(expr.second) && (expr.second->value != 0) == is_and ? expr.first : nullptr;
  }
  if (expr.operation == op::conditional && is_constant(expr.first)) {
    return expr.first->value != 0 ? expr.second : expr.third;
  }
  const bool keeps_all =
      expr.operation == op::where && is_constant(expr.second) && expr.second->value != 0;
  return keeps_all ? expr.first : nullptr;
}

/// Whether it is false or empty because of what this battle can never hold.
bool is_never_met(const Program& program, const Expr& expr) {
  if (expr.operation == op::card_has) {
    return !program.keywords[expr.value].on_cards && is_inert(expr.first);
  }
  if (expr.operation == op::where) {
    return is_constant(expr.second) && expr.second->value == 0 && is_inert(expr.first);
  }
  return expr.operation == op::equal && expr.first->operation == op::card_type &&
         is_constant(expr.second) && is_inert(expr.first->first) &&
         std::ranges::count(program.cards, expr.second->value, &CardDef::type) == 0;
}

void fold_logic(const Program& program, Expr& expr) {
  if (is_never_met(program, expr)) {
    become(expr, 0);
  } else if (const Expr* operand = deciding_operand(expr)) {
    become(expr, *operand);
  }
}

/// A value that nothing modifies is its base, though read from none it is still 0.
void fold_value(const Program& program, Expr& expr) {
  if (expr.operation != op::unit_value || expr.first->operation != op::local) {
    return;
  }
  const Action& value = *program.actions[expr.value];
  if (value.gate == 0 && is_constant(value.outputs[0])) {
    expr.operation = op::value_if_any;
    expr.local = expr.first->local;
    expr.value = std::max(value.outputs[0]->value, value.slots[0].min);
  }
}

/// Makes a comparison with a constant one step, with its operand if that is a common one.
void fuse_equality(Expr& expr) {
  const Expr& left = *expr.first;
  const bool is_type = left.operation == op::card_type;
  const Expr& read = is_type ? *left.first : left;
  expr.value = expr.second->value;
  if (read.operation == op::event_slot) {
    expr.operation = is_type ? op::event_card_is_of_type : op::event_slot_is;
    expr.local = static_cast<Slot>(read.value);
  } else if (read.operation == (is_type ? op::local : op::local_unit_slot)) {
    expr.operation = is_type ? op::local_card_is_of_type : op::local_unit_slot_is;
    expr.local = read.local;
  } else {
    expr.operation = op::equal_to;
  }
}

/// `zone.where(it.has.keyword)`, and the same with `not`.
void fuse_filter(const Program& program, Expr& expr) {
  const bool is_negated = expr.second->operation == op::logical_not;
  const Expr* test = is_negated ? expr.second->first : expr.second;
  if (test->operation == op::local_card_has && test->local == expr.local &&
      !program.zones[expr.first->value].secret) {
    expr = {.operation = op::zone_cards_with,
            .value = expr.first->value,
            .first = expr.first->first,
            .second = test,
            .third = is_negated ? test : nullptr,
            .type = expr.type,
            .traits = expr.traits,
            .where = expr.where};
  }
}

/// Puts a common operand into the operation itself.
void fuse(const Program& program, Expr& expr) {
  const Operation operation = expr.operation;
  if (is_any_of(operation, {op::unit_slot, op::card_slot, op::card_has}) &&
      expr.first->operation == op::local) {
    const Operation of_card = operation == op::card_slot ? op::local_card_slot : op::local_card_has;
    expr.operation = operation == op::unit_slot ? op::local_unit_slot : of_card;
    expr.local = expr.first->local;
  } else if (operation == op::equal && is_constant(expr.second)) {
    fuse_equality(expr);
  } else if (is_any_of(operation, {op::unequal, op::more}) && is_constant(expr.second)) {
    expr.operation = operation == op::more ? op::more_than : op::unequal_to;
    expr.value = expr.second->value;
  } else if (operation == op::where && expr.first->operation == op::zone_cards) {
    fuse_filter(program, expr);
  }
}

/// Moves constant arguments into the call's prototype, and works out its gate.
void settle_arguments(Call& call) {
  const Action& action = *call.prototype.action;
  call.gate = action.gate;
  if (call.to != nullptr && call.to->operation == op::local && !call.to->type.is_list) {
    call.target_slot = std::exchange(call.to, nullptr)->local;
    call.target_mask = -1;
  }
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
  if (is_idle && action.is_signal) {
    effect.form = Effect::Form::signal;
    return !action.is_unheard();
  }
  const bool has_no_cards = call.cards != nullptr && is_constant(call.cards);
  return !is_idle || !has_no_cards;
}

void simplify(Block& block) {
  Block kept;
  for (Effect& effect : block) {
    simplify(effect.body);
    simplify(effect.otherwise);
    for (Branch& branch : effect.branches) {
      simplify(branch.effects);
    }
    if (effect.form == Effect::Form::branch && effect.subject->operation == op::truth) {
      effect.subject = effect.subject->first;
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

/// Once no effect moves any more, each gets its steps, and each call's prototype can point at it.
void pin(const Program& program, Block& block) {
  for (Effect& effect : block) {
    effect.call.prototype.call = &effect.call;
    effect.steps = steps_for(program, effect);
    pin(program, effect.body);
    pin(program, effect.otherwise);
    for (Branch& branch : effect.branches) {
      pin(program, branch.effects);
    }
  }
}

void optimise_body(const Program& program, Body& body) {
  simplify(body.effects);
  pin(program, body.effects);
}

void optimise_card(const Program& program, CardDef& card) {
  optimise_body(program, card.body);
  if (card.cost != nullptr && is_constant(card.cost)) {
    card.base_cost = std::max<Value>(0, std::exchange(card.cost, nullptr)->value);
  }
  if (card.playable != nullptr && is_constant(card.playable) && card.playable->value != 0) {
    card.playable = nullptr;
  }
  card.plain = card.cost == nullptr && card.playable == nullptr && card.target_if == nullptr &&
               card.cooldown == 0;
  if (card.playable != nullptr && is_constant(card.playable)) {
    card.least_funds = kMaxNumber + 1;
  } else if (card.plain && !card.spends_all) {
    card.least_funds = card.base_cost;
  }
}

void classify_modifier(Rule& rule) {
  using Op = Derivation::Step::Op;
  const Expr& operand = *rule.operand;
  rule.by_stacks = rule.op == Op::add && operand.operation == op::local && operand.local == kAmount;
  const bool is_factor = rule.op == Op::multiply && is_constant(&operand);
  rule.constant =
      operand.type == kFraction ? unpack_fraction(operand.value) : Fraction{operand.value, 1};
  rule.is_simple = (rule.by_stacks || is_factor) && rule.param == kFirstParam &&
                   rule.condition == nullptr && rule.event_test == nullptr &&
                   rule.held != Rule::Held::card && rule.owner != Rule::Owner::anyone;
}

void classify_action(const Program& program, Action& action) {
  const auto is_bounded = [](const Action::Parameter& param) { return param.min > -kMaxNumber; };
  const auto params = std::span{action.slots}.first(action.param_count);
  action.bounds_only_first = params.empty() || std::ranges::none_of(params.subspan(1), is_bounded);
  action.first_min = params.empty() ? INT64_MIN : params[0].min;
  action.can_go_unheard =
      action.is_unheard() && !action.is_signal && action.outputs.empty() && !program.has_auras;
  std::ranges::for_each(action.modifiers.rules, classify_modifier);
}

void classify_zone(Zone& zone) {
  if (zone.limit != nullptr) {
    const bool is_fixed = is_any_of(zone.limit->operation, {op::constant, op::value_if_any});
    zone.capacity = is_fixed ? std::max<Value>(0, zone.limit->value) : -1;
  }
}

}  // namespace

void optimise(Program& program) {
  const BuiltIns& built_ins = program.built_ins;
  program.has_auras = built_ins.max_hp->gate != 0;
  program.cost_gate = built_ins.cost->gate | built_ins.playable->gate;
  program.aim_gate = built_ins.targetable->gate;
  // Operands come before what uses them, so one pass folds whole expressions.
  for (Expr& expr : program.expression_store) {
    fold_value(program, expr);
    fold_arithmetic(expr);
    fold_logic(program, expr);
    fuse(program, expr);
  }
  std::ranges::for_each(program.zones, classify_zone);
  for (Action& action : program.action_store) {
    classify_action(program, action);
  }
  program.draws_in_bulk = built_ins.draw_card->can_go_unheard &&
                          built_ins.reshuffle->is_unheard() &&
                          program.zones[built_ins.hand].capacity >= 0;
  for (Action& action : program.action_store) {
    optimise_body(program, action.body);
    for (Hook* hook : {&action.replacements, &action.before, &action.after}) {
      for (Rule& rule : hook->rules) {
        optimise_body(program, rule.body);
      }
    }
  }
  for (CardDef& card : program.cards) {
    optimise_card(program, card);
  }
  for (UnitDef& unit : program.units) {
    for (Move& move : unit.moves) {
      optimise_body(program, move.body);
    }
  }
  optimise_body(program, program.sandbox_body);
}

}  // namespace cardtree::compiler
