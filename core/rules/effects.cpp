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

}  // namespace

std::string_view key_of(Effect::Form form) {
  constexpr std::array<std::string_view, 14> kKeys{
      "",    "",       "",      "if",    "repeat", "while",      "for",
      "let", "random", "batch", "defer", "choose", "choose_one", "stop"};
  static_assert(kKeys.size() == static_cast<std::size_t>(Effect::Form::stop) + 1);
  return kKeys[static_cast<std::size_t>(form)];
}

bool run_plainly(const Effect& effect, Frame& frame) {
  switch (effect.form) {
    case Effect::Form::plain_call:
      call_plainly(effect.call, frame);
      return true;
    case Effect::Form::signal:
      if (effect.call.action().is_heard_in(frame.state->present)) {
        call_action(effect.call, frame);
      }
      return true;
    case Effect::Form::call:
      call_action(effect.call, frame);
      return true;
    case Effect::Form::branch:
      return run(evaluate(*effect.subject, frame) != 0 ? effect.body : effect.otherwise, frame);
    case Effect::Form::repeat:
      return run_repeat(effect, frame);
    case Effect::Form::loop:
      return run_loop(effect, frame);
    case Effect::Form::for_each:
      return run_for_each(effect, frame);
    case Effect::Form::let:
      frame[effect.local] = evaluate_amount(*effect.subject, frame);
      return true;
    case Effect::Form::random:
      return run_random(effect, frame);
    case Effect::Form::batch:
      return run_batch(effect, frame);
    case Effect::Form::defer:
      defer(effect, frame);
      return true;
    case Effect::Form::choose:
      choose_items(effect, frame);
      return !frame.interpreter->is_paused;
    case Effect::Form::choose_one: {
      const Branch* branch = choose_branch(effect, frame);
      return branch != nullptr ? run(branch->effects, frame) : !frame.interpreter->is_paused;
    }
    case Effect::Form::stop:
      break;
  }
  return false;
}

bool run_in_full(const Block& effects, Frame& frame) {
  Watcher* watcher = frame.interpreter->watcher;
  return std::ranges::all_of(effects, [&](const Effect& effect) {
    return !must_stop(frame) &&
           (watcher != nullptr ? watcher->step(effect, frame) : run_plainly(effect, frame));
  });
}

bool is_whole_row(const Expr* units) {
  if (units == nullptr || units->operation == Opcode::all_units) {
    return units != nullptr;
  }
  return (units->operation == Opcode::allies || units->operation == Opcode::enemies) &&
         (units->first->operation == Opcode::local || units->first->operation == Opcode::constant);
}

}  // namespace cardtree::rules
