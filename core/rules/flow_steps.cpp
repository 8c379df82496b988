#include <cstring>

#include "core/rules/adjustments.hpp"
#include "core/rules/calls.hpp"
#include "core/rules/fast_paths.hpp"
#include "core/rules/steps.hpp"

namespace cardtree::rules {
namespace {

const Instruction* do_any_effect(const Instruction& at, Frame& frame) {
  return !must_stop(frame) && run_plainly(*at.effect, frame) ? at.next : at.exit;
}

const Instruction* report_stop(const Instruction& /*at*/, Frame& frame) {
  frame.was_stopped = true;
  return nullptr;
}

const Instruction* stop_effects(const Instruction& at, Frame& /*frame*/) { return at.exit; }

const Instruction* branch(const Instruction& at, Frame& frame) {
  if (must_stop(frame)) {
    return at.exit;
  }
  return evaluate(*at.expr, frame) != 0 ? at.next : at.other;
}

const Instruction* branch_on(const Instruction& at, Value value) {
  const bool is_within = static_cast<Mask>(value - at.value) <= static_cast<Mask>(at.span);
  return is_within ? at.next : at.other;
}

const Instruction* branch_on_unit(const Instruction& at, Frame& frame) {
  const State& state = frame.interpreter->state;
  return must_stop(frame) ? at.exit : branch_on(at, state.unit(frame.unit(at.target), at.slot));
}

const Instruction* branch_on_turn(const Instruction& at, Frame& frame) {
  return must_stop(frame) ? at.exit : branch_on(at, frame.interpreter->state.turn);
}

const Instruction* let(const Instruction& at, Frame& frame) {
  if (must_stop(frame)) {
    return at.exit;
  }
  frame[at.slot] = evaluate(*at.expr, frame);
  return at.next;
}

const Instruction* copy_slot(const Instruction& at, Frame& frame) {
  frame[at.slot] = frame[at.target];
  return at.next;
}

const Instruction* zero_locals(const Instruction& at, Frame& frame) {
  clear_locals(at.slot, frame);
  return at.next;
}

// Loops. A `repeat` keeps its round and its count in two spare slots; a `for` keeps the rest of its
// list in one.

const Instruction* next_round(const Instruction& at, Frame& frame) {
  if (frame[at.spare] >= frame[at.spare + 1]) {
    return at.other;
  }
  frame.interpreter->spend_steps(1, at.effect->site->where());
  frame[at.slot] = frame[at.spare]++;
  return at.next;
}

const Instruction* begin_repeat(const Instruction& at, Frame& frame) {
  if (must_stop(frame)) {
    return at.exit;
  }
  frame[at.spare + 1] = at.expr != nullptr ? rounds_of(*at.effect, frame) : at.value;
  frame[at.spare] = 0;
  return next_round(at, frame);
}

const Instruction* next_item(const Instruction& at, Frame& frame) {
  if (frame[at.spare] == 0) {
    return at.other;
  }
  const List rest = List::unpack(frame[at.spare]);
  frame[at.slot] = frame.interpreter->item(rest, 0);
  frame[at.spare] = List{rest.start + 1, rest.count - 1}.pack();
  return at.next;
}

const Instruction* begin_list(const Instruction& at, Frame& frame) {
  if (must_stop(frame)) {
    return at.exit;
  }
  frame[at.spare] = evaluate(*at.expr, frame);
  frame.interpreter->spend_steps(List::unpack(frame[at.spare]).count, at.effect->site->where());
  return next_item(at, frame);
}

[[gnu::noinline]] const Instruction* begin_units(const Instruction& at, Frame& frame, Mask units) {
  frame[at.spare] = list_in_order(*frame.interpreter, units).pack();
  return next_item(at, frame);
}

const Instruction* begin_row(const Instruction& at, Frame& frame) {
  if (must_stop(frame)) {
    return at.exit;
  }
  pay_for_row(at, *frame.interpreter);
  const Mask units = members_of(at.row, frame);
  if (!is_single(units)) {
    return begin_units(at, frame, units);
  }
  frame[at.slot] = first_unit(units);
  frame[at.spare] = 0;
  return at.next;
}

const Instruction* pick_lone_unit(const Instruction& at, Frame& frame) {
  const Mask units = members_of(at.row, frame);
  if (must_stop(frame) || !is_single(units)) {
    return at.other;
  }
  pay_for_row(at, *frame.interpreter);
  frame[at.spare] = first_unit(units);
  return at.next;
}

// A pack's action that is written out in its caller. The slots that it fills are put by in the
// spare ones; a phase keeps its place in the queue of deferred work there too.

template <bool IsAny>
constexpr Slot kSlotsPutBy = IsAny ? kFirstParam + 1 : kTarget + 1;
static_assert(kSlotsPutBy<false> == steps::kSparesToEnter &&
              kSlotsPutBy<true> + 1 == steps::kSparesToEnterAny);

[[gnu::noinline]] const Instruction* enter_the_long_way(const Instruction& at, Frame& frame,
                                                        Unit target) {
  call_at(at.effect->call, frame, target);
  return at.other;
}

/// What an action that is entered may have: nothing; a target; that and a queue; or a parameter
/// too.
enum class Entry : std::uint8_t { bare, aimed, phase, any };

template <Mode InMode, Entry Has>
const Instruction* enter_inline(const Instruction& at, Frame& frame) {
  constexpr bool kIsAny = Has >= Entry::phase;
  if (must_stop(frame)) {
    return at.exit;
  }
  Interpreter& interpreter = *frame.interpreter;
  const Call& call = at.effect->call;
  const Unit target = Has == Entry::bare ? kNoUnit : as_unit(frame[at.target] & call.target_mask);
  if (Has != Entry::bare && !can_reach(call, interpreter.state, target)) {
    return at.other;
  }
  if (((at.listeners & interpreter.state.present) | interpreter.unsettled) != 0 ||
      interpreter.depth >= interpreter.checked_depth) [[unlikely]] {
    return enter_the_long_way(at, frame, target);
  }
  const Value given =
      Has == Entry::any && at.expr != nullptr ? evaluate(*at.expr, frame) : at.value;
  if (Has == Entry::any && given == 0 && !call.needed.empty()) {
    return at.other;
  }
  interpreter.spend_action(call.site);
  std::memcpy(&frame[at.spare], &frame[kSource], kSlotsPutBy<kIsAny> * sizeof(Value));
  if (Has != Entry::bare && frame[kSource] == kNoUnit && at.action->self_sourced) {
    frame[kSource] = target;
  }
  frame[kTarget] = target;
  if constexpr (kIsAny) {
    frame[kFirstParam] = given;
    frame[at.spare + kSlotsPutBy<true>] = interpreter.deferred.count();
  }
  if constexpr (InMode == Mode::recorded) {
    if (Has == Entry::any && at.action->param_count > 0) {
      Event event = call.prototype;
      aim(event, frame.source(), target);
      event[kFirstParam] = given;
      interpreter.recorder->open(event);
    } else {
      interpreter.recorder->open(*at.action, call.site, frame.source(), target);
    }
  }
  interpreter.running[static_cast<std::size_t>(interpreter.depth++)] = &at.action->definition->body;
  return at.next;
}

template <Mode InMode, bool IsAny>
const Instruction* leave_inline(const Instruction& at, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  --interpreter.depth;
  std::memcpy(&frame[kSource], &frame[at.spare], kSlotsPutBy<IsAny> * sizeof(Value));
  if (IsAny && !interpreter.deferred.empty() && at.action->phase) {
    const Value queue = frame[at.spare + kSlotsPutBy<true>];
    drain_deferred(interpreter, queue, queue);
  }
  if constexpr (InMode == Mode::recorded) {
    interpreter.recorder->close();
  }
  return at.next;
}

const Instruction* call_on_row(const Instruction& at, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  if (must_stop(frame) || !is_quiet(interpreter, at.listeners)) {
    return do_any_effect(at, frame);
  }
  pay_for_row(at, interpreter);
  const List units = list_in_order(interpreter, members_of(at.row, frame));
  begin_batch(interpreter);
  for (Value place = 0; place < units.count; ++place) {
    if (const Unit unit = as_unit(interpreter.item(units, place));
        interpreter.state.standing(unit)) {
      run_unheard<Mode::unrecorded>(
          interpreter, *at.action, at.effect->site, frame.stops_with,
          {source_for(*at.action, frame.source(), unit), unit, frame.via()});
    }
  }
  end_batch(interpreter);
  return at.next;
}

/// The units for which a phase may set a rule off: all, unless each rule hears only its owner's.
[[gnu::always_inline]] inline Mask phase_listeners(const State& state, const Hook& hook, Card via) {
  Mask units = 0;
  for (const Rule& rule : hook.rules) {
    if (rule.filter.owner != Rule::Owner::is_target) {
      return kEveryone;
    }
    if (rule.held_by != Rule::HeldBy::card) {
      units |= state.holders[rule.rule_set.index];
      continue;
    }
    for (const Card card : state.piles[rule.rule_set.index]) {
      const CardPlace place = state.cards[card];
      units |= has_bit(rule.zones, place.zone) || card == via ? bit(place.owner) : 0;
    }
  }
  return units;
}

/// A signal has no verb, so if only `after` triggers hear it, they are all that there is to do.
template <Mode InMode>
[[gnu::noinline]] const Instruction* send_signal(const Instruction& at, Frame& frame, Mask aimed,
                                                 Mask hearers) {
  Interpreter& interpreter = *frame.interpreter;
  const Value queue = interpreter.deferred.count();
  Event event = at.effect->call.prototype;
  event[kVia] = frame.via();
  if constexpr (InMode == Mode::recorded) {
    is_single(aimed)
        ? static_cast<void>(interpreter.recorder->open(
              *at.action, at.effect->site,
              source_for(*at.action, frame.source(), first_unit(aimed)), first_unit(aimed)))
        : interpreter.recorder->open_for_each(at.effect->call, frame.source(),
                                              list_in_order(interpreter, aimed));
    event.node = interpreter.recorder->current();
  }
  if (is_single(hearers)) {
    aim(event, frame.source(), first_unit(hearers));
    fire(interpreter, at.action->after, event);
  } else {
    fire_for_each(interpreter, event, frame.source(), list_in_order(interpreter, hearers));
  }
  if (!interpreter.deferred.empty()) {
    drain_deferred(interpreter, queue, queue);
  }
  if constexpr (InMode == Mode::recorded) {
    interpreter.recorder->close_for(*at.action);
  }
  return at.next;
}

template <Mode InMode, bool ToRow>
const Instruction* signal_phase(const Instruction& at, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const State& state = interpreter.state;
  if (must_stop(frame)) {
    return at.exit;
  }
  if ((at.listeners & state.present) == 0) {
    return at.next;
  }
  if (!is_quiet(interpreter, at.action->heard_before)) {
    return do_any_effect(at, frame);
  }
  if constexpr (ToRow) {
    pay_for_row(at, interpreter);
  }
  const Mask aimed = ToRow ? members_of(at.row, frame) : bit(frame[at.target]) & ~state.fallen;
  const Mask hearers = aimed & phase_listeners(state, at.action->after, frame.via());
  return hearers == 0 ? at.next : send_signal<InMode>(at, frame, aimed, hearers);
}

constexpr Mode kOff = Mode::unrecorded;
constexpr Mode kOn = Mode::recorded;

}  // namespace

const Steps steps::kAnyEffect{do_any_effect, do_any_effect};
const Steps steps::kReportStop{report_stop, report_stop};
const Steps steps::kStop{stop_effects, stop_effects};
const Steps steps::kBranch{branch, branch};
const Steps steps::kBranchOnUnit{branch_on_unit, branch_on_unit};
const Steps steps::kBranchOnTurn{branch_on_turn, branch_on_turn};
const Steps steps::kLet{let, let};
const Steps steps::kCopySlot{copy_slot, copy_slot};
const Steps steps::kClearLocals{zero_locals, zero_locals};
const Steps steps::kBeginRepeat{begin_repeat, begin_repeat};
const Steps steps::kBeginList{begin_list, begin_list};
const Steps steps::kBeginRow{begin_row, begin_row};
const Steps steps::kNextRound{next_round, next_round};
const Steps steps::kNextItem{next_item, next_item};
const Steps steps::kPickLoneUnit{pick_lone_unit, pick_lone_unit};
const Steps steps::kEnterBare{enter_inline<kOff, Entry::bare>, enter_inline<kOn, Entry::bare>};
const Steps steps::kEnter{enter_inline<kOff, Entry::aimed>, enter_inline<kOn, Entry::aimed>};
const Steps steps::kEnterPhase{enter_inline<kOff, Entry::phase>, enter_inline<kOn, Entry::phase>};
const Steps steps::kEnterAny{enter_inline<kOff, Entry::any>, enter_inline<kOn, Entry::any>};
const Steps steps::kLeave{leave_inline<kOff, false>, leave_inline<kOn, false>};
const Steps steps::kLeaveAny{leave_inline<kOff, true>, leave_inline<kOn, true>};
// The events of a batch share one node, which only the full path writes.
const Steps steps::kCallOnRow{call_on_row, do_any_effect};
const Steps steps::kSignal{signal_phase<kOff, false>, signal_phase<kOn, false>};
const Steps steps::kSignalRow{signal_phase<kOff, true>, signal_phase<kOn, true>};

}  // namespace cardtree::rules
