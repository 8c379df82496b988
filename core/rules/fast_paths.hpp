#pragma once

#include "core/rules/effects.hpp"
#include "core/rules/life_cycle.hpp"

/// Shorter ways to the same result. A fast path leaves out only work that the linked program shows
/// to be idle. It spends the same budget and records the same tree as the full path, and a property
/// test holds it to that.
namespace cardtree::rules {

/// The step that does an effect in each Mode.
std::array<Step, 3> steps_for(const Program& program, const Effect& effect);

/// Whether the expression lists all of one side, or of both.
bool is_whole_row(const Expr* units);

/// What is left of the life cycle when no rule hears an action: it is counted, and its work is done
/// inside its node. `open(recorder)` opens that node. No Event is needed.
template <Mode InMode, typename Open, typename Work>
[[gnu::always_inline]] inline void perform_unheard(Interpreter& interpreter, const Json* site,
                                                   Open open, Work work, Value events = 1) {
  assert(InMode != Mode::full && (InMode == Mode::recorded) == (interpreter.recorder != nullptr));
  interpreter.spend_actions(site, events);
  if constexpr (InMode == Mode::recorded) {
    open(*interpreter.recorder);
  }
  work();
  if constexpr (InMode == Mode::recorded) {
    interpreter.recorder->close();
  }
}

/// For `perform_unheard` where nothing is recorded.
inline constexpr auto kNoNodeToOpen = [](Recorder& /*recorder*/) {};

/// Who and what a pack's action is called with, when it takes nothing but at most a card.
struct Parties {
  Unit source = kNoUnit;
  Unit target = kNoUnit;
  Card via = kNoCard;
  Card card = kNoCard;
};

/// `perform_unheard` for a pack's action.
template <Mode InMode>
[[gnu::always_inline]] inline void run_unheard(Interpreter& interpreter, const Action& action,
                                               const Json* site, Mask stops_with, Parties parties) {
  assert(action.is_unheard() && action.outputs.empty());
  const auto open = [&](Recorder& recorder) {
    parties.card != kNoCard
        ? recorder.open(action, site, parties.source, parties.target, parties.card)
        : recorder.open(action, site, parties.source, parties.target);
  };
  perform_unheard<InMode>(interpreter, site, open, [&]() __attribute__((always_inline)) {
    Frame frame;
    interpreter.prepare(frame, stops_with);
    frame[kSource] = parties.source;
    frame[kTarget] = parties.target;
    frame[kVia] = parties.via;
    frame[kFirstParam] = parties.card;
    const Value queue = action.phase ? interpreter.deferred.count() : 0;
    {
      const Nesting nesting{interpreter, &action.definition->body};
      clear_locals(action.body, frame);
      run_steps(action.body.effects, frame, InMode);
    }
    if (action.phase && queue < interpreter.deferred.count()) {
      drain_deferred(interpreter, queue, queue);
    }
  });
}

}  // namespace cardtree::rules
