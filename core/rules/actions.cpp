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
bool needs_admission(const Interpreter& interpreter, Mask gate, const Frame& caller) {
  return (gate & interpreter.state.present) != 0 || caller.pace == kWatched;
}

/// The whole of `perform`, whose own body is this less the recording and the phases.
[[gnu::noinline]] bool perform_in_full(Interpreter& interpreter, Event& event, const Frame& caller,
                                       Mask gate) {
  const Action& action = *event.action;
  Recorder* recorder = interpreter.recorder;
  const Value queue = interpreter.deferred.count();
  if (needs_admission(interpreter, gate, caller)) {
    const Recorder::Mark mark = recorder != nullptr ? recorder->mark() : Recorder::Mark{};
    const bool admitted = admit(interpreter, event, caller.frozen);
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
  land(interpreter, event, caller);
  if (action.phase) {
    drain_deferred(interpreter, queue, queue);
  }
  if (recorder != nullptr) {
    recorder->note_results(event);
    close_node(*recorder, action);
  }
  return true;
}

[[gnu::always_inline]] inline bool perform_gated(Interpreter& interpreter, Event& event,
                                                 const Frame& caller, Mask gate) {
  if (caller.pace == kRecorded) {
    return perform_recorded(interpreter, event, caller, gate);
  }
  interpreter.spend_action(event);
  if (caller.pace == kWatched || event.action->phase) {
    return perform_in_full(interpreter, event, caller, gate);
  }
  if ((gate & interpreter.state.present) != 0 && !admit_unwatched(interpreter, event)) {
    return false;
  }
  land(interpreter, event, caller);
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

Value joined_lists(Interpreter& interpreter, Value left, Value right, const Location& where) {
  const List first = List::unpack(left);
  const List second = List::unpack(right);
  const List both = interpreter.allocate(first.count + second.count, where);
  for (Value place = 0; place < both.count; ++place) {
    interpreter.item(both, place) = place < first.count
                                        ? interpreter.item(first, place)
                                        : interpreter.item(second, place - first.count);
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
      local = joined_lists(*frame.interpreter, local, event[slot], place_of(event));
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
      : call_(call),
        frame_(frame),
        caller_(caller),
        interpreter_(*frame.interpreter),
        event_(event) {}

  void run(List targets, List cards) {
    const Action& action = *event_.action;
    const Program& program = *interpreter_.program;
    if (&action == program.built_ins.play_card || &action == program.built_ins.cast) {
      for_each_event(targets, cards, [&](Event event) {
        if (perform_gated(interpreter_, event, caller_, call_.gate) && call_.bound != 0) {
          bind_results(call_, event, frame_);
        }
      });
      return;
    }
    const Value queue = interpreter_.deferred.count();
    bool has_node = false;
    if (interpreter_.recorder != nullptr || needs_admission(interpreter_, call_.gate, caller_)) {
      has_node = admit_then_land(targets, cards);
    } else {
      begin_batch(interpreter_);
      for_each_event(targets, cards, [&](Event event) {
        interpreter_.spend_action(event);
        land_one(event);
      });
    }
    end_batch(interpreter_);
    if (action.phase) {
      drain_deferred(interpreter_, queue, queue);
    }
    if (has_node) {
      close_node(*interpreter_.recorder, action);
    }
  }

 private:
  template <typename Visit>
  void for_each_event(List targets, List cards, Visit visit) {
    const Unit source = event_[kSource];
    const Mask fallen = interpreter_.state.fallen & call_.barred;
    for (Value place = 0; place < targets.count; ++place) {
      const Unit target = interpreter_.item(targets, place);
      if (has_bit(fallen, target)) {
        continue;
      }
      aim(event_, call_, interpreter_.state, source, target);
      if (call_.cards == nullptr) {
        visit(event_);
      }
      for (Value card = 0; card < cards.count; ++card) {
        event_[kFirstParam] = interpreter_.item(cards, card);
        visit(event_);
      }
    }
  }

  /// Leaves the batch open, and returns whether a node is open too.
  bool admit_then_land(List targets, List cards) {
    Recorder* recorder = interpreter_.recorder;
    const Recorder::Mark mark = recorder != nullptr ? recorder->mark() : Recorder::Mark{};
    const Value first = interpreter_.staged.count();
    for_each_event(targets, cards, [&](Event event) {
      interpreter_.spend_action(event);
      if (!needs_admission(interpreter_, call_.gate, caller_) ||
          admit(interpreter_, event, caller_.frozen)) {
        interpreter_.staged.push_back(event);
      }
    });
    const Value end = interpreter_.staged.count();
    const bool has_node = recorder != nullptr && end > first;
    for (Value place = first; has_node && place < end; ++place) {
      place == first ? recorder->open(interpreter_.staged[place])
                     : recorder->add(interpreter_.staged[place]);
    }
    if (recorder != nullptr) {
      recorder->resolve_awaited(mark, has_node ? recorder->current() : kNoNode);
    }
    begin_batch(interpreter_);
    for (Value place = first; place < end; ++place) {
      Event event = interpreter_.staged[place];
      land_one(event);
      if (has_node) {
        recorder->note_results(event);
      }
    }
    interpreter_.staged.truncate(first);
    return has_node;
  }

  void land_one(Event& event) {
    if (has_bit(interpreter_.state.fallen & call_.barred, event[kTarget])) {
      return;
    }
    event.action->verb(interpreter_, event, caller_);
    if (event.action->aftermath != 0) {
      follow_up(interpreter_, event);
    }
    if (call_.bound != 0) {
      bind_results(call_, event, frame_);
    }
  }

  const Call& call_;
  Frame& frame_;
  const Frame& caller_;
  Interpreter& interpreter_;
  Event event_;
};

void call_as(const Call& call, Frame& frame, const Frame& caller, Unit source) {
  Interpreter& interpreter = *frame.interpreter;
  const bool to_many = call.to != nullptr && call.to->type.is_list;
  const Unit usual = call.aims_at_source ? source : frame[call.target_slot] & call.target_mask;
  const Value to = call.to != nullptr ? evaluate(*call.to, frame) : usual;
  const List cards = List::unpack(call.cards != nullptr ? evaluate(*call.cards, frame) : 0);
  List targets = to_many ? List::unpack(to) : List{0, 1};
  const bool is_void = targets.count == 0 || (call.cards != nullptr && cards.count == 0) ||
                       (!to_many && has_bit(interpreter.state.fallen & call.barred, to));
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
      ++interpreter.steps_left;
      targets = interpreter.allocate(1, call.site->where());
      interpreter.item(targets, 0) = static_cast<std::int32_t>(to);
    }
    event[kSource] = source;
    Spread{call, frame, caller, event}.run(targets, cards);
    return;
  }
  if (call.cards != nullptr) {
    event[kFirstParam] = interpreter.item(cards, 0);
  }
  if (aim(event, call, interpreter.state, source, to_many ? interpreter.item(targets, 0) : to) &&
      perform_gated(interpreter, event, caller, call.gate) && call.bound != 0) {
    bind_results(call, event, frame);
  }
}

}  // namespace

[[gnu::noinline]] void follow_up(Interpreter& interpreter, const Event& event) {
  const Action& action = *event.action;
  if (action.aftermath != 0) {
    remember(interpreter, event);
    if (interpreter.holding > 0 || (interpreter.unsettled & kHasHeld) != 0) {
      hold(interpreter, event);
    } else if (interpreter.unsettled == 0) {
      react(interpreter, event);
      return;
    } else {
      settle(interpreter, &event);
      return;
    }
  }
  if (interpreter.holding == 0 && interpreter.unsettled != 0) {
    settle(interpreter, nullptr);
  }
}

bool perform_recorded(Interpreter& interpreter, Event& event, const Frame& caller, Mask gate) {
  interpreter.spend_action(event);
  if (event.action->phase ||
      ((gate & interpreter.state.present) != 0 && !admit_simply(interpreter, event))) {
    return perform_in_full(interpreter, event, caller, gate);
  }
  interpreter.recorder->open(event);
  land(interpreter, event, caller);
  interpreter.recorder->note_results(event);
  interpreter.recorder->close();
  return true;
}

bool perform(Interpreter& interpreter, Event& event, const Frame& caller) {
  return perform_gated(interpreter, event, caller, event.action->gate);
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
  Interpreter& interpreter = *frame.interpreter;
  const Unit target =
      call.to != nullptr ? evaluate(*call.to, frame) : frame[call.target_slot] & call.target_mask;
  if (has_bit(interpreter.state.fallen & call.barred, target)) {
    return;
  }
  Event event = event_of(call, frame);
  aim(event, call, interpreter.state, frame[kSource], target);
  if (call.needed.empty() || !lacks_argument(call, event)) {
    perform_gated(interpreter, event, frame, call.gate);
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
    frame.interpreter->prepare(caller, frame.needs | bit(source));
    caller.frozen = frame.frozen;
    caller.pace = frame.pace;
    call_as(call, frame, caller, source);
  } else if (call.bound != 0) {
    std::fill_n(&frame[call.bound], call.prototype.action->slots.size(), 0);
  }
}

void begin_batch(Interpreter& interpreter) { ++interpreter.holding; }

void end_batch(Interpreter& interpreter) {
  if (--interpreter.holding == 0 && interpreter.unsettled != 0) {
    settle(interpreter, nullptr);
  }
}

void enter_action(Frame& frame, const Event& event, const Frame& caller) {
  caller.interpreter->prepare(frame, caller.needs);
  frame.frozen = caller.frozen;
  frame.pace = caller.pace;
  std::memcpy(frame.slots.data(), event.slots.data(), sizeof event.slots);
}

void run_pack_action(Interpreter& interpreter, Event& event, const Frame& caller) {
  const Action& action = *event.action;
  const Nesting nesting{interpreter, &action.definition->body};
  Frame frame;
  enter_action(frame, event, caller);
  run(action.body, frame);
  Slot slot = action.params_end();
  for (const Expr* result : action.outputs) {
    event[slot++] = evaluate(*result, frame);
  }
}

}  // namespace cardtree::rules
