#pragma once

#include "core/rules/machine.hpp"

namespace cardtree::rules {

/// Resolves one action and all that it sets off. False if it was cancelled. `caller` is the frame
/// of the effect that asked for it.
bool perform(Interpreter& interpreter, Event& event, const Frame& caller);

/// What follows a verb: the history, then reactions, then deaths. In a batch the last two wait.
void follow_up(Interpreter& interpreter, const Event& event);

/// Does an admitted event's verb, and what follows it.
[[gnu::always_inline]] inline void land(Interpreter& interpreter, Event& event,
                                        const Frame& caller) {
  const Action& action = *event.action;
  action.verb(interpreter, event, caller);
  if (((action.aftermath & interpreter.state.present) | interpreter.unsettled |
       static_cast<Mask>(interpreter.holding)) != 0) {
    follow_up(interpreter, event);
  }
}

/// `perform` while a tree is recorded and nothing is explained or frozen.
bool perform_recorded(Interpreter& interpreter, Event& event, const Frame& caller, Mask gate);

/// Does an effect of the form `plain_call`, or any other call.
void call_plainly(const Call& call, Frame& frame);
void call_action(const Call& call, Frame& frame);
/// The call's event, with its arguments worked out and no target yet.
Event event_of(const Call& call, Frame& frame);
/// Works out a number that a `fixed` card takes from the moment of its cast.
Value evaluate_amount(const Expr& expr, Frame& frame);

/// Between these, actions land but their reactions and deaths wait.
void begin_batch(Interpreter& interpreter);
void end_batch(Interpreter& interpreter);

/// The verb of an action that is written in a pack.
void run_pack_action(Interpreter& interpreter, Event& event, const Frame& caller);
/// Fills the frame in which that action's effects run.
void enter_action(Frame& frame, const Event& event, const Frame& caller);

}  // namespace cardtree::rules
