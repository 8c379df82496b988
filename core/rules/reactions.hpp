#pragma once

#include "core/rules/modifiers.hpp"

namespace cardtree::rules {

/// Takes an event through its modifiers, replacements and `before` triggers. False if it is off.
/// Modifiers read `frozen` if there is one.
bool admit(Interpreter& interpreter, Event& event, State* frozen);

/// The same if only simple modifiers wait for the event. If not, changes nothing and returns false.
inline bool admit_simply(Interpreter& interpreter, Event& event) {
  return (event.action->fast.interrupters & interpreter.state.present) == 0 &&
         modify_simply(interpreter.state, event);
}

/// Fires a hook's triggers now, and runs or defers them. Returns whether any fired.
bool fire(Interpreter& interpreter, const Hook& hook, const Event& event);

/// The same for the event's `after` triggers.
inline void react(Interpreter& interpreter, const Event& event) {
  if ((event.action->after.presence & interpreter.state.present) != 0) {
    fire(interpreter, event.action->after, event);
  }
}

/// The `after` triggers of a batch in which `source` aims `event` at each of the targets.
void fire_for_each(Interpreter& interpreter, Event& event, Unit source, List targets);

/// Keeps an event whose verb has run, so that its triggers fire when the batch or the hit ends.
void hold(Interpreter& interpreter, const Event& event);
/// Fires the triggers of all the held events, then runs them.
void react_to_held(Interpreter& interpreter);
/// Adds the event of an action that `has_history` to the history.
void add_to_history(Interpreter& interpreter, const Event& event);

/// Runs a rule that has fired, unless its owner has fallen since.
void run_reaction(Interpreter& interpreter, const Reaction& reaction, const Event& event);

/// Queues a `defer`, with a copy of its frame.
void defer(const Effect& effect, const Frame& frame);
/// Runs the queue's entries from `first` up to `end`.
void run_deferred(Interpreter& interpreter, Value first, Value end);
/// Runs the queue from `first`, with all that joins it meanwhile, then cuts it back to `base`.
void drain_deferred(Interpreter& interpreter, Value first, Value base);

}  // namespace cardtree::rules
