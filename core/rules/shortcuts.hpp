#pragma once

#include "core/rules/effects.hpp"

namespace cardtree::rules {

/// The step that does an effect while nothing watches. Each shortcut leaves out only work that the
/// linked program shows to be idle, and spends the same budget as the step it stands for.
Step shortcut_for(const Program& program, const Effect& effect);

/// Whether the expression lists all of one side, or of both.
bool is_whole_row(const Expr* units);

/// Runs a pack's action that no rule hears, with no event. `fill` sets the frame's parameters.
template <typename Fill>
[[gnu::always_inline]] inline void run_unheard(Machine& machine, const Action& action, Mask needs,
                                               Fill fill) {
  Frame frame;
  machine.prepare_unwatched(frame, needs);
  fill(frame);
  machine.spend_action(&action.definition->body);
  const Nesting nesting{machine, &action.definition->body};
  clear_locals(action.body, frame);
  run_steps(action.body.effects, frame, kUnwatched);
}

}  // namespace cardtree::rules
