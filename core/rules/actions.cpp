#include "core/rules/actions.hpp"

#include <cstring>

#include "core/rules/deaths.hpp"
#include "core/rules/effects.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/recorder.hpp"

namespace cardtree::rules {
namespace {

void close_node(Recorder& recorder, const Action& action) {
  if (action.is_signal) {
    recorder.close_unless_empty();
  } else {
    recorder.close();
  }
}

/// Whether an event must pass `admit` even though no rule waits for it.
bool needs_admission(const Machine& machine, Mask gate, const Frame& caller) {
  return (gate & machine.state.present) != 0 || caller.pace == kWatched;
}

/// The whole of `perform`, whose own body is this less the recording and the phases.
[[gnu::noinline]] bool perform_in_full(Machine& machine, Event& event, const Frame& caller,
                                       Mask gate) {
  const Action& action = *event.action;
  Recorder* recorder = machine.recorder;
  const Value queue = machine.deferred.count();
  if (needs_admission(machine, gate, caller)) {
    const Recorder::Mark mark = recorder != nullptr ? recorder->mark() : Recorder::Mark{};
    const bool admitted = admit(machine, event, caller.frozen);
    if (recorder != nullptr) {
      if (admitted) {
        recorder->open(event);
      }
      recorder->resolve_awaited(mark, admitted ? event.node : kNoNode);
    }
    if (!admitted) {
      return false;
    }
  } else if (recorder != nullptr) {
    recorder->open(event);
  }
  land(machine, event, caller);
  if (action.phase) {
    drain_deferred(machine, queue, queue);
  }
  if (recorder != nullptr) {
    recorder->note_results(event);
    close_node(*recorder, action);
  }
  return true;
}

[[gnu::always_inline]] inline bool perform_gated(Machine& machine, Event& event,
                                                 const Frame& caller, Mask gate) {
  if (caller.pace == kRecorded) {
    return perform_recorded(machine, event, caller, gate);
  }
  machine.spend_action(event);
  if (caller.pace == kWatched || event.action->phase) {
    return perform_in_full(machine, event, caller, gate);
  }
  if ((gate & machine.state.present) != 0 && !admit_unwatched(machine, event)) {
    return false;
  }
  land(machine, event, caller);
  return true;
}

/// Points the event at a target. False if the call cannot reach that unit.
bool aim(Event& event, const Call& call, const State& state, Unit source, Unit target) {
  event[kSource] = source == 0 && event.action->self_sourced ? target : source;
  event[kTarget] = target;
  return !has_bit(state.fallen & call.barred, target);
}

bool lacks_argument(const Call& call, const Event& event) {
  return std::ranges::any_of(call.needed, [&](Slot slot) { return event[slot] == 0; });
}

Value joined_lists(Machine& machine, Value left, Value right, const Location& where) {
  const List first = List::unpack(left);
  const List second = List::unpack(right);
  const List both = machine.allocate(first.count + second.count, where);
  for (Value place = 0; place < both.count; ++place) {
    machine.item(both, place) = place < first.count ? machine.item(first, place)
                                                    : machine.item(second, place - first.count);
  }
  return both.pack();
}

/// Adds what one event did to the locals that `as` names.
void bind_results(const Call& call, const Event& event, Frame& frame) {
  const Action& action = *event.action;
  for (Slot slot = kFirstParam; slot < action.slots_end(); ++slot) {
    const Type& type = action.at(slot).type;
    Value& local = frame[call.bound + slot - kFirstParam];
    if (type.is_list && local != 0 && slot >= action.params_end()) {
      local = joined_lists(*frame.machine, local, event[slot], place_of(event));
    } else if (type == Type{Kind::integer}) {
      local = std::clamp(local + event[slot], -kMaxNumber, kMaxNumber);
    } else {
      local = event[slot];
    }
  }
}

/// One call that stands for several events: each of its targets with each of its cards.
class Spread {
 public:
  Spread(const Call& call, Frame& frame, const Frame& caller, const Event& event)
      : call_(call), frame_(frame), caller_(caller), machine_(*frame.machine), event_(event) {}

  void run(List targets, List cards) {
    const Action& action = *event_.action;
    const Program& program = *machine_.program;
    if (&action == program.known.play_card || &action == program.known.cast) {
      for_each_event(targets, cards, [&](Event event) {
        if (perform_gated(machine_, event, caller_, call_.gate) && call_.bound != 0) {
          bind_results(call_, event, frame_);
        }
      });
      return;
    }
    const Value queue = machine_.deferred.count();
    bool has_node = false;
    if (machine_.recorder != nullptr || needs_admission(machine_, call_.gate, caller_)) {
      has_node = admit_then_land(targets, cards);
    } else {
      begin_batch(machine_);
      for_each_event(targets, cards, [&](Event event) {
        machine_.spend_action(event);
        land_one(event);
      });
    }
    end_batch(machine_);
    if (action.phase) {
      drain_deferred(machine_, queue, queue);
    }
    if (has_node) {
      close_node(*machine_.recorder, action);
    }
  }

 private:
  template <typename Visit>
  void for_each_event(List targets, List cards, Visit visit) {
    const Unit source = event_[kSource];
    const Mask fallen = machine_.state.fallen & call_.barred;
    for (Value place = 0; place < targets.count; ++place) {
      const Unit target = machine_.item(targets, place);
      if (has_bit(fallen, target)) {
        continue;
      }
      aim(event_, call_, machine_.state, source, target);
      if (call_.cards == nullptr) {
        visit(event_);
      }
      for (Value card = 0; card < cards.count; ++card) {
        event_[kFirstParam] = machine_.item(cards, card);
        visit(event_);
      }
    }
  }

  /// Leaves the batch open, and returns whether a node is open too.
  bool admit_then_land(List targets, List cards) {
    Recorder* recorder = machine_.recorder;
    const Recorder::Mark mark = recorder != nullptr ? recorder->mark() : Recorder::Mark{};
    const Value first = machine_.staged.count();
    for_each_event(targets, cards, [&](Event event) {
      machine_.spend_action(event);
      if (!needs_admission(machine_, call_.gate, caller_) ||
          admit(machine_, event, caller_.frozen)) {
        machine_.staged.push_back(event);
      }
    });
    const Value end = machine_.staged.count();
    const bool has_node = recorder != nullptr && end > first;
    for (Value place = first; has_node && place < end; ++place) {
      place == first ? recorder->open(machine_.staged[place])
                     : recorder->add(machine_.staged[place]);
    }
    if (recorder != nullptr) {
      recorder->resolve_awaited(mark, has_node ? recorder->current() : kNoNode);
    }
    begin_batch(machine_);
    for (Value place = first; place < end; ++place) {
      Event event = machine_.staged[place];
      land_one(event);
      if (has_node) {
        recorder->note_results(event);
      }
    }
    machine_.staged.truncate(first);
    return has_node;
  }

  void land_one(Event& event) {
    if (has_bit(machine_.state.fallen & call_.barred, event[kTarget])) {
      return;
    }
    event.action->verb(machine_, event, caller_);
    if (event.action->aftermath != 0) {
      follow_up(machine_, event);
    }
    if (call_.bound != 0) {
      bind_results(call_, event, frame_);
    }
  }

  const Call& call_;
  Frame& frame_;
  const Frame& caller_;
  Machine& machine_;
  Event event_;
};

void call_as(const Call& call, Frame& frame, const Frame& caller, Unit source) {
  Machine& machine = *frame.machine;
  const bool to_many = call.to != nullptr && call.to->type.is_list;
  const Unit usual = call.aims_at_source ? source : frame[call.target_slot] & call.target_mask;
  const Value to = call.to != nullptr ? evaluate(*call.to, frame) : usual;
  const List cards = List::unpack(call.cards != nullptr ? evaluate(*call.cards, frame) : 0);
  List targets = to_many ? List::unpack(to) : List{0, 1};
  const bool is_void = targets.count == 0 || (call.cards != nullptr && cards.count == 0) ||
                       (!to_many && has_bit(machine.state.fallen & call.barred, to));
  Event event = is_void ? Event{} : event_of(call, frame);
  if (call.bound != 0) {
    std::fill_n(&frame[call.bound], call.prototype.action->slots.size(), 0);
  }
  if (is_void || lacks_argument(call, event)) {
    return;
  }
  if (targets.count > 1 || cards.count > 1) {
    if (!to_many) {
      // Its one step is given back, so that a list of cards costs the same with a shortcut.
      ++machine.steps_left;
      targets = machine.allocate(1, call.site->where());
      machine.item(targets, 0) = static_cast<std::int32_t>(to);
    }
    event[kSource] = source;
    Spread{call, frame, caller, event}.run(targets, cards);
    return;
  }
  if (call.cards != nullptr) {
    event[kFirstParam] = machine.item(cards, 0);
  }
  if (aim(event, call, machine.state, source, to_many ? machine.item(targets, 0) : to) &&
      perform_gated(machine, event, caller, call.gate) && call.bound != 0) {
    bind_results(call, event, frame);
  }
}

}  // namespace

[[gnu::noinline]] void follow_up(Machine& machine, const Event& event) {
  const Action& action = *event.action;
  if (action.aftermath != 0) {
    remember(machine, event);
    if (machine.holding > 0 || (machine.unsettled & kHasHeld) != 0) {
      hold(machine, event);
    } else if (machine.unsettled == 0) {
      react(machine, event);
      return;
    } else {
      settle(machine, &event);
      return;
    }
  }
  if (machine.holding == 0 && machine.unsettled != 0) {
    settle(machine, nullptr);
  }
}

bool perform_recorded(Machine& machine, Event& event, const Frame& caller, Mask gate) {
  machine.spend_action(event);
  if (event.action->phase ||
      ((gate & machine.state.present) != 0 && !admit_simply(machine, event))) {
    return perform_in_full(machine, event, caller, gate);
  }
  machine.recorder->open(event);
  land(machine, event, caller);
  machine.recorder->note_results(event);
  machine.recorder->close();
  return true;
}

bool perform(Machine& machine, Event& event, const Frame& caller) {
  return perform_gated(machine, event, caller, event.action->gate);
}

Value evaluate_amount(const Expr& expr, Frame& frame) {
  if (frame.frozen == nullptr || expr.type != Type{Kind::integer}) [[likely]] {
    return evaluate(expr, frame);
  }
  frame.frozen->adopt_newcomers(*frame.state);
  const State* live = std::exchange(frame.state, frame.frozen);
  const Value amount = evaluate(expr, frame);
  frame.state = live;
  return amount;
}

Event event_of(const Call& call, Frame& frame) {
  Event event = call.prototype;
  event[kVia] = frame[kVia];
  for (const Call::Argument& argument : call.arguments) {
    event[argument.slot] = evaluate_amount(*argument.value, frame);
  }
  return event;
}

void call_plainly(const Call& call, Frame& frame) {
  Machine& machine = *frame.machine;
  const Unit target =
      call.to != nullptr ? evaluate(*call.to, frame) : frame[call.target_slot] & call.target_mask;
  if (has_bit(machine.state.fallen & call.barred, target)) {
    return;
  }
  Event event = event_of(call, frame);
  aim(event, call, machine.state, frame[kSource], target);
  if (call.needed.empty() || !lacks_argument(call, event)) {
    perform_gated(machine, event, frame, call.gate);
  }
}

void call_action(const Call& call, Frame& frame) {
  if (call.from == nullptr) {
    call_as(call, frame, frame, frame[kSource]);
    return;
  }
  const Unit source = evaluate(*call.from, frame);
  if (frame.state->standing(source)) {
    Frame caller;
    frame.machine->prepare(caller, frame.needs | bit(source));
    caller.frozen = frame.frozen;
    caller.pace = frame.pace;
    call_as(call, frame, caller, source);
  } else if (call.bound != 0) {
    std::fill_n(&frame[call.bound], call.prototype.action->slots.size(), 0);
  }
}

void begin_batch(Machine& machine) { ++machine.holding; }

void end_batch(Machine& machine) {
  if (--machine.holding == 0 && machine.unsettled != 0) {
    settle(machine, nullptr);
  }
}

void enter_action(Frame& frame, const Event& event, const Frame& caller) {
  caller.machine->prepare(frame, caller.needs);
  frame.frozen = caller.frozen;
  frame.pace = caller.pace;
  std::memcpy(frame.slots.data(), event.slots.data(), sizeof event.slots);
}

void run_pack_action(Machine& machine, Event& event, const Frame& caller) {
  const Action& action = *event.action;
  const Nesting nesting{machine, &action.definition->body};
  Frame frame;
  enter_action(frame, event, caller);
  run(action.body, frame);
  Slot slot = action.params_end();
  for (const Expr* result : action.outputs) {
    event[slot++] = evaluate(*result, frame);
  }
}

}  // namespace cardtree::rules
