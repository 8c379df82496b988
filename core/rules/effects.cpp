#include "core/rules/effects.hpp"

#include "core/rules/adjustments.hpp"
#include "core/rules/calls.hpp"
#include "core/rules/choices.hpp"
#include "core/rules/fast_paths.hpp"
#include "core/rules/life_cycle.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/watcher.hpp"

namespace cardtree::rules {
namespace {

bool run_repeat(const Effect& effect, Frame& frame) {
  const Value rounds = rounds_of(effect, frame);
  for (Value round = 0; round < rounds; ++round) {
    frame.interpreter->spend_steps(1, effect.site->where());
    frame[effect.local] = round;
    if (!run(effect.body, frame)) {
      return false;
    }
  }
  return true;
}

bool run_loop(const Effect& effect, Frame& frame) {
  while (evaluate(*effect.subject, frame) != 0) {
    frame.interpreter->spend_steps(1, effect.site->where());
    if (!run(effect.body, frame) || (frame.state->fallen & frame.stops_with) != 0) {
      return false;
    }
  }
  return true;
}

bool run_for_each(const Effect& effect, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const List items = List::unpack(evaluate(*effect.subject, frame));
  // A row's units were counted as they were listed.
  interpreter.spend_steps(is_whole_row(effect.subject) ? 0 : items.count, effect.site->where());
  for (Value place = 0; place < items.count; ++place) {
    frame[effect.local] = interpreter.item(items, place);
    if (!run(effect.body, frame)) {
      return false;
    }
  }
  return true;
}

bool run_random(const Effect& effect, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const Branch* branches = effect.branches.data();
  const Value picked = pick_by_weight(
      interpreter, interpreter.generator_for(frame.source()), std::ssize(effect.branches),
      [&](Value place) { return evaluate(*branches[place].test, frame); });
  return picked < 0 || run(branches[picked].effects, frame);
}

bool run_batch(const Effect& effect, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  interpreter.spend_action(effect.site);
  if (interpreter.recorder != nullptr) {
    interpreter.recorder->open(*interpreter.program->built_ins.batch, effect.site, frame.source());
  }
  // All of it happens, even if its source falls on the way.
  const Mask stops_with = std::exchange(frame.stops_with, 0);
  begin_batch(interpreter);
  const bool goes_on = run(effect.body, frame);
  frame.stops_with = stops_with;
  end_batch(interpreter);
  if (interpreter.recorder != nullptr) {
    interpreter.recorder->close();
  }
  return goes_on;
}

bool run_call(const Effect& effect, Frame& frame) {
  call_action(effect.call, frame);
  return true;
}

bool run_plain_call(const Effect& effect, Frame& frame) {
  call_plainly(effect.call, frame);
  return true;
}

bool run_signal(const Effect& effect, Frame& frame) {
  const Action& action = effect.call.action();
  return ((action.heard_before | action.heard_after) & frame.state->present) == 0 ||
         run_call(effect, frame);
}

bool run_branch(const Effect& effect, Frame& frame) {
  return run(evaluate(*effect.subject, frame) != 0 ? effect.body : effect.otherwise, frame);
}

bool run_let(const Effect& effect, Frame& frame) {
  frame[effect.local] = evaluate_amount(*effect.subject, frame);
  return true;
}

bool run_defer(const Effect& effect, Frame& frame) {
  defer(effect, frame);
  return true;
}

bool run_choose(const Effect& effect, Frame& frame) {
  choose_items(effect, frame);
  return true;
}

bool run_choose_one(const Effect& effect, Frame& frame) {
  const Branch* branch = choose_branch(effect, frame);
  return branch == nullptr || run(branch->effects, frame);
}

bool run_stop(const Effect& /*effect*/, Frame& /*frame*/) { return false; }

struct FormRow {
  std::string_view key;
  Step step;
};

FormRow row_of(Effect::Form form) {
  switch (form) {
    case Effect::Form::plain_call:
      return {"", run_plain_call};
    case Effect::Form::call:
      return {"", run_call};
    case Effect::Form::signal:
      return {"", run_signal};
    case Effect::Form::branch:
      return {"if", run_branch};
    case Effect::Form::repeat:
      return {"repeat", run_repeat};
    case Effect::Form::loop:
      return {"while", run_loop};
    case Effect::Form::for_each:
      return {"for", run_for_each};
    case Effect::Form::let:
      return {"let", run_let};
    case Effect::Form::random:
      return {"random", run_random};
    case Effect::Form::batch:
      return {"batch", run_batch};
    case Effect::Form::defer:
      return {"defer", run_defer};
    case Effect::Form::choose:
      return {"choose", run_choose};
    case Effect::Form::choose_one:
      return {"choose_one", run_choose_one};
    case Effect::Form::stop:
      break;
  }
  return {"stop", run_stop};
}

}  // namespace

std::string_view key_of(Effect::Form form) { return row_of(form).key; }
Step step_for(Effect::Form form) { return row_of(form).step; }

bool run_in_full(const Effect& effect, Frame& frame) {
  Watcher* watcher = frame.interpreter->watcher;
  return watcher != nullptr ? watcher->step(effect, frame) : step_for(effect.form)(effect, frame);
}

}  // namespace cardtree::rules
