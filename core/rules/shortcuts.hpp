#pragma once

#include "core/rules/effects.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/recorder.hpp"

namespace cardtree::rules {

/// The steps that do an effect at each pace. A shortcut leaves out only work that the linked
/// program shows to be idle: it spends the same budget, and records the same tree, as the full
/// step.
std::array<Step, 3> steps_for(const Program& program, const Effect& effect);

/// Whether the expression lists all of one side, or of both.
bool is_whole_row(const Expr* units);

/// Does a pack's action that no rule hears, with no event. Its one parameter, if any, is a card.
template <Pace Speed>
[[gnu::always_inline]] inline void run_unheard(Interpreter& interpreter, const Action& action,
                                               const Json* site, Mask needs,
                                               const std::array<Value, 3>& parties, Card card = 0) {
  Frame frame;
  interpreter.prepare(frame, needs);
  frame[kSource] = parties[kSource];
  frame[kTarget] = parties[kTarget];
  frame[kVia] = parties[kVia];
  frame[kFirstParam] = card;
  interpreter.spend_action(site);
  const Value queue = action.phase ? interpreter.deferred.count() : 0;
  if constexpr (Speed == kRecorded) {
    card != 0 ? interpreter.recorder->open(action, site, frame[kSource], frame[kTarget], card)
              : interpreter.recorder->open(action, site, frame[kSource], frame[kTarget]);
  }
  {
    const Nesting nesting{interpreter, &action.definition->body};
    clear_locals(action.body, frame);
    run_steps(action.body.effects, frame, Speed);
  }
  if (action.phase && queue < interpreter.deferred.count()) {
    drain_deferred(interpreter, queue, queue);
  }
  if constexpr (Speed == kRecorded) {
    interpreter.recorder->close();
  }
}

}  // namespace cardtree::rules
