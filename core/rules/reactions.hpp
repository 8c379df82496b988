#pragma once

#include "core/rules/modifiers.hpp"

namespace cardtree::rules {

/// Takes an event through its modifiers, replacements and `before` triggers. False if it is off.
/// Modifiers read `frozen` if there is one.
bool admit(Machine& machine, Event& event, State* frozen);

/// The same if only simple modifiers wait for the event. If not, changes nothing and returns false.
inline bool admit_simply(Machine& machine, Event& event) {
  const Action& action = *event.action;
  const Mask early = action.replacements.presence | action.before.presence;
  return (early & machine.state.present) == 0 && modify_simply(machine.state, event);
}

/// `admit` while nothing is recorded or frozen.
inline bool admit_unwatched(Machine& machine, Event& event) {
  return admit_simply(machine, event) || admit(machine, event, nullptr);
}

/// Fires a hook's triggers now, and runs or defers them. Returns whether any fired.
bool fire(Machine& machine, const Hook& hook, const Event& event);

/// The same for the event's `after` triggers.
inline void react(Machine& machine, const Event& event) {
  if ((event.action->after.presence & machine.state.present) != 0) {
    fire(machine, event.action->after, event);
  }
}

/// Keeps a landed event until its batch or its hit is complete.
void hold(Machine& machine, const Event& event);
/// Fires the triggers of all the held events, then runs them.
void react_to_held(Machine& machine);
/// Adds the event to the history, if anything reads that.
void remember(Machine& machine, const Event& event);

/// Queues a `defer`, with a copy of its frame.
void defer(const Effect& effect, const Frame& frame);
/// Runs the queue's entries from `first` up to `end`.
void run_deferred(Machine& machine, Value first, Value end);
/// Runs the queue from `first`, with all that joins it meanwhile, then cuts it back to `base`.
void drain_deferred(Machine& machine, Value first, Value base);

}  // namespace cardtree::rules
