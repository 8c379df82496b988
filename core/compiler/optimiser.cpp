#include "core/compiler/optimiser.hpp"

#include "core/compiler/expressions.hpp"
#include "core/rules/fast_paths.hpp"

namespace cardtree::compiler {
namespace {

bool is_any_of(Operation operation, std::initializer_list<Opcode> opcodes) {
  return std::ranges::find(opcodes, operation.opcode()) != opcodes.end();
}

/// Whether leaving it out changes nothing.
bool is_inert(const Expr* expr) {
  return expr == nullptr ||
         (expr->operation.row().purity == Purity::inert && is_inert(expr->first));
}

void become(Expr& expr, Value value) {
  expr = {.operation = Opcode::constant, .value = value, .type = expr.type, .where = expr.where};
}

void become(Expr& expr, const Expr& other) {
  const Type type = expr.type;
  expr = other;
  expr.type = type;
}

/// The operand that the whole must equal, if constants decide that; else null.
const Expr* deciding_operand(const Expr& expr) {
  const bool is_and = expr.operation == Opcode::logical_and;
  if (is_and || expr.operation == Opcode::logical_or) {
    if (is_constant(expr.first)) {
      return (expr.first->value != 0) == is_and ? expr.second : expr.first;
    }
    return is_constant(expr.second) && (expr.second->value != 0) == is_and ? expr.first : nullptr;
  }
  if (expr.operation == Opcode::conditional && is_constant(expr.first)) {
    return expr.first->value != 0 ? expr.second : expr.third;
  }
  const bool keeps_all =
      expr.operation == Opcode::where && is_constant(expr.second) && expr.second->value != 0;
  return keeps_all ? expr.first : nullptr;
}

/// Whether it is false or empty because of what this battle can never hold.
bool is_never_met(const Program& program, const Expr& expr) {
  if (expr.operation == Opcode::card_has) {
    return !program.keywords[expr.value].on_cards && is_inert(expr.first);
  }
  if (expr.operation == Opcode::where) {
    return is_constant(expr.second) && expr.second->value == 0 && is_inert(expr.first);
  }
  return expr.operation == Opcode::equal && expr.first->operation == Opcode::card_type &&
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
  if (expr.operation != Opcode::unit_value || expr.first->operation != Opcode::local) {
    return;
  }
  const Action& value = *program.actions[expr.value];
  if (value.heard_before == 0 && is_constant(value.outputs[0])) {
    expr.operation = Opcode::value_if_any;
    expr.local = std::exchange(expr.first, nullptr)->local;
    expr.value = std::max(value.outputs[0]->value, value.slots[0].min);
  }
}

/// Makes a comparison with a constant one step, with its operand if that is a common one.
void fuse_equality(Expr& expr) {
  const Expr& left = *expr.first;
  const bool is_type = left.operation == Opcode::card_type;
  const Expr& read = is_type ? *left.first : left;
  expr.value = std::exchange(expr.second, nullptr)->value;
  if (read.operation == Opcode::event_slot) {
    expr.operation = is_type ? Opcode::event_card_is_of_type : Opcode::event_slot_is;
    expr.local = static_cast<Slot>(read.value);
    expr.first = nullptr;
  } else if (read.operation == (is_type ? Opcode::local : Opcode::local_unit_slot)) {
    expr.operation = is_type ? Opcode::local_card_is_of_type : Opcode::local_unit_slot_is;
    expr.local = read.local;
    expr.first = is_type ? nullptr : expr.first;
  } else {
    expr.operation = Opcode::equal_to;
  }
}

/// `zone.where(it.has.keyword)`, and the same with `not`.
void fuse_filter(const Program& program, Expr& expr) {
  const bool is_negated = expr.second->operation == Opcode::logical_not;
  const Expr* test = is_negated ? expr.second->first : expr.second;
  if (test->operation == Opcode::local_card_has && test->local == expr.local &&
      !program.zones[expr.first->value].secret) {
    expr = {.operation = Opcode::zone_cards_with,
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
  if (is_any_of(operation, {Opcode::unit_slot, Opcode::card_slot, Opcode::card_has}) &&
      expr.first->operation == Opcode::local) {
    const Opcode of_card =
        operation == Opcode::card_slot ? Opcode::local_card_slot : Opcode::local_card_has;
    expr.operation = operation == Opcode::unit_slot ? Opcode::local_unit_slot : of_card;
    expr.local = std::exchange(expr.first, nullptr)->local;
  } else if (operation == Opcode::equal && is_constant(expr.second)) {
    fuse_equality(expr);
  } else if (is_any_of(operation, {Opcode::unequal, Opcode::more}) && is_constant(expr.second)) {
    expr.operation = operation == Opcode::more ? Opcode::more_than : Opcode::unequal_to;
    expr.value = std::exchange(expr.second, nullptr)->value;
  } else if (operation == Opcode::where && expr.first->operation == Opcode::zone_cards) {
    fuse_filter(program, expr);
  }
}

/// Moves constant arguments into the call's prototype, and works out who hears it.
void fold_arguments(Call& call) {
  const Action& action = call.action();
  call.heard_before = action.heard_before;
  if (call.to != nullptr && call.to->operation == Opcode::local && !call.to->type.is_list) {
    call.target_slot = std::exchange(call.to, nullptr)->local;
    call.target_mask = -1;
  }
  std::erase_if(call.arguments, [&](const Call::Argument& argument) {
    const Value min = action.at(argument.slot).min;
    if (min > -kMaxNumber && (!is_constant(argument.value) || argument.value->value < min)) {
      call.heard_before |= kAlwaysPresent;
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
  const Action& action = call.action();
  fold_arguments(call);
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
    if (effect.form == Effect::Form::branch && effect.subject->operation == Opcode::truth) {
      effect.subject = effect.subject->first;
    }
    if (effect.form == Effect::Form::branch && is_constant(effect.subject)) {
      Block& taken = effect.subject->value != 0 ? effect.body : effect.otherwise;
      std::ranges::move(taken, std::back_inserter(kept));
    } else if (effect.form == Effect::Form::for_each) {
      if (!is_constant(effect.subject) && !(effect.body.empty() && is_inert(effect.subject))) {
        kept.push_back(std::move(effect));
      }
    } else if (!effect.is_call() || simplify_call(effect)) {
      kept.push_back(std::move(effect));
    }
  }
  block = std::move(kept);
}

/// Once no effect moves any more, each gets its steps, and each call's prototype can point at it.
void assign_steps(const Program& program, Block& block) {
  for (Effect& effect : block) {
    effect.call.prototype.call = &effect.call;
    effect.steps = steps_for(program, effect);
    assign_steps(program, effect.body);
    assign_steps(program, effect.otherwise);
    for (Branch& branch : effect.branches) {
      assign_steps(program, branch.effects);
    }
  }
}

void optimise_body(const Program& program, Body& body) {
  simplify(body.effects);
  assign_steps(program, body.effects);
}

void optimise_card(const Program& program, CardDef& card) {
  optimise_body(program, card.body);
  if (card.cost != nullptr && is_constant(card.cost)) {
    card.base_cost = std::max<Value>(0, std::exchange(card.cost, nullptr)->value);
  }
  if (card.playable != nullptr && is_constant(card.playable) && card.playable->value != 0) {
    card.playable = nullptr;
  }
}

CardPrice price_of(const CardDef& card) {
  const bool is_plain = card.cost == nullptr && card.playable == nullptr &&
                        card.target_if == nullptr && card.cooldown == 0 && card.levels.empty();
  if (card.playable != nullptr && is_constant(card.playable)) {
    // Its funds are then always 0.
    return {.least_funds = 1};
  }
  return {.least_funds = static_cast<std::int32_t>(is_plain && !card.spends_all ? card.base_cost
                                                                                : -kMaxNumber),
          .resource_slot = card.resource_slot,
          .plain = is_plain};
}

void optimise_rooms(Program& program) {
  for (RoomDef& room : program.rooms) {
    optimise_body(program, room.effects);
    optimise_body(program, room.rewards);
  }
  if (program.run) {
    for (Body& start : program.run->starts) {
      optimise_body(program, start);
    }
    for (ActDef& act : program.run->acts) {
      optimise_body(program, act.start);
    }
  }
}

void classify_modifier(Rule& rule) {
  using Op = Derivation::Step::Op;
  const Expr& operand = *rule.operand;
  rule.fast.adds_stacks =
      rule.op == Op::add && operand.operation == Opcode::local && operand.local == kAmount;
  const bool is_factor = rule.op == Op::multiply && is_constant(&operand);
  rule.fast.factor =
      operand.type == kFraction ? unpack_fraction(operand.value) : Fraction{operand.value, 1};
  rule.fast.is_simple = (rule.fast.adds_stacks || is_factor) && rule.param == kFirstParam &&
                        rule.filter.condition == nullptr && rule.filter.event_test == nullptr &&
                        rule.held_by != Rule::HeldBy::card &&
                        rule.filter.owner != Rule::Owner::anyone;
}

void classify_action(const Program& program, Action& action) {
  const auto is_bounded = [](const Action::Parameter& param) { return param.min > -kMaxNumber; };
  const auto params = std::span{action.slots}.first(action.param_count);
  action.fast.bounds_only_first =
      !action.is_tested && (params.empty() || std::ranges::none_of(params.subspan(1), is_bounded));
  action.fast.first_min = params.empty() ? INT64_MIN : params[0].min;
  action.fast.needs_no_event =
      action.is_unheard() && !action.is_signal && action.outputs.empty() && !program.has_auras;
  std::ranges::for_each(action.modifiers.rules, classify_modifier);
}

void classify_zone(Zone& zone) {
  if (zone.limit != nullptr) {
    const bool is_fixed =
        is_any_of(zone.limit->operation, {Opcode::constant, Opcode::value_if_any});
    zone.capacity = is_fixed ? std::max<Value>(0, zone.limit->value) : -1;
  }
}

void classify_battles(Program& program) {
  const bool is_endless = program.settings.is_endless ||
                          std::ranges::any_of(program.battles, [](const BattleDef& battle) {
                            return battle.settings.is_endless;
                          });
  const bool has_rare_cards = std::ranges::any_of(program.cards, [](const CardDef& card) {
    return card.is_ability || card.limit > 0 || !card.costs.empty() || !card.targets.empty();
  });
  const bool can_linger = program.engine.lingers != 0;
  program.has_plain_plays = !(has_rare_cards || program.has_party || is_endless || can_linger);
  program.has_plain_rounds = program.built_ins.prepare_battle == nullptr &&
                             program.built_ins.idle == nullptr && !can_linger;
}

}  // namespace

void fold_arithmetic(Expr& expr) {
  const auto is_known = [](const Expr* operand) {
    return operand == nullptr || is_constant(operand);
  };
  if (expr.operation.row().purity != Purity::arithmetic ||
      !std::ranges::all_of(std::array{expr.first, expr.second, expr.third}, is_known)) {
    return;
  }
  try {
    Frame unused{};
    become(expr, evaluate(expr, unused));
  } catch (const Fault&) {
    return;
  }
}

void optimise(Program& program, bool has_levels) {
  const BuiltIns& built_ins = program.built_ins;
  program.has_auras = built_ins.max_hp->heard_before != 0;
  program.cost_rules = built_ins.cost->heard_before | built_ins.playable->heard_before;
  program.cost_rules |= program.set_costs ? kAlwaysPresent : 0;
  program.target_rules = built_ins.targetable->heard_before;
  classify_battles(program);
  // Operands come before what uses them, so one pass folds whole expressions.
  for (Expr& expr : program.expression_store) {
    if (!has_levels && reads_level(expr) && is_inert(expr.first)) {
      become(expr, 0);
    }
    fold_value(program, expr);
    fold_arithmetic(expr);
    fold_logic(program, expr);
    fuse(program, expr);
  }
  std::ranges::for_each(program.zones, classify_zone);
  for (Action& action : program.action_store) {
    classify_action(program, action);
  }
  program.draws_in_bulk = built_ins.draw_card->fast.needs_no_event &&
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
  program.prices.clear();
  for (CardDef& card : program.cards) {
    optimise_card(program, card);
    program.prices.push_back(price_of(card));
  }
  for (UnitDef& unit : program.units) {
    for (Move& move : unit.moves) {
      optimise_body(program, move.body);
    }
  }
  optimise_rooms(program);
  optimise_body(program, program.sandbox_body);
}

}  // namespace cardtree::compiler
