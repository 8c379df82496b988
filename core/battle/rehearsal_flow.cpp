#include <algorithm>

#include "core/battle/rehearsal.hpp"
#include "core/rules/adjustments.hpp"
#include "core/rules/calls.hpp"
#include "core/rules/choices.hpp"
#include "core/rules/effects.hpp"
#include "core/rules/reactions.hpp"

// How a rehearsal does each flow form.
namespace cardtree::rules {

bool Rehearsal::flow(const Effect& effect, Frame& frame) {
  switch (effect.form) {
    case Effect::Form::branch:
      return branch(effect, frame);
    case Effect::Form::repeat:
    case Effect::Form::for_each:
      return counted_loop(effect, frame);
    case Effect::Form::loop:
      return open_loop(effect, frame);
    case Effect::Form::random:
    case Effect::Form::choose_one:
      return alternatives(effect, frame);
    case Effect::Form::choose:
      choose(effect, frame);
      return true;
    case Effect::Form::let:
      note_flow("be", effect.subject, frame);
      if (!unknowns_.knows(effect.subject, frame)) {
        frame[effect.local] = kUnknown;
        return true;
      }
      break;
    case Effect::Form::defer:
      defer(effect, frame);
      interpreter_.deferred.back().event.node = static_cast<NodeIndex>(defers_.size());
      defers_.push_back(running_.back());
      return true;
    case Effect::Form::stop:
      return ignores_stops_ && running_.back().callers != nullptr;
    case Effect::Form::batch:
    case Effect::Form::plain_call:
    case Effect::Form::call:
    case Effect::Form::signal:
      break;
  }
  return run_plainly(effect, frame);
}

bool Rehearsal::run_one_of(const std::vector<const Block*>& blocks, const Block* taken,
                           Frame& frame) {
  // All are tried before the one that runs changes anything, but noted in their written order.
  std::size_t place = uses_.size();
  bool is_later = false;
  for (const Block* block : blocks) {
    is_later = is_later || block == taken;
    if (block != taken) {
      try_aside(*block, frame, Likelihood::never);
    }
    place = is_later ? place : uses_.size();
  }
  const auto tried = std::ssize(uses_);
  const bool goes_on = taken == nullptr || run(*taken, frame);
  std::rotate(uses_.begin() + static_cast<std::ptrdiff_t>(place), uses_.begin() + tried,
              uses_.end());
  return goes_on;
}

bool Rehearsal::branch(const Effect& effect, Frame& frame) {
  if (unknowns_.knows(effect.subject, frame)) {
    const bool holds = evaluate(*effect.subject, frame) != 0;
    return run_one_of({&effect.body, &effect.otherwise}, holds ? &effect.body : &effect.otherwise,
                      frame);
  }
  try_aside(effect.body, frame, Likelihood::by_chance);
  try_aside(effect.otherwise, frame, Likelihood::by_chance);
  leave_out(effect.body, frame);
  leave_out(effect.otherwise, frame);
  return true;
}

/// Notes the count of a `repeat` with the steps of the modifiers on it.
void Rehearsal::note_rounds(const Effect& effect, Frame& frame, bool is_known) {
  if (running_.back().callers != nullptr) {
    std::vector<Derivation> numbers;
    const auto rounds = static_cast<int>(rounds_of(effect, frame, &numbers));
    note(nullptr, {.name = "repeat", .steps = std::move(numbers.front().steps), .result = rounds},
         is_known);
  }
}

bool Rehearsal::counted_loop(const Effect& effect, Frame& frame) {
  const bool counts = effect.form == Effect::Form::repeat;
  const bool is_adjusted = counts && is_adjustable(*interpreter_.program, effect);
  bool is_known = unknowns_.knows(effect.subject, frame);
  if (is_known && is_adjusted) {
    is_known = unknowns_.knows_modifiers_of(
        interpreter_, interpreter_.state,
        repeat_event(effect, frame, evaluate_amount(*effect.subject, frame)));
    note_rounds(effect, frame, is_known);
  } else if (counts) {
    note_flow("repeat", effect.subject, frame);
  }
  if (is_known &&
      (running_.back().callers == nullptr ||
       (counts ? rounds_of(effect, frame) : evaluate_amount(*effect.subject, frame)) > 0)) {
    return run_plainly(effect, frame);
  }
  frame[effect.local] = kUnknown;
  try_aside(effect.body, frame, is_known ? Likelihood::never : Likelihood::by_chance);
  if (!is_known) {
    leave_out(effect.body, frame);
  }
  return true;
}

bool Rehearsal::open_loop(const Effect& effect, Frame& frame) {
  for (bool is_first = true; unknowns_.knows(effect.subject, frame); is_first = false) {
    if (evaluate(*effect.subject, frame) == 0) {
      if (is_first) {
        try_aside(effect.body, frame, Likelihood::never);
      }
      return true;
    }
    interpreter_.spend_steps(1, effect.site->where());
    if (!run(effect.body, frame) || (frame.state->fallen & frame.stops_with) != 0) {
      return false;
    }
  }
  try_aside(effect.body, frame, Likelihood::by_chance);
  leave_out(effect.body, frame);
  return true;
}

/// A command that waits has been given some answers. They fit only while it runs as it did then.
bool Rehearsal::has_answer() const {
  return is_sure_ && likelihood_ == Likelihood::certain &&
         interpreter_.answers_used < interpreter_.answers.size();
}

bool Rehearsal::alternatives(const Effect& effect, Frame& frame) {
  std::vector<const Block*> all;
  std::vector<const Block*> open;
  bool is_known = true;
  for (const Branch& each : effect.branches) {
    all.push_back(&each.effects);
    const bool knows_test = unknowns_.knows(each.test, frame);
    is_known = is_known && knows_test;
    if (each.test == nullptr || !knows_test || evaluate(*each.test, frame) > 0) {
      open.push_back(&each.effects);
    }
  }
  if (is_known && open.size() <= 1) {
    return run_one_of(all, open.empty() ? nullptr : open.front(), frame);
  }
  if (is_known && effect.form == Effect::Form::choose_one && effect.question.chooser == nullptr &&
      has_bit(interpreter_.state.seats, frame.source()) && has_answer()) {
    const Branch* chosen = choose_branch(effect, frame);
    return run_one_of(all, chosen != nullptr ? &chosen->effects : nullptr, frame);
  }
  for (const Block* block : all) {
    try_aside(*block, frame,
              std::ranges::count(open, block) > 0 ? Likelihood::by_chance : Likelihood::never);
  }
  for (const Block* block : open) {
    leave_out(*block, frame);
  }
  return true;
}

void Rehearsal::choose(const Effect& effect, Frame& frame) {
  const Question& question = effect.question;
  for (const char* key : {"count", "min", "max"}) {
    if (effect.site->find(key) != nullptr) {
      note_flow(key, std::string_view{key} == "min" ? question.min : question.max, frame);
    }
  }
  const auto is_known = [&](const Expr* expr) { return unknowns_.knows(expr, frame); };
  if (std::ranges::all_of(std::array{effect.subject, question.chooser, question.min, question.max},
                          is_known)) {
    const auto bound = [&](const Expr* expr) {
      return expr != nullptr ? evaluate(*expr, frame) : 1;
    };
    const Value options = List::unpack(evaluate(*effect.subject, frame)).count;
    const bool is_forced = bound(question.max) <= 0 || options == 0 ||
                           std::min(bound(question.min), bound(question.max)) >= options;
    if (is_forced || (question.chooser == nullptr &&
                      has_bit(interpreter_.state.seats, frame.source()) && has_answer())) {
      choose_items(effect, frame);
      return;
    }
  }
  is_sure_ = false;
  frame[effect.local] = kUnknown;
}

}  // namespace cardtree::rules
