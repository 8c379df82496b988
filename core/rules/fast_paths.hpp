#pragma once

#include "core/rules/effects.hpp"
#include "core/rules/life_cycle.hpp"

/// What the fast paths share. A fast path leaves out only work that is sure to be idle. It spends
/// the same budget and records the same tree as the full path, and a property test holds it to
/// that.
namespace cardtree::rules {

/// Whether the frame's effects must stop before the next one.
[[gnu::always_inline]] inline bool must_stop(const Frame& frame) {
  return (frame.interpreter->state.fallen & frame.stops_with) != 0;
}

/// Whether none of these rule sets is present, and nothing waits for the end of the next action.
[[gnu::always_inline]] inline bool is_quiet(const Interpreter& interpreter, Mask listeners) {
  return ((listeners & interpreter.state.present) | interpreter.unsettled |
          static_cast<Mask>(interpreter.open_batches)) == 0;
}

[[gnu::always_inline]] inline Mask members_of(const WholeRow& row, const Frame& frame) {
  const State& state = frame.interpreter->state;
  const Mask heroes = state.rows[0].members;
  const Mask enemies = state.rows[1].members;
  if (row.viewer >= 0 && has_bit(enemies, frame[row.viewer])) {
    return ((enemies & row.own) | (heroes & row.other)) & ~state.fallen;
  }
  return ((heroes & row.own) | (enemies & row.other)) & ~state.fallen;
}

/// Spends the steps that the full path spends on listing the row `expr`.
[[gnu::always_inline]] inline void pay_for_row(const Instruction& at, Interpreter& interpreter) {
  interpreter.spend_steps(interpreter.state.unit_count, at.expr->where);
}

/// The node of an action that needs no Event. `open(recorder)` opens it, and `work` is done inside.
template <Mode InMode, typename Open, typename Work>
[[gnu::always_inline]] inline void within_node(Interpreter& interpreter, Open open, Work work) {
  assert(InMode != Mode::full && (InMode == Mode::recorded) == (interpreter.recorder != nullptr));
  if constexpr (InMode == Mode::recorded) {
    open(*interpreter.recorder);
  }
  work();
  if constexpr (InMode == Mode::recorded) {
    interpreter.recorder->close();
  }
}

/// Who and what a pack's action is called with, when it takes nothing but at most a card.
struct Parties {
  Unit source = kNoUnit;
  Unit target = kNoUnit;
  Card via = kNoCard;
  Card card = kNoCard;
};

/// What is left of the life cycle for a pack's action that has no results, and that no rule hears.
template <Mode InMode>
[[gnu::always_inline]] inline void run_unheard(Interpreter& interpreter, const Action& action,
                                               const Json* site, Mask stops_with, Parties parties) {
  assert(action.heard_after == 0 && action.outputs.empty());
  const auto open = [&](Recorder& recorder) {
    parties.card != kNoCard
        ? recorder.open(action, site, parties.source, parties.target, parties.card)
        : recorder.open(action, site, parties.source, parties.target);
  };
  interpreter.spend_action(site);
  within_node<InMode>(interpreter, open, [&]() __attribute__((always_inline)) {
    Frame frame;
    interpreter.prepare<InMode>(frame, stops_with);
    frame[kSource] = parties.source;
    frame[kTarget] = parties.target;
    frame[kVia] = parties.via;
    frame[kFirstParam] = parties.card;
    const Value queue = action.phase ? interpreter.deferred.count() : 0;
    {
      const Nesting nesting{interpreter, &action.definition->body};
      run_from(action.body.effects.entry, frame, InMode);
    }
    if (action.phase && queue < interpreter.deferred.count()) {
      drain_deferred(interpreter, queue, queue);
    }
  });
}

/// Whether the engine can do one of its steps, such as `end_round`, by `run_unheard` now.
inline bool can_run_unheard(const Interpreter& interpreter, const Action& action) {
  return action.heard_after == 0 && !action.is_signal && action.outputs.empty() &&
         is_quiet(interpreter, action.heard_before);
}

}  // namespace cardtree::rules
