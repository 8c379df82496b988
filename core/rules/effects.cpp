#include "core/rules/effects.hpp"

#include "core/rules/actions.hpp"
#include "core/rules/choices.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/shortcuts.hpp"

namespace cardtree::rules {
namespace {

bool run_repeat(const Effect& effect, Frame& frame) {
  const Value rounds = evaluate_amount(*effect.subject, frame);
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
    if (!run(effect.body, frame) || (frame.state->fallen & frame.needs) != 0) {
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
  const Value picked =
      pick_by_weight(interpreter, interpreter.dice(frame[kSource]), std::ssize(effect.branches),
                     [&](Value place) { return evaluate(*branches[place].test, frame); });
  return picked < 0 || run(branches[picked].effects, frame);
}

bool run_batch(const Effect& effect, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  interpreter.spend_action(effect.site);
  if (interpreter.recorder != nullptr) {
    interpreter.recorder->open(*interpreter.program->built_ins.batch, effect.site, frame[kSource]);
  }
  // All of it lands, even if its source falls on the way.
  const Mask needs = std::exchange(frame.needs, 0);
  begin_batch(interpreter);
  const bool goes_on = run(effect.body, frame);
  frame.needs = needs;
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
  const Action& action = *effect.call.prototype.action;
  return ((action.gate | action.aftermath) & frame.state->present) == 0 || run_call(effect, frame);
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

}  // namespace

Step step_for(Effect::Form form) {
  constexpr std::array<Step, 14> kSteps{
      run_plain_call, run_call,   run_signal, run_branch, run_repeat, run_loop,       run_for_each,
      run_let,        run_random, run_batch,  run_defer,  run_choose, run_choose_one, run_stop};
  return kSteps.at(static_cast<std::size_t>(form));
}

}  // namespace cardtree::rules
