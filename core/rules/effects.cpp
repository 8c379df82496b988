#include "core/rules/effects.hpp"

#include "core/rules/actions.hpp"
#include "core/rules/choices.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/recorder.hpp"

namespace cardtree::rules {
namespace {

bool run_repeat(const Effect& effect, Frame& frame) {
  const Value rounds = evaluate_amount(*effect.subject, frame);
  for (Value round = 0; round < rounds; ++round) {
    frame.machine->spend_steps(1, effect.site->where());
    frame[effect.local] = round;
    if (!run(effect.body, frame)) {
      return false;
    }
  }
  return true;
}

bool run_loop(const Effect& effect, Frame& frame) {
  while (evaluate(*effect.subject, frame) != 0) {
    frame.machine->spend_steps(1, effect.site->where());
    if (!run(effect.body, frame) || (frame.state->fallen & frame.needs) != 0) {
      return false;
    }
  }
  return true;
}

bool run_for_each(const Effect& effect, Frame& frame) {
  Machine& machine = *frame.machine;
  const List items = List::unpack(evaluate(*effect.subject, frame));
  machine.spend_steps(items.count, effect.site->where());
  for (Value place = 0; place < items.count; ++place) {
    frame[effect.local] = machine.item(items, place);
    if (!run(effect.body, frame)) {
      return false;
    }
  }
  return true;
}

bool run_random(const Effect& effect, Frame& frame) {
  Machine& machine = *frame.machine;
  const Branch* branches = effect.branches.data();
  const Value picked =
      pick_by_weight(machine, machine.dice(frame[kSource]), std::ssize(effect.branches),
                     [&](Value place) { return evaluate(*branches[place].test, frame); });
  return picked < 0 || run(branches[picked].effects, frame);
}

bool run_batch(const Effect& effect, Frame& frame) {
  Machine& machine = *frame.machine;
  if (--machine.actions_left < 0) {
    machine.exceed(effect.site);
  }
  if (machine.recorder != nullptr) {
    machine.recorder->open(*machine.program->known.batch, frame[kSource], effect.site);
  }
  // All of it lands, even if its source falls on the way.
  const Mask needs = std::exchange(frame.needs, 0);
  begin_batch(machine);
  const bool goes_on = run(effect.body, frame);
  frame.needs = needs;
  end_batch(machine);
  if (machine.recorder != nullptr) {
    machine.recorder->close();
  }
  return goes_on;
}

[[gnu::noinline]] bool run_flow(const Effect& effect, Frame& frame) {
  switch (effect.form) {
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
      return true;
    case Effect::Form::choose_one: {
      const Branch* branch = choose_branch(effect, frame);
      return branch == nullptr || run(branch->effects, frame);
    }
    default:
      return false;
  }
}

[[gnu::always_inline]] inline bool run_one(const Effect& effect, Frame& frame) {
  if (effect.form == Effect::Form::plain_call) {
    call_plainly(effect.call, frame);
    return true;
  }
  if (effect.form == Effect::Form::branch) {
    const Block& taken = evaluate(*effect.subject, frame) != 0 ? effect.body : effect.otherwise;
    return taken.empty() || run(taken, frame);
  }
  if (effect.form > Effect::Form::signal) {
    return run_flow(effect, frame);
  }
  const Action& action = *effect.call.prototype.action;
  if (effect.form == Effect::Form::call ||
      ((action.gate | action.aftermath) & frame.state->present) != 0) {
    call_action(effect.call, frame);
  }
  return true;
}

}  // namespace

bool run(const Effect& effect, Frame& frame) { return run_one(effect, frame); }

bool run(const Block& effects, Frame& frame) {
  for (const Effect& effect : effects) {
    if ((frame.state->fallen & frame.needs) != 0 || !run_one(effect, frame)) {
      return false;
    }
  }
  return true;
}

}  // namespace cardtree::rules
