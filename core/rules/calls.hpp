#pragma once

#include "core/rules/interpreter.hpp"

/// Turns an effect that names an action into events: works out its source, targets and arguments.
namespace cardtree::rules {

/// Does an effect of the form `plain_call`, or any other call.
void call_plainly(const Call& call, Frame& frame);
void call_action(const Call& call, Frame& frame);
/// The rest of `call_plainly`, once its target is known to be in reach.
void call_at(const Call& call, Frame& frame, Unit target);
/// Does a call for each of several targets with each of its cards. `event` holds its source and
/// arguments. `caller` is `frame`, unless the call has a `from`.
void call_as_batch(const Call& call, Frame& frame, const Frame& caller, const Event& event,
                   List targets, List cards);

/// The call's event, with its arguments worked out and no target yet.
Event event_of(const Call& call, Frame& frame);
/// Works out a number. In a `fixed` cast it reads the state as it was when the cast began.
Value evaluate_amount(const Expr& expr, Frame& frame);
/// Adds what one event did to the locals that the call's `as` names.
void bind_results(const Call& call, const Event& event, Frame& frame);

/// The target of a call with no `to`.
inline Unit default_target(const Call& call, const Frame& frame) {
  return as_unit(frame[call.target_slot] & call.target_mask);
}

inline bool can_reach(const Call& call, const State& state, Unit target) {
  return !has_bit(state.fallen & call.skips_fallen, target);
}

/// The source of an action at this target, when `source` calls it.
inline Unit source_for(const Action& action, Unit source, Unit target) {
  return source == kNoUnit && action.self_sourced ? target : source;
}

inline void aim(Event& event, Unit source, Unit target) {
  event[kSource] = source_for(*event.action, source, target);
  event[kTarget] = target;
}

/// Fills the frame in which the effects of a pack's action run.
void enter_action(Frame& frame, const Event& event, const Frame& caller);

}  // namespace cardtree::rules
