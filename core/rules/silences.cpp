#include "core/rules/silences.hpp"

#include <fmt/core.h>

#include "core/rules/listeners.hpp"
#include "core/rules/recorder.hpp"

namespace cardtree::rules {
namespace {

/// The first clause of the condition that fails, or "". Leaves no trace in the interpreter.
std::string failing_clause(Interpreter& interpreter, const Reaction& holder, const Event& event) {
  const auto budget =
      std::tuple{interpreter.steps_left, interpreter.lists_used, interpreter.peeked};
  Frame frame;
  interpreter.prepare(frame, 0);
  frame.event = &event;
  set_context(frame, holder.owner, holder.card);
  frame[kAmount] = holder.card == kNoCard
                       ? interpreter.state.unit(holder.owner, holder.rule->stacks)
                       : interpreter.state.card(holder.card, holder.rule->stacks);
  std::string reason;
  try {
    for (const Rule::Clause& clause : holder.rule->clauses) {
      if (clause.test->traits.rolls) {
        reason = fmt::format("`{}` did not come up", clause.source);
      } else if (evaluate(*clause.test, frame) == 0) {
        reason = fmt::format("`{}` is false", clause.source);
        break;
      }
    }
  } catch (const Fault&) {
    reason = "its condition does not hold";
  }
  std::tie(interpreter.steps_left, interpreter.lists_used, interpreter.peeked) = budget;
  return reason;
}

std::string limit_reached(Interpreter& interpreter, const Reaction& holder) {
  const Rule& rule = *holder.rule;
  const auto counter = [&](Slot slot) {
    return counter_of(interpreter.state, holder.owner, holder.card, slot);
  };
  if (rule.limits.cooldown > 0 && interpreter.state.turn < counter(rule.limits.ready_turn)) {
    return fmt::format("it is cooling down until turn {}", counter(rule.limits.ready_turn));
  }
  if (rule.limits.limit > 0 && counter(rule.limits.fired_count) >= rule.limits.limit) {
    return fmt::format("it has reached its limit of {}", rule.limits.limit);
  }
  if (rule.limits.every > 0) {
    return fmt::format("it has counted {} of {}", counter(rule.limits.match_count),
                       rule.limits.every);
  }
  return "it is already replacing this action";
}

std::string reason_for_silence(Interpreter& interpreter, const Reaction& holder,
                               const Event& event) {
  const State& state = interpreter.state;
  const Rule& rule = *holder.rule;
  if (!has_bit(listeners_of(state, event.source(), event.target())[0], holder.owner)) {
    return "its owner has fallen";
  }
  if (holder.card != kNoCard && !is_active(rule, state, event, holder.card)) {
    return fmt::format("its rules are not active in {}",
                       interpreter.program->zones[state.cards[holder.card].zone].shown_as);
  }
  if (std::string clause = failing_clause(interpreter, holder, event); !clause.empty()) {
    return clause;
  }
  if (rule.filter.owner == Rule::Owner::is_target && holder.owner != event.target()) {
    return "the phase is another unit's";
  }
  if ((state.fallen & kEnding) != 0 && !rule.final) {
    return "the battle is ending, and it is not marked final";
  }
  return limit_reached(interpreter, holder);
}

}  // namespace

void explain_silences(Interpreter& interpreter, const Hook& hook, const Event& event,
                      std::span<const Reaction> fired) {
  const State& state = interpreter.state;
  const auto explain = [&](const Reaction& holder) {
    const bool has_fired = std::ranges::any_of(fired, [&](const Reaction& each) {
      return each.rule == holder.rule && each.owner == holder.owner && each.card == holder.card;
    });
    if (!has_fired) {
      interpreter.recorder->explain(Silence{
          event.node, holder.rule->definition,
          holder.owner != kNoUnit ? std::optional{state.public_id(holder.owner)} : std::nullopt,
          holder.rule->site->where(), reason_for_silence(interpreter, holder, event)});
    }
  };
  for (const Rule& rule : hook.rules) {
    if (rule.held_by == Rule::HeldBy::card) {
      for (const Card card : state.piles[rule.rule_set.index]) {
        explain({&rule, state.cards[card].owner, card});
      }
    } else {
      for (const Unit unit : UnitsIn{state.holders[rule.rule_set.index]}) {
        explain({&rule, unit});
      }
    }
  }
}

}  // namespace cardtree::rules
