#include "core/rules/life_cycle.hpp"

#include "core/rules/deaths.hpp"

namespace cardtree::rules {
namespace {

template <Mode InMode, bool MayBePhase = true>
[[gnu::noinline]] bool perform_out_of_line(Interpreter& interpreter, Event& event,
                                           const Frame& caller, Mask heard_before) {
  return perform_in<InMode, MayBePhase>(interpreter, event, caller, heard_before);
}

}  // namespace

[[gnu::noinline]] bool admit_and_open(Interpreter& interpreter, Event& event, State* frozen) {
  Recorder& recorder = *interpreter.recorder;
  const Recorder::Mark mark = recorder.mark();
  const bool admitted = admit(interpreter, event, frozen);
  if (admitted) {
    recorder.open(event);
  }
  recorder.resolve_awaited(mark, admitted ? event.node : kNoNode);
  return admitted;
}

[[gnu::noinline]] void follow_up(Interpreter& interpreter, const Event& event) {
  if (event.action->heard_after != 0) {
    if (event.action->has_history) {
      add_to_history(interpreter, event);
    }
    if (interpreter.open_batches > 0 || (interpreter.unsettled & kHasHeldEvents) != 0) {
      hold(interpreter, event);
    } else if (interpreter.unsettled == 0) {
      react(interpreter, event);
      return;
    } else {
      settle(interpreter, &event);
      return;
    }
  }
  if (interpreter.open_batches == 0 && interpreter.unsettled != 0) {
    settle(interpreter, nullptr);
  }
}

bool perform(Interpreter& interpreter, Event& event, const Frame& caller, Mask heard_before) {
  if (caller.mode == Mode::unrecorded) {
    return event.action->phase
               ? perform_out_of_line<Mode::unrecorded>(interpreter, event, caller, heard_before)
               : perform_out_of_line<Mode::unrecorded, false>(interpreter, event, caller,
                                                              heard_before);
  }
  return caller.mode == Mode::recorded
             ? perform_out_of_line<Mode::recorded>(interpreter, event, caller, heard_before)
             : perform_out_of_line<Mode::full>(interpreter, event, caller, heard_before);
}

void end_batch(Interpreter& interpreter) {
  assert(interpreter.open_batches > 0);
  if (--interpreter.open_batches == 0 && interpreter.unsettled != 0) {
    settle(interpreter, nullptr);
  }
}

}  // namespace cardtree::rules
