#include "core/rules/fast_paths.hpp"

#include "core/rules/calls.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/listeners.hpp"

namespace cardtree::rules {
namespace {

/// The standing units of a whole row.
[[gnu::always_inline]] inline Mask row_members(const Expr& units, const Frame& frame) {
  const State& state = frame.interpreter->state;
  if (units.first == nullptr) {
    return (state.rows[0].members | state.rows[1].members) & ~state.fallen;
  }
  const Unit viewer =
      units.first->operation == Opcode::local ? frame.unit(units.first->local) : kNoUnit;
  const bool is_enemy_row = state.is_enemy(viewer) == (units.operation == Opcode::allies);
  return state.rows[is_enemy_row ? 1 : 0].members & ~state.fallen;
}

/// Spends the steps that the full path spends on listing the row.
void pay_for_row(const Expr& units, Interpreter& interpreter) {
  interpreter.spend_steps(interpreter.state.unit_count, units.where);
}

/// Visits the units in row order until `visit` returns false.
template <typename Visit>
[[gnu::always_inline]] inline bool for_each_member(const State& state, Mask units, Visit visit) {
  if (is_single(units)) {
    return visit(first_unit(units));
  }
  // Listed first, since a visit may summon.
  std::array<Unit, kMaxUnits + 1> order;
  Unit* end = order.data();
  for (const Row& row : state.rows) {
    for (const Unit unit : (row.members & units) != 0 ? row.all() : row.all().first(0)) {
      *end = unit;
      end += has_bit(units, unit) ? 1 : 0;
    }
  }
  for (const Unit* unit = order.data(); unit != end; ++unit) {
    if (!visit(*unit)) {
      return false;
    }
  }
  return true;
}

template <Mode InMode>
bool for_each_in_row(const Effect& effect, Frame& frame) {
  pay_for_row(*effect.subject, *frame.interpreter);
  return for_each_member(frame.interpreter->state, row_members(*effect.subject, frame),
                         [&](Unit unit) {
                           frame[effect.local] = unit;
                           return run_steps(effect.body, frame, InMode);
                         });
}

/// A call with one target, which is in a slot of the frame, to an action that is no phase.
template <Mode InMode, bool HasArguments>
bool call_directly(const Effect& effect, Frame& frame) {
  const Call& call = effect.call;
  Interpreter& interpreter = *frame.interpreter;
  const Unit target = default_target(call, frame);
  if (!can_reach(call, interpreter.state, target)) {
    return true;
  }
  Event event = call.prototype;
  aim(event, frame.source(), target);
  event[kVia] = frame[kVia];
  if constexpr (HasArguments) {
    for (const Call::Argument& argument : call.arguments) {
      event[argument.slot] = evaluate(*argument.value, frame);
    }
  }
  perform_in<InMode, false>(interpreter, event, frame, call.heard_before);
  return true;
}

template <Mode InMode>
[[gnu::always_inline]] inline void call_unheard_at(const Call& call, Frame& frame, Unit target) {
  const Action& action = call.action();
  run_unheard<InMode>(*frame.interpreter, action, call.site, frame.stops_with,
                      {source_for(action, frame.source(), target), target, frame.via()});
}

/// A call to a pack's action that has no parameters, and that no rule hears.
template <Mode InMode>
bool call_unheard(const Effect& effect, Frame& frame) {
  const Unit target = default_target(effect.call, frame);
  if (can_reach(effect.call, *frame.state, target)) {
    call_unheard_at<InMode>(effect.call, frame, target);
  }
  return true;
}

/// The same for a whole row.
template <Mode InMode>
bool call_unheard_on_row(const Effect& effect, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const Mask units = row_members(*effect.call.to, frame);
  if (InMode == Mode::recorded && !is_single(units)) {
    call_action(effect.call, frame);
    return true;
  }
  pay_for_row(*effect.call.to, interpreter);
  if (is_single(units)) {
    call_unheard_at<InMode>(effect.call, frame, first_unit(units));
    return true;
  }
  begin_batch(interpreter);
  for_each_member(interpreter.state, units, [&](Unit unit) {
    if (interpreter.state.standing(unit)) {
      call_unheard_at<InMode>(effect.call, frame, unit);
    }
    return true;
  });
  end_batch(interpreter);
  return true;
}

/// A signal has no verb, so if only `after` triggers hear it, they are all that there is to do.
[[gnu::noinline]] void signal_to(const Call& call, Frame& frame, Mask units) {
  Interpreter& interpreter = *frame.interpreter;
  const Value queue = interpreter.deferred.count();
  Event event = call.prototype;
  event[kVia] = frame.via();
  const bool is_batch = !is_single(units) || interpreter.open_batches > 0;
  for_each_member(interpreter.state, units, [&](Unit unit) {
    aim(event, frame.source(), unit);
    if (is_batch) {
      hold(interpreter, event);
    } else {
      react(interpreter, event);
    }
    return true;
  });
  if (is_batch) {
    begin_batch(interpreter);
    end_batch(interpreter);
  }
  if (queue < interpreter.deferred.count()) {
    drain_deferred(interpreter, queue, queue);
  }
}

/// The units for which a phase may set a rule off: all, unless each rule hears only its owner's.
Mask phase_listeners(const Interpreter& interpreter, const Hook& hook) {
  const State& state = interpreter.state;
  Mask units = interpreter.open_batches > 0 ? kEveryone : 0;
  for (const Rule& rule : hook.rules) {
    if (rule.filter.owner != Rule::Owner::is_target) {
      return kEveryone;
    }
    units |= state.holders[rule.rule_set.index];
  }
  return units;
}

template <Mode InMode, bool ToRow>
bool signal(const Effect& effect, Frame& frame) {
  const Call& call = effect.call;
  Interpreter& interpreter = *frame.interpreter;
  const Hook& after = call.action().after;
  if ((after.presence & interpreter.state.present) == 0) {
    return true;
  }
  const Mask aimed = ToRow ? row_members(*call.to, frame)
                           : bit(frame[call.target_slot]) & ~interpreter.state.fallen;
  const Mask units = aimed & phase_listeners(interpreter, after);
  if (InMode == Mode::recorded && units != 0) {
    call_action(call, frame);
    return true;
  }
  if constexpr (ToRow) {
    pay_for_row(*call.to, interpreter);
  }
  if (units != 0) {
    signal_to(call, frame, units);
  }
  return true;
}

/// Moves the card in a slot of the frame to the top of a zone with no limit.
template <Mode InMode>
bool move_one_card(const Effect& effect, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const Call& call = effect.call;
  if (const Card card = frame.card(call.arguments[0].value->local); card != kNoCard) {
    perform_unheard<InMode>(
        interpreter, effect.site,
        [&](Recorder& recorder) { recorder.open_move(call, frame.source(), {&card, 1}); },
        [&] {
          move_card(interpreter, card, interpreter.state.cards[card].owner,
                    call.prototype[slot_of("move_card.zone")]);
        });
  }
  return true;
}

/// Moves a whole zone of a unit to the top of another with no limit.
template <Mode InMode>
bool move_whole_zone(const Effect& effect, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const State& state = interpreter.state;
  const Call& call = effect.call;
  const Unit owner = as_unit(evaluate(*call.cards->first, frame));
  const Value from = call.cards->value;
  const std::span<const Card> cards = state.piles[state.pile(owner, from)];
  if (!cards.empty()) {
    interpreter.spend_steps(std::ssize(cards), call.cards->where);
    perform_unheard<InMode>(
        interpreter, effect.site,
        [&](Recorder& recorder) { recorder.open_move(call, frame.source(), cards); },
        [&] { pour_zone(interpreter, owner, from, call.prototype[slot_of("move_card.zone")]); },
        std::ssize(cards));
  }
  return true;
}

/// Sets a unit's variable, or its block.
template <Mode InMode>
bool set_on_unit(const Effect& effect, Frame& frame) {
  const Call& call = effect.call;
  Interpreter& interpreter = *frame.interpreter;
  const Unit unit = frame.unit(call.target_slot);
  if (can_reach(call, interpreter.state, unit)) {
    const Variable& variable =
        interpreter.program->variables[call.prototype[slot_of("set.variable")]];
    const Value value = call.arguments.empty() ? call.prototype[slot_of("set.value")]
                                               : evaluate(*call.arguments[0].value, frame);
    perform_unheard<InMode>(
        interpreter, effect.site,
        [&](Recorder& recorder) { recorder.open_set(call, frame.source(), unit, value); },
        [&] { set_unit_variable(interpreter, variable, unit, value); });
  }
  return true;
}

template <Mode InMode>
bool branch(const Effect& effect, Frame& frame) {
  return run_steps(evaluate(*effect.subject, frame) != 0 ? effect.body : effect.otherwise, frame,
                   InMode);
}

// The rest of this file picks among the steps above. Each function gives null if none fits.

template <Mode InMode>
Step fast_path_for_move(const Program& program, const Call& call) {
  const Event& given = call.prototype;
  const Value zone = given[slot_of("move_card.zone")];
  if (call.skips_fallen != 0 || zone == 0 || program.zones[zone].limit != nullptr ||
      (given[slot_of("move_card.depth")] | given[slot_of("move_card.shuffled")]) != 0) {
    return nullptr;
  }
  if (call.cards == nullptr) {
    const bool is_named = call.arguments.size() == 1 && call.arguments[0].slot == kFirstParam &&
                          call.arguments[0].value->operation == Opcode::local;
    return is_named ? move_one_card<InMode> : nullptr;
  }
  const bool is_zone = call.cards->operation == Opcode::zone_cards && call.cards->value != zone &&
                       !program.zones[call.cards->value].secret;
  return is_zone && call.arguments.empty() ? move_whole_zone<InMode> : nullptr;
}

template <Mode InMode>
Step fast_path_for_unheard(const Program& program, const Call& call) {
  const Action& action = call.action();
  if (action.verb == verb_row("move_card")) {
    return fast_path_for_move<InMode>(program, call);
  }
  if (action.verb == verb_row("set") && call.to == nullptr && !call.aims_at_nobody()) {
    const Value variable = call.prototype[kFirstParam];
    return variable != kHp && variable != kMaxHp ? set_on_unit<InMode> : nullptr;
  }
  if (action.run != run_pack_action || !action.slots.empty() || action.is_signal) {
    return nullptr;
  }
  if (call.to == nullptr) {
    return call_unheard<InMode>;
  }
  return is_whole_row(call.to) && !action.phase ? call_unheard_on_row<InMode> : nullptr;
}

template <Mode InMode>
Step fast_path_for_call(const Program& program, const Effect& effect) {
  const Call& call = effect.call;
  const Action& action = call.action();
  if (effect.form == Effect::Form::signal) {
    if (action.heard_before != 0 || action.has_history || call.skips_fallen != kEveryone) {
      return nullptr;
    }
    if (call.to == nullptr) {
      return signal<InMode, false>;
    }
    return is_whole_row(call.to) ? signal<InMode, true> : nullptr;
  }
  const Step unheard = action.is_unheard() && call.heard_before == 0
                           ? fast_path_for_unheard<InMode>(program, call)
                           : nullptr;
  if (unheard != nullptr || effect.form != Effect::Form::plain_call || call.to != nullptr ||
      !call.needed.empty() || action.phase) {
    return unheard;
  }
  return call.arguments.empty() ? call_directly<InMode, false> : call_directly<InMode, true>;
}

template <Mode InMode>
Step quickest_step(const Program& program, const Effect& effect) {
  Step fast_path = nullptr;
  if (effect.form == Effect::Form::branch) {
    fast_path = branch<InMode>;
  } else if (effect.form == Effect::Form::for_each && is_whole_row(effect.subject)) {
    fast_path = for_each_in_row<InMode>;
  } else if (effect.is_call() && effect.call.from == nullptr && effect.call.bound == 0 &&
             !program.has_auras) {
    fast_path = fast_path_for_call<InMode>(program, effect);
  }
  return fast_path != nullptr ? fast_path : step_for(effect.form);
}

}  // namespace

bool is_whole_row(const Expr* units) {
  if (units == nullptr || units->operation == Opcode::all_units) {
    return units != nullptr;
  }
  return (units->operation == Opcode::allies || units->operation == Opcode::enemies) &&
         (units->first->operation == Opcode::local || units->first->operation == Opcode::constant);
}

std::array<Step, 3> steps_for(const Program& program, const Effect& effect) {
  return {quickest_step<Mode::unrecorded>(program, effect),
          quickest_step<Mode::recorded>(program, effect), run_in_full};
}

}  // namespace cardtree::rules
