#include "core/rules/shortcuts.hpp"

#include "core/rules/actions.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/listeners.hpp"
#include "core/rules/modifiers.hpp"
#include "core/rules/operations.hpp"
#include "core/rules/reactions.hpp"

namespace cardtree::rules {
namespace {

/// The standing units of a whole row, with the steps that listing them would spend.
[[gnu::always_inline]] inline Mask row_members(const Expr& units, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const State& state = interpreter.state;
  interpreter.spend_steps(state.unit_count, units.where);
  if (units.first == nullptr) {
    return (state.rows[0].members | state.rows[1].members) & ~state.fallen;
  }
  const Unit viewer = units.first->operation == op::local ? frame[units.first->local] : 0;
  const bool is_enemy_row = state.is_enemy(viewer) == (units.operation == op::allies);
  return state.rows[is_enemy_row ? 1 : 0].members & ~state.fallen;
}

/// Does a call the long way after all, which lists the row and spends its steps again.
void call_on_row_in_full(const Call& call, Frame& frame) {
  frame.interpreter->steps_left += call.to != nullptr ? frame.state->unit_count : 0;
  call_action(call, frame);
}

/// Visits the units in row order until `visit` returns false.
template <typename Visit>
[[gnu::always_inline]] inline bool for_each_member(const State& state, Mask units, Visit visit) {
  // Taken first, since a visit may summon.
  std::array<std::uint8_t, kMaxUnits> order;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::uint8_t* end = order.data();
  if (is_single(units)) {
    *end++ = static_cast<std::uint8_t>(lowest_bit(units));
  } else {
    for (const Row& row : state.rows) {
      for (const std::uint8_t unit : (row.members & units) != 0 ? row.all() : row.all().first(0)) {
        *end = unit;
        end += has_bit(units, unit) ? 1 : 0;
      }
    }
  }
  for (const std::uint8_t* unit = order.data(); unit != end; ++unit) {
    if (!visit(*unit)) {
      return false;
    }
  }
  return true;
}

template <Pace Speed>
bool for_each_in_row(const Effect& effect, Frame& frame) {
  return for_each_member(frame.interpreter->state, row_members(*effect.subject, frame),
                         [&](Unit unit) {
                           frame[effect.local] = unit;
                           return run_steps(effect.body, frame, Speed);
                         });
}

Unit source_for(const Action& action, const Frame& frame, Unit target) {
  return frame[kSource] == 0 && action.self_sourced ? target : frame[kSource];
}

/// One target, from a slot of the frame, and no argument that must not be none.
template <Pace Speed, bool HasArguments>
bool call_verb(const Effect& effect, Frame& frame) {
  const Call& call = effect.call;
  Interpreter& interpreter = *frame.interpreter;
  const Unit target = frame[call.target_slot] & call.target_mask;
  if (has_bit(interpreter.state.fallen & call.barred, target)) {
    return true;
  }
  Event event = call.prototype;
  const Action& action = *event.action;
  event[kSource] = source_for(action, frame, target);
  event[kTarget] = target;
  event[kVia] = frame[kVia];
  if constexpr (HasArguments) {
    for (const Call::Argument& argument : call.arguments) {
      event[argument.slot] = evaluate(*argument.value, frame);
    }
  }
  if constexpr (Speed == kRecorded) {
    perform_recorded(interpreter, event, frame, call.gate);
  } else {
    interpreter.spend_action(call.site);
    if ((call.gate & interpreter.state.present) == 0 || admit_unwatched(interpreter, event)) {
      land(interpreter, event, frame);
    }
  }
  return true;
}

template <Pace Speed>
[[gnu::always_inline]] inline void call_unheard_at(const Call& call, Frame& frame, Unit target) {
  const Action& action = *call.prototype.action;
  run_unheard<Speed>(*frame.interpreter, action, call.site, frame.needs,
                     {source_for(action, frame, target), target, frame[kVia]});
}

/// A pack's action with no parameters.
template <Pace Speed>
bool call_unheard(const Effect& effect, Frame& frame) {
  const Call& call = effect.call;
  const Unit target = frame[call.target_slot] & call.target_mask;
  if (!has_bit(frame.state->fallen & call.barred, target)) {
    call_unheard_at<Speed>(call, frame, target);
  }
  return true;
}

template <Pace Speed>
bool call_unheard_on_row(const Effect& effect, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const Mask units = row_members(*effect.call.to, frame);
  if (is_single(units)) {
    call_unheard_at<Speed>(effect.call, frame, lowest_bit(units));
  } else if constexpr (Speed == kRecorded) {
    call_on_row_in_full(effect.call, frame);
  } else {
    begin_batch(interpreter);
    for_each_member(interpreter.state, units, [&](Unit unit) {
      if (interpreter.state.standing(unit)) {
        call_unheard_at<Speed>(effect.call, frame, unit);
      }
      return true;
    });
    end_batch(interpreter);
  }
  return true;
}

/// A phase that only `after` triggers hear, for these units.
[[gnu::noinline]] void signal_to(const Call& call, Frame& frame, Mask units) {
  Interpreter& interpreter = *frame.interpreter;
  const Value queue = interpreter.deferred.count();
  Event event = call.prototype;
  event[kVia] = frame[kVia];
  const bool is_batch = !is_single(units) || interpreter.holding > 0;
  for_each_member(interpreter.state, units, [&](Unit unit) {
    event[kSource] = source_for(*event.action, frame, unit);
    event[kTarget] = unit;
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
Mask phase_hearers(const Interpreter& interpreter, const Hook& hook) {
  const State& state = interpreter.state;
  Mask units = interpreter.holding > 0 ? ~Mask{0} : 0;
  for (const Rule& rule : hook.rules) {
    if (rule.owner != Rule::Owner::is_target) {
      return ~Mask{0};
    }
    units |= state.holders[rule.holder];
  }
  return units;
}

template <Pace Speed, bool ToRow>
bool signal(const Effect& effect, Frame& frame) {
  const Call& call = effect.call;
  const Interpreter& interpreter = *frame.interpreter;
  const Hook& after = call.prototype.action->after;
  if ((after.presence & interpreter.state.present) != 0) {
    const Mask aimed = ToRow ? row_members(*call.to, frame)
                             : bit(frame[call.target_slot]) & ~interpreter.state.fallen;
    if (const Mask units = aimed & phase_hearers(interpreter, after); units != 0) {
      Speed == kRecorded ? call_on_row_in_full(call, frame) : signal_to(call, frame, units);
    }
  }
  return true;
}

/// To the top of a zone with no limit.
template <Pace Speed>
bool move_one_card(const Effect& effect, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  if (const Card card = frame[effect.call.arguments[0].value->local]; card != 0) {
    interpreter.spend_action(effect.site);
    if constexpr (Speed == kRecorded) {
      const auto only = static_cast<Piles::Item>(card);
      interpreter.recorder->open_move(effect.call, frame[kSource], {&only, 1});
    }
    move_card(interpreter, card, interpreter.state.cards[card].owner,
              effect.call.prototype[kMoveZone]);
    if constexpr (Speed == kRecorded) {
      interpreter.recorder->close();
    }
  }
  return true;
}

/// A whole zone of a unit, to the top of another with no limit.
template <Pace Speed>
bool move_whole_zone(const Effect& effect, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  State& state = interpreter.state;
  const Expr& cards = *effect.call.cards;
  const Unit owner = evaluate(*cards.first, frame);
  const Value count = state.piles.size(state.pile(owner, cards.value));
  const Value zone = effect.call.prototype[kMoveZone];
  interpreter.spend_steps(count, cards.where);
  interpreter.spend_action(effect.site, count);
  if constexpr (Speed == kRecorded) {
    if (count == 0) {
      return true;
    }
    interpreter.recorder->open_move(effect.call, frame[kSource],
                                    state.piles[state.pile(owner, cards.value)]);
  }
  pour_zone(interpreter, owner, cards.value, zone);
  if constexpr (Speed == kRecorded) {
    interpreter.recorder->close();
  }
  return true;
}

/// A unit's variable, or its block.
template <Pace Speed>
bool store_on_unit(const Effect& effect, Frame& frame) {
  const Call& call = effect.call;
  Interpreter& interpreter = *frame.interpreter;
  const Unit unit = frame[call.target_slot];
  if (!has_bit(interpreter.state.fallen & call.barred, unit)) {
    const Variable& variable = interpreter.program->variables[call.prototype[kFirstParam]];
    const Value value = call.arguments.empty() ? call.prototype[kSetValue]
                                               : evaluate(*call.arguments[0].value, frame);
    interpreter.spend_action(effect.site);
    if constexpr (Speed == kRecorded) {
      interpreter.recorder->open_set(call, frame[kSource], unit, value);
    }
    set_unit_variable(interpreter, variable, unit, value);
    if constexpr (Speed == kRecorded) {
      interpreter.recorder->close();
    }
  }
  return true;
}

template <Pace Speed>
bool branch(const Effect& effect, Frame& frame) {
  return run_steps(evaluate(*effect.subject, frame) != 0 ? effect.body : effect.otherwise, frame,
                   Speed);
}

bool is_engine_action(const Action& action, std::string_view id) {
  return action.verb != run_pack_action && action.definition->full_id == id;
}

/// Null unless it is a move whose only particular is the zone.
template <Pace Speed>
Step shortcut_for_move(const Program& program, const Call& call) {
  const Event& given = call.prototype;
  const Value zone = given[kMoveZone];
  if (call.barred != 0 || zone == 0 || program.zones[zone].limit != nullptr ||
      (given[kMoveDepth] | given[kMoveShuffled]) != 0) {
    return nullptr;
  }
  if (call.cards == nullptr) {
    const bool is_named = call.arguments.size() == 1 && call.arguments[0].slot == kFirstParam &&
                          call.arguments[0].value->operation == op::local;
    return is_named ? move_one_card<Speed> : nullptr;
  }
  const bool is_zone = call.cards->operation == op::zone_cards && call.cards->value != zone &&
                       !program.zones[call.cards->value].secret;
  return is_zone && call.arguments.empty() ? move_whole_zone<Speed> : nullptr;
}

/// Null if there is none.
template <Pace Speed>
Step shortcut_for_unheard(const Program& program, const Call& call) {
  const Action& action = *call.prototype.action;
  if (is_engine_action(action, "std:move_card")) {
    return shortcut_for_move<Speed>(program, call);
  }
  if (is_engine_action(action, "std:set") && call.to == nullptr && call.target_mask != 0) {
    const Value variable = call.prototype[kFirstParam];
    return variable != kHp && variable != kMaxHp ? store_on_unit<Speed> : nullptr;
  }
  if (action.verb != run_pack_action || !action.slots.empty() || action.is_signal) {
    return nullptr;
  }
  if (call.to == nullptr) {
    return call_unheard<Speed>;
  }
  return is_whole_row(call.to) && !action.phase ? call_unheard_on_row<Speed> : nullptr;
}

template <Pace Speed>
Step shortcut_for_call(const Program& program, const Effect& effect) {
  const Call& call = effect.call;
  const Action& action = *call.prototype.action;
  if (effect.form == Effect::Form::signal) {
    if (action.gate != 0 || action.remembered || call.barred != ~Mask{0}) {
      return nullptr;
    }
    if (call.to == nullptr) {
      return signal<Speed, false>;
    }
    return is_whole_row(call.to) ? signal<Speed, true> : nullptr;
  }
  const Step unheard =
      action.is_unheard() && call.gate == 0 ? shortcut_for_unheard<Speed>(program, call) : nullptr;
  if (unheard != nullptr || effect.form != Effect::Form::plain_call || call.to != nullptr ||
      !call.needed.empty() || action.phase) {
    return unheard;
  }
  return call.arguments.empty() ? call_verb<Speed, false> : call_verb<Speed, true>;
}

template <Pace Speed>
Step quickest_step(const Program& program, const Effect& effect) {
  Step shortcut = nullptr;
  if (effect.form == Effect::Form::branch) {
    shortcut = branch<Speed>;
  } else if (effect.form == Effect::Form::for_each && is_whole_row(effect.subject)) {
    shortcut = for_each_in_row<Speed>;
  } else if (effect.form <= Effect::Form::signal && effect.call.from == nullptr &&
             effect.call.bound == 0 && !program.has_auras) {
    shortcut = shortcut_for_call<Speed>(program, effect);
  }
  return shortcut != nullptr ? shortcut : step_for(effect.form);
}

}  // namespace

bool is_whole_row(const Expr* units) {
  if (units == nullptr || units->operation == op::all_units) {
    return units != nullptr;
  }
  return (units->operation == op::allies || units->operation == op::enemies) &&
         (units->first->operation == op::local || units->first->operation == op::constant);
}

std::array<Step, 3> steps_for(const Program& program, const Effect& effect) {
  return {quickest_step<kUnwatched>(program, effect), quickest_step<kRecorded>(program, effect),
          step_for(effect.form)};
}

}  // namespace cardtree::rules
