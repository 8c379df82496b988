#include "core/compiler/call_steps.hpp"

#include "core/compiler/footprints.hpp"
#include "core/rules/effects.hpp"
#include "core/rules/steps.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::compiler {
namespace {

/// The rule sets in the hook that may hear this call. A rule that waits for another status or
/// variable than the call names does not.
Mask hearers_of(const Call& call, const Hook& hook) {
  const Action& action = call.action();
  const bool names_one = action.param_count > 0 &&
                         action.at(kFirstParam).type.kind >= Kind::card_def &&
                         call.prototype[kFirstParam] != 0;
  Mask hearers = 0;
  for (const Rule& rule : hook.rules) {
    const bool is_deaf = names_one && rule.fast.test == Rule::Fast::Test::equals &&
                         rule.fast.tested == kFirstParam &&
                         rule.fast.wanted != call.prototype[kFirstParam];
    hearers |= is_deaf ? 0 : rule.rule_set.presence;
  }
  return hearers;
}

/// The rule sets that may change or cancel the call, its modifiers apart. It has `kAlwaysPresent`
/// too if the call must always have an Event.
Mask interrupters_of(const Call& call) {
  const Action& action = call.action();
  const bool is_wrapped =
      action.verb != nullptr && action.run != action.verb->run && action.heard_after != 0;
  return (is_wrapped || action.has_history ? kAlwaysPresent : 0) |
         hearers_of(call, action.replacements) | hearers_of(call, action.before);
}

/// `kAlwaysPresent` if a change to these may change a unit's max HP.
Mask aura_listeners(const Program& program, Footprint changed) {
  return (reads_of_modifiers(program, *program.built_ins.max_hp) & changed) != 0 ? kAlwaysPresent
                                                                                 : 0;
}

class VerbStepPicker {
 public:
  VerbStepPicker(const Program& program, const Call& call, Instruction& instruction)
      : program_(program), call_(call), action_(call.action()), at_(instruction) {}

  bool pick() {
    const std::vector<Call::Argument>& arguments = call_.arguments;
    const auto is_argument = [&](Slot slot) {
      return !arguments.empty() && slot == arguments[0].slot;
    };
    if (arguments.size() > 1 || action_.phase || !std::ranges::all_of(call_.needed, is_argument)) {
      return false;
    }
    at_.hearers = hearers_of(call_, action_.after);
    at_.listeners = interrupters_of(call_) | hearers_of(call_, action_.modifiers) | at_.hearers;
    if (action_.verb == nullptr || !pick_quiet_verb()) {
      take(steps::kCall, arguments.empty() ? kFirstParam : arguments[0].slot);
    }
    return true;
  }

 private:
  [[nodiscard]] bool is(const Verb* verb) const { return action_.verb == verb; }

  /// False if some other parameter than this one is no constant.
  bool take(const steps::VerbSteps& kinds, Slot slot) {
    const Expr* argument = call_.arguments.empty() ? nullptr : call_.arguments[0].value;
    if (argument != nullptr && call_.arguments[0].slot != slot) {
      return false;
    }
    const std::optional<Value> known =
        argument != nullptr ? known_value(call_, *argument, at_.target) : call_.prototype[slot];
    at_.slot = slot;
    at_.value = known.value_or(0);
    at_.expr = argument;
    at_.steps = known ? kinds.with_value : kinds.with_expr;
    return true;
  }

  bool take_constant(const Steps& kind) {
    return call_.arguments.empty() && take({kind, kind}, kFirstParam);
  }

  bool pick_quiet_verb() {
    if (action_.verb->hit != Hit::none) {
      const Action& hp_loss = *program_.built_ins.hp_loss;
      at_.listeners = interrupters_of(call_) | hp_loss.heard_before |
                      (hp_loss.has_history ? kAlwaysPresent : 0);
      at_.hearers |= hp_loss.after.presence;
      return take(
          action_.verb->hit == Hit::meets_block ? steps::kHitThroughBlock : steps::kHitPastBlock,
          kFirstParam);
    }
    if (is(verb_row("block"))) {
      at_.listeners = interrupters_of(call_) | at_.hearers;
      return take(steps::kGainBlock, kFirstParam);
    }
    if (is(verb_row("apply")) || is(verb_row("remove"))) {
      return pick_for_status();
    }
    if (action_.verb->assigns) {
      return pick_for_variable();
    }
    if (is(verb_row("draw"))) {
      const Action& reshuffle = *program_.built_ins.reshuffle;
      at_.listeners |= program_.draw_card_rules | reshuffle.heard_before | reshuffle.heard_after;
      return program_.zones[program_.built_ins.hand].capacity >= 0 &&
             take(steps::kDraw, kFirstParam);
    }
    if (is_plain_move(program_, call_)) {
      at_.listeners = interrupters_of(call_) | hearers_of(call_, action_.modifiers) |
                      aura_listeners(program_, kRelicPlaces);
      return take(steps::kMoveCard, kFirstParam);
    }
    // What a move does may bring in a rule that hears of the `act` afterwards.
    return (is(verb_row("act")) && action_.heard_after == 0 && take_constant(steps::kAct)) ||
           (is(verb_row("plan")) && call_.prototype[kFirstParam] == 0 &&
            take_constant(steps::kPlan)) ||
           (is(verb_row("next_turn")) && take_constant(steps::kNextTurn)) ||
           (is(verb_row("shuffle")) && take_constant(steps::kShuffle));
  }

  bool pick_for_status() {
    static_assert(slot_of("apply.stacks") == slot_of("remove.stacks"));
    const Status& status = program_.statuses[call_.prototype[kFirstParam]];
    const bool applies = is(verb_row("apply"));
    at_.status = &status;
    at_.listeners = interrupters_of(call_) | hearers_of(call_, action_.modifiers) |
                    aura_listeners(program_, footprint_of_slot(status.slot));
    return status.instance_card == 0 &&
           take(applies ? steps::kApply : steps::kRemove, slot_of("apply.stacks"));
  }

  bool pick_for_variable() {
    const Value index = call_.prototype[kFirstParam];
    const Variable& variable = program_.variables[index];
    const bool adds = is(verb_row("change"));
    at_.variable = &variable;
    if (variable.on == On::unit && index != kHp && index != kMaxHp) {
      return take(adds ? steps::kChangeOnUnit : steps::kSetOnUnit, slot_of("set.value"));
    }
    return variable.on == On::battle && adds && take(steps::kChangeOnBattle, slot_of("set.value"));
  }

  const Program& program_;
  const Call& call_;
  const Action& action_;
  Instruction& at_;
};

}  // namespace

bool is_plain_move(const Program& program, const Call& call) {
  const Event& given = call.prototype;
  const auto is_card = [](const Call::Argument& argument) { return argument.slot == kFirstParam; };
  return call.action().verb == verb_row("move_card") && call.to == nullptr &&
         call.aims_at_nobody() && std::ranges::all_of(call.arguments, is_card) &&
         given[slot_of("move_card.zone")] != 0 &&
         program.zones[given[slot_of("move_card.zone")]].limit == nullptr &&
         (given[slot_of("move_card.depth")] | given[slot_of("move_card.shuffled")]) == 0;
}

std::optional<Value> known_value(const Call& call, const Expr& argument, Slot target) {
  const bool has_target = (call.skips_fallen & kNobody) != 0 && !call.aims_at_nobody();
  return argument.operation == Opcode::value_if_any && argument.local == target && has_target
             ? std::optional{argument.value}
             : std::nullopt;
}

bool pick_verb_steps(const Program& program, const Call& call, Instruction& instruction) {
  return VerbStepPicker{program, call, instruction}.pick();
}

bool pick_move_steps(const Program& program, const Call& call, Instruction& instruction) {
  if (!is_plain_move(program, call)) {
    return false;
  }
  const Expr& cards = *call.cards;
  instruction.span = call.prototype[slot_of("move_card.zone")];
  instruction.listeners = call.action().heard_before | call.action().heard_after;
  instruction.steps = steps::kMoveCards;
  const bool is_zone = cards.operation == Opcode::zone_cards &&
                       cards.first->operation == Opcode::local && cards.value != instruction.span &&
                       !program.zones[cards.value].secret;
  if (is_zone) {
    instruction.steps = steps::kMoveZone;
    instruction.target = cards.first->local;
    instruction.value = cards.value;
  }
  if (!is_zone || ((bit(cards.value) | bit(instruction.span)) & relic_zones(program)) != 0) {
    instruction.listeners |= aura_listeners(program, kRelicPlaces);
  }
  return true;
}

bool pick_reset_steps(const Program& program, const Call& call, Instruction& instruction) {
  const Action& action = call.action();
  const Block& effects = action.body.effects;
  if (action.run != run_pack_action || !action.slots.empty() || action.phase ||
      call.skips_fallen != kEveryone || (call.to != nullptr && !is_whole_row(call.to)) ||
      effects.size() != 1 || effects[0].form != Effect::Form::branch ||
      effects[0].body.size() != 1 || !effects[0].otherwise.empty() ||
      effects[0].body[0].form != Effect::Form::plain_call) {
    return false;
  }
  const Expr& test = *effects[0].subject;
  const Call& set = effects[0].body[0].call;
  if (set.action().verb != verb_row("set") || set.prototype[kFirstParam] < kBlock ||
      !set.arguments.empty() || set.to != nullptr || set.aims_at_nobody() ||
      set.target_slot != kTarget) {
    return false;
  }
  const Variable& variable = program.variables[set.prototype[kFirstParam]];
  instruction.steps = call.to != nullptr ? steps::kResetRow : steps::kReset;
  instruction.listeners = action.heard_before | action.heard_after | interrupters_of(set) |
                          hearers_of(set, set.action().modifiers) |
                          hearers_of(set, set.action().after);
  instruction.target = call.target_slot;
  instruction.action = &action;
  instruction.variable = &variable;
  instruction.slot = variable.slot;
  instruction.value = set.prototype[slot_of("set.value")];
  return test.operation == Opcode::local_unit_slot && test.local == kTarget &&
         test.value == variable.slot;
}

}  // namespace cardtree::compiler
