#pragma once

#include "core/rules/machine.hpp"

namespace cardtree::rules {

/// Resolves one action and all that it sets off. False if it was cancelled. `caller` is the frame
/// of the effect that asked for it.
bool perform(Machine& machine, Event& event, const Frame& caller);

/// What follows a verb: the history, then reactions, then deaths. In a batch the last two wait.
void follow_up(Machine& machine, const Event& event);

/// Does an admitted event's verb, and what follows it.
[[gnu::always_inline]] inline void land(Machine& machine, Event& event, const Frame& caller) {
  const Action& action = *event.action;
  action.verb(machine, event, caller);
  if (((action.aftermath & machine.state.present) | machine.unsettled |
       static_cast<Mask>(machine.holding)) != 0) {
    follow_up(machine, event);
  }
}

/// `perform` while a tree is recorded and nothing is explained or frozen.
bool perform_recorded(Machine& machine, Event& event, const Frame& caller, Mask gate);

/// Does an effect of the form `plain_call`, or any other call.
void call_plainly(const Call& call, Frame& frame);
void call_action(const Call& call, Frame& frame);
/// The call's event, with its arguments worked out and no target yet.
Event event_of(const Call& call, Frame& frame);
/// Works out a number that a `fixed` card takes from the moment of its cast.
Value evaluate_amount(const Expr& expr, Frame& frame);

/// Between these, actions land but their reactions and deaths wait.
void begin_batch(Machine& machine);
void end_batch(Machine& machine);

/// The verb of an action that is written in a pack.
void run_pack_action(Machine& machine, Event& event, const Frame& caller);
/// Fills the frame in which that action's effects run.
void enter_action(Frame& frame, const Event& event, const Frame& caller);

}  // namespace cardtree::rules
