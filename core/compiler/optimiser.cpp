#include "core/compiler/optimiser.hpp"

#include "core/compiler/card_shortcuts.hpp"
#include "core/compiler/expressions.hpp"
#include "core/compiler/folding.hpp"
#include "core/compiler/footprints.hpp"
#include "core/compiler/instructions.hpp"
#include "core/rules/interpreter.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::compiler {
namespace {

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

/// Once no effect moves any more, each call's prototype can point at it.
void point_at_calls(Block& block) {
  for (Effect& effect : block) {
    effect.call.prototype.call = &effect.call;
    point_at_calls(effect.body);
    point_at_calls(effect.otherwise);
    for (Branch& branch : effect.branches) {
      point_at_calls(branch.effects);
    }
  }
}

/// Calls `visit(body, is_rule)` for each list of effects in the program.
template <typename Visit>
void for_each_body(Program& program, Visit visit) {
  for (Action& action : program.action_store) {
    visit(action.body, false);
    for (Hook* hook : {&action.replacements, &action.before, &action.after}) {
      for (Rule& rule : hook->rules) {
        visit(rule.body, true);
      }
    }
  }
  for (CardDef& card : program.cards) {
    visit(card.body, false);
  }
  for (UnitDef& unit : program.units) {
    for (Move& move : unit.moves) {
      visit(move.body, false);
    }
  }
  for (RoomDef& room : program.rooms) {
    visit(room.effects, false);
    visit(room.rewards, false);
  }
  if (program.run) {
    for (Body& start : program.run->starts) {
      visit(start, false);
    }
    for (ActDef& act : program.run->acts) {
      visit(act.start, false);
    }
  }
  visit(program.sandbox_body, false);
}

void fold_terms(CardDef& card) {
  if (card.cost != nullptr && is_constant(card.cost)) {
    card.base_cost = std::max<Value>(0, std::exchange(card.cost, nullptr)->value);
  }
  if (card.playable != nullptr && is_constant(card.playable) && card.playable->value != 0) {
    card.playable = nullptr;
  }
}

void link_moves(UnitDef& unit) {
  for (Move& move : unit.moves) {
    move.is_always_allowed =
        (move.max_streak | move.limit | move.cooldown) == 0 && move.condition == nullptr;
    move.sure_next =
        move.next != nullptr && is_constant(move.next) ? unit.find_move(move.next->value) : nullptr;
  }
}

void classify_event_test(const Action& action, Rule& rule) {
  using Test = Rule::Fast::Test;
  const Expr* test = rule.filter.event_test;
  if (test == nullptr) {
    rule.fast = {.test = rule.filter.needs_card ? Test::is_set : Test::nothing,
                 .tested = action.card_slot};
  } else if (!rule.filter.needs_card && test->operation == Opcode::event_slot_is) {
    rule.fast = {Test::equals, test->local, test->value};
  } else if (test->operation == Opcode::event_card_is_of_type && test->local == action.card_slot &&
             test->value != 0) {
    rule.fast = {.test = Test::has_type, .wanted = test->value};
  } else {
    rule.fast = {.test = is_constant(test) && test->value == 0 ? Test::never : Test::in_full};
  }
}

void classify_modifier(Rule& rule) {
  using Op = Derivation::Step::Op;
  const Expr& operand = *rule.operand;
  const bool is_stacks = operand.operation == Opcode::local && operand.local == kAmount;
  const bool is_factor = rule.op == Op::multiply && is_constant(&operand);
  Rule::Fast& fast = rule.fast;
  fast.adds =
      rule.op == Op::add && (is_stacks || (is_constant(&operand) && operand.type == kInteger));
  fast.added = is_stacks ? rule.stacks : kAlwaysZero;
  fast.addend = is_stacks ? 0 : operand.value;
  fast.factor =
      operand.type == kFraction ? unpack_fraction(operand.value) : Fraction{operand.value, 1};
  fast.is_simple = (fast.adds || is_factor) && rule.param == kFirstParam &&
                   rule.filter.condition == nullptr && rule.filter.event_test == nullptr &&
                   rule.held_by != Rule::HeldBy::card && rule.filter.owner != Rule::Owner::anyone;
}

/// Whether the action's own verb leaves statuses, relics and the rows of units as they are. A hit
/// that fells a unit says so itself.
bool keeps_auras(const Action& action) {
  constexpr std::array kHarmless{verb_row("block"),     verb_row("heal"),    verb_row("draw"),
                                 verb_row("reshuffle"), verb_row("shuffle"), verb_row("plan"),
                                 verb_row("act"),       verb_row("cast"),    verb_row("next_turn"),
                                 verb_row("end_turn")};
  return action.verb == nullptr || action.verb->hit != Hit::none ||
         std::ranges::count(kHarmless, action.verb) > 0;
}

void classify_action(const Program& program, Action& action) {
  const auto is_bounded = [](const Action::Parameter& param) { return param.min > -kMaxNumber; };
  const auto params = std::span{action.slots}.first(action.param_count);
  action.fast.bounds_only_first =
      !action.is_tested && (params.empty() || std::ranges::none_of(params.subspan(1), is_bounded));
  action.fast.first_min = params.empty() ? INT64_MIN : params[0].min;
  for (Slot slot = 0; slot < action.slots_end(); ++slot) {
    const bool is_kept =
        slot < kFirstParam || (!action.at(slot).type.is_list && !action.at(slot).secret);
    action.fast.past_slots |= is_kept ? bit(slot) : 0;
  }
  action.fast.interrupters = action.replacements.presence | action.before.presence;
  action.fast.unsettles = program.has_auras && !keeps_auras(action) ? kHasAuras : 0;
  for (Hook* hook : {&action.modifiers, &action.replacements, &action.before, &action.after}) {
    for (Rule& rule : hook->rules) {
      classify_event_test(action, rule);
      hook->asks_card_type |= rule.fast.test == Rule::Fast::Test::has_type;
    }
  }
  std::ranges::for_each(action.modifiers.rules, classify_modifier);
}

void classify_zone(const Program& program, Zone& zone) {
  if (zone.limit != nullptr) {
    const bool is_fixed = is_constant(zone.limit) || zone.limit->operation == Opcode::value_if_any;
    zone.capacity = is_fixed ? std::max<Value>(0, zone.limit->value) : -1;
    zone.has_steady_limit = is_fixed || is_steady(program, *zone.limit);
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

void optimise(Program& program, bool has_levels) {
  const BuiltIns& built_ins = program.built_ins;
  program.has_auras = built_ins.max_hp->heard_before != 0;
  program.cost_rules = built_ins.cost->heard_before;
  program.cost_rules |= program.set_costs ? kAlwaysPresent : 0;
  program.target_rules = built_ins.targetable->heard_before;
  classify_battles(program);
  // Operands come before what uses them, so one pass folds whole expressions.
  for (Expr& expr : program.expression_store) {
    fold(program, expr, has_levels);
  }
  program.has_steady_auras = program.has_auras && program.has_plain_plays &&
                             is_steady(program, reads_of_modifiers(program, *built_ins.max_hp));
  program.play_hearers =
      built_ins.play_card->after.presence | (built_ins.play_card->has_history ? kAlwaysPresent : 0);
  program.draw_card_rules = built_ins.draw_card->heard_before | built_ins.draw_card->heard_after;
  for (Zone& zone : program.zones) {
    classify_zone(program, zone);
  }
  for (Action& action : program.action_store) {
    classify_action(program, action);
  }
  for (Variable& variable : program.variables) {
    variable.blank_change = {.field = variable.shown_as, .subject = variable.definition};
  }
  std::ranges::for_each(program.cards, fold_terms);
  std::ranges::for_each(program.units, link_moves);
  for_each_body(program, [](Body& body, bool /*is_rule*/) {
    simplify(body.effects);
    point_at_calls(body.effects);
  });
  find_needless_freezes(program);
  find_card_shortcuts(program);
  for_each_body(program,
                [&](Body& body, bool is_rule) { write_instructions(program, body, is_rule); });
}

}  // namespace cardtree::compiler
