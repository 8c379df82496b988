#pragma once

#include "core/rules/reactions.hpp"
#include "core/rules/recorder.hpp"

/// How one action resolves. Every action that a rule can hear goes through `perform_in`;
/// batch_calls.cpp takes several events through the same steps side by side.
namespace cardtree::rules {

/// Takes an event through `admit`, and opens its node if it is still on. False if it is not.
bool admit_and_open(Interpreter& interpreter, Event& event, State* frozen);
/// What follows a verb: the history, then `after` triggers, then deaths. In a batch the last two
/// wait for its end.
void follow_up(Interpreter& interpreter, const Event& event);

[[gnu::always_inline]] inline void run_verb(Interpreter& interpreter, Event& event,
                                            const Frame& caller) {
  const Action& action = *event.action;
  // Both before and after, since a verb may perform other actions on its way.
  interpreter.unsettled |= action.fast.unsettles;
  action.run(interpreter, event, caller);
  interpreter.unsettled |= action.fast.unsettles;
}

/// The life cycle of an action. False if it was cancelled. `caller` is the frame of the effect that
/// asked for it, and `heard_before` the rule sets that have a say before its verb.
template <Mode InMode, bool MayBePhase = true>
[[gnu::always_inline]] inline bool perform_in(Interpreter& interpreter, Event& event,
                                              const Frame& caller, Mask heard_before) {
  const Action& action = *event.action;
  const State& state = interpreter.state;
  const bool is_phase = MayBePhase && action.phase;
  const bool has_tree = records<InMode>(interpreter);
  assert(caller.mode == InMode && is_phase == action.phase);

  // 1. It counts against the command's budget.
  if (!is_phase || !action.is_signal) {
    interpreter.spend_action(event);
  }
  const Value queue = is_phase ? interpreter.deferred.count() : 0;

  // 2. Modifiers, replacements and `before` triggers may change or cancel it. Then it gets a node.
  if (InMode == Mode::full ||
      ((heard_before & state.present) != 0 && !admit_simply(interpreter, event))) {
    if (!(has_tree ? admit_and_open(interpreter, event, caller.frozen)
                   : admit(interpreter, event, InMode == Mode::full ? caller.frozen : nullptr))) {
      return false;
    }
  } else if (has_tree) {
    interpreter.recorder->open(event);
  }

  // 3. Its verb changes the state.
  run_verb(interpreter, event, caller);

  // 4. `after` triggers react, and the units that fell die.
  if (((action.heard_after & state.present) | interpreter.unsettled |
       static_cast<Mask>(interpreter.open_batches)) != 0) {
    follow_up(interpreter, event);
  }

  // 5. A phase ends with all that was deferred during it.
  if (is_phase) {
    drain_deferred(interpreter, queue, queue);
  }

  // 6. Its node gets the results, and is closed.
  if (has_tree) {
    interpreter.recorder->note_results(event);
    is_phase ? interpreter.recorder->close_for(action) : interpreter.recorder->close();
  }
  return true;
}

/// `perform_in`, in the caller's mode.
bool perform(Interpreter& interpreter, Event& event, const Frame& caller, Mask heard_before);
inline bool perform(Interpreter& interpreter, Event& event, const Frame& caller) {
  return perform(interpreter, event, caller, event.action->heard_before);
}

/// Between these, verbs run but their triggers and deaths wait.
inline void begin_batch(Interpreter& interpreter) { ++interpreter.open_batches; }
void end_batch(Interpreter& interpreter);

}  // namespace cardtree::rules
