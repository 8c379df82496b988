#pragma once

#include "core/rules/machine.hpp"

namespace cardtree::rules {

/// Takes an event through its modifiers, replacements and `before` triggers. False if it is off.
/// Modifiers read `frozen` if there is one.
bool admit(Machine& machine, Event& event, State* frozen);

/// Fires the event's `after` triggers now, and runs or defers them.
void react(Machine& machine, const Event& event);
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
