#include "core/rules/reactions.hpp"

#include <fmt/core.h>

#include "core/rules/effects.hpp"
#include "core/rules/listeners.hpp"
#include "core/rules/modifiers.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/silences.hpp"
#include "core/rules/verb.hpp"
#include "core/rules/watcher.hpp"

namespace cardtree::rules {
namespace {

/// Counts one match against a rule's `cooldown`, `limit` and `every`. False if it may not fire.
[[gnu::always_inline]] inline bool count_against_limits(Interpreter& interpreter,
                                                        const Reaction& reaction) {
  const Rule& rule = *reaction.rule;
  State& state = interpreter.state;
  const auto counter = [&](Slot slot) -> std::int32_t& {
    return counter_of(state, reaction.owner, reaction.card, slot);
  };
  if ((rule.limits.cooldown > 0 && state.turn < counter(rule.limits.ready_turn)) ||
      (rule.limits.limit > 0 && counter(rule.limits.fired_count) >= rule.limits.limit)) {
    return false;
  }
  if (rule.limits.every > 0) {
    std::int32_t& matches = counter(rule.limits.match_count);
    if (++matches < rule.limits.every) {
      return false;
    }
    matches = 0;
  }
  if (rule.limits.limit > 0) {
    ++counter(rule.limits.fired_count);
  }
  if (rule.limits.cooldown > 0) {
    counter(rule.limits.ready_turn) =
        static_cast<int>(std::min(kMaxNumber, Value{state.turn} + rule.limits.cooldown));
  }
  return true;
}

/// Sorts reactions into the documented order. They come sorted by rule.
[[gnu::noinline]] void put_in_order(const State& state, std::span<Reaction> reactions) {
  const auto key = [&](const Reaction& reaction) {
    const auto row = state.allies_of(reaction.owner).all();
    return std::tuple{-reaction.rule->priority,
                      state.unit(reaction.owner, kSide),
                      std::ranges::find(row, reaction.owner) - row.begin(),
                      reaction.rule->held_by,
                      reaction.card,
                      reaction.rule};
  };
  std::ranges::sort(reactions, {}, key);
}

/// Pushes the hook's rules that the event sets off onto `Interpreter::reactions`, in order.
template <typename Accept>
[[gnu::always_inline]] inline void collect(Interpreter& interpreter, const Hook& hook,
                                           const Event& event, Accept accept) {
  const State& state = interpreter.state;
  const Value first = interpreter.reactions.count();
  Frame frame;
  frame.interpreter = &interpreter;
  frame.state = &state;
  frame.event = &event;
  for_each_listener(hook, frame, [&](const Rule& rule) {
    const Mask stops_with = rule.final ? 0 : (bit(frame.owner()) & ~state.fallen) | kEnding;
    const Reaction reaction{&rule, frame.owner(), frame.self(), frame[kAmount], stops_with};
    if ((state.fallen & stops_with) == 0 && accept(reaction)) {
      interpreter.reactions.push_back(reaction);
    }
  });
  const auto fired = std::span{interpreter.reactions}.subspan(static_cast<std::size_t>(first));
  if (fired.size() > 1) {
    put_in_order(state, fired);
  }
  if (interpreter.mode == Mode::full) [[unlikely]] {
    interpreter.watcher != nullptr ? interpreter.watcher->sift(hook, event, first)
                                   : explain_silences(interpreter, hook, event, fired);
  }
}

void collect_triggers(Interpreter& interpreter, const Hook& hook, const Event& event) {
  collect(interpreter, hook, event, [&](const Reaction& reaction) {
    return !reaction.rule->limits.any || count_against_limits(interpreter, reaction);
  });
}

void enter(Frame& frame, Interpreter& interpreter, const Reaction& reaction, const Event& event) {
  interpreter.prepare(frame, reaction.stops_with);
  frame.event = &event;
  set_context(frame, reaction.owner, reaction.card);
  frame[kAmount] = reaction.stacks;
}

void run_rule(Interpreter& interpreter, const Reaction& reaction, const Event& event) {
  if ((interpreter.state.fallen & reaction.stops_with) != 0) {
    return;
  }
  const Rule& rule = *reaction.rule;
  const Nesting nesting{interpreter, rule.site};
  interpreter.spend_action(rule.site);
  if (interpreter.recorder != nullptr) {
    interpreter.recorder->open_trigger(reaction, event);
  }
  Frame frame;
  enter(frame, interpreter, reaction, event);
  run(rule.body, frame);
  if (interpreter.recorder != nullptr) {
    interpreter.recorder->close();
  }
}

/// Runs or defers a trigger, as often as the modifiers on `trigger` say.
void dispatch(Interpreter& interpreter, const Reaction& reaction, const Event& event) {
  const Action& trigger = *interpreter.program->built_ins.trigger;
  Value times = 1;
  if ((trigger.heard_before & interpreter.state.present) != 0) [[unlikely]] {
    Event firing{trigger, reaction.owner, reaction.owner};
    firing[kVia] = reaction.card;
    firing[slot_of("trigger.times")] = 1;
    firing[slot_of("trigger.by")] = event.action->index;
    modify(interpreter, interpreter.state, firing);
    times = firing[slot_of("trigger.times")];
    interpreter.spend_steps(times, reaction.rule->site->where());
  }
  for (; times > 0; --times) {
    if (reaction.rule->defer) {
      interpreter.spend_action(reaction.rule->site);
      interpreter.deferred.push_back({reaction, event});
      NodeIndex& cause = interpreter.deferred.back().event.node;
      cause = cause == Recorder::kAwaited ? kNoNode : cause;
    } else {
      run_rule(interpreter, reaction, event);
    }
  }
}

/// The first replacement that matches, is not already at work and has its ration.
std::optional<Reaction> find_replacement(Interpreter& interpreter, const Event& event) {
  const Value first = interpreter.reactions.count();
  collect(interpreter, event.action->replacements, event, [&](const Reaction& reaction) {
    return std::ranges::none_of(interpreter.replacing, [&](const Reaction& other) {
      return other.rule->site == reaction.rule->site && other.owner == reaction.owner &&
             other.card == reaction.card;
    });
  });
  std::optional<Reaction> found;
  for (Value place = first; !found && place < interpreter.reactions.count(); ++place) {
    const Reaction& candidate = interpreter.reactions[place];
    if (!candidate.rule->limits.any || count_against_limits(interpreter, candidate)) {
      found = candidate;
    }
  }
  interpreter.reactions.truncate(first);
  return found;
}

/// Works an event's parameters out from those that its effect gave.
class Amounts {
 public:
  Amounts(Interpreter& interpreter, const Event& event, State* frozen)
      : interpreter_(interpreter), given_(event), frozen_(frozen) {}

  void apply_to(Event& event) {
    std::copy(given_.slots.begin() + kFirstParam, given_.slots.end(),
              event.slots.begin() + kFirstParam);
    if (frozen_ != nullptr) {
      frozen_->adopt_newcomers(interpreter_.state);
    }
    derivations_.clear();
    const bool explains = interpreter_.mode == Mode::full;
    modify(interpreter_, frozen_ != nullptr ? *frozen_ : interpreter_.state, event,
           explains ? &derivations_ : nullptr);
  }

  /// In `Mode::full`, hands the final numbers on. False if a watcher calls the event off.
  [[gnu::noinline]] bool report(const Event& event) {
    if (interpreter_.watcher != nullptr) {
      return interpreter_.watcher->admit(event, derivations_);
    }
    for (Derivation& derivation : derivations_) {
      derivation.node = Recorder::kAwaited;
      interpreter_.recorder->explain(std::move(derivation));
    }
    return true;
  }

  void report_cancelled(const Event& event) {
    if (interpreter_.watcher != nullptr) {
      interpreter_.watcher->cancel(event, derivations_);
    }
  }

 private:
  Interpreter& interpreter_;
  Event given_;
  State* frozen_;
  std::vector<Derivation> derivations_;
};

/// False if one cancels the event.
bool pass_replacements(Interpreter& interpreter, Event& event, Amounts& amounts) {
  const Value first = interpreter.replacing.count();
  bool goes_on = true;
  while (goes_on) {
    const std::optional<Reaction> found = find_replacement(interpreter, event);
    if (!found) {
      break;
    }
    interpreter.replacing.push_back(*found);
    run_rule(interpreter, *found, event);
    goes_on = found->rule->operand != nullptr;
    if (goes_on) {
      Frame frame;
      enter(frame, interpreter, *found, event);
      if (const Unit other = as_unit(evaluate(*found->rule->operand, frame));
          interpreter.state.standing(other)) {
        event[kTarget] = other;
      }
      amounts.apply_to(event);
    }
  }
  interpreter.replacing.truncate(first);
  return goes_on;
}

[[gnu::noinline]] bool admit_in_full(Interpreter& interpreter, Event& event, State* frozen) {
  const Action& action = *event.action;
  const State& state = interpreter.state;
  const Mask fallen_before = state.fallen;
  Amounts amounts{interpreter, event, frozen};
  event.node = Recorder::kAwaited;
  amounts.apply_to(event);
  if ((action.replacements.presence & state.present) != 0 &&
      !pass_replacements(interpreter, event, amounts)) {
    amounts.report_cancelled(event);
    return false;
  }
  if ((action.before.presence & state.present) != 0 && fire(interpreter, action.before, event)) {
    amounts.apply_to(event);
  }
  // The action is off if those rules felled its source or target, or revived its target: a unit
  // that was saved at the last moment does not `die`.
  const Mask involved = bit(event.source()) | bit(event.target());
  const Mask fell = state.fallen & ~fallen_before & involved;
  const Mask rose = fallen_before & ~state.fallen & bit(event.target());
  if ((fell | rose) != 0) {
    return false;
  }
  return interpreter.mode != Mode::full || amounts.report(event);
}

void run_deferred_effects(Interpreter& interpreter, const Deferred& entry) {
  const Effect& effect = *entry.effect;
  if ((interpreter.state.fallen & entry.reaction.stops_with) != 0) {
    return;
  }
  const Nesting nesting{interpreter, effect.site};
  Frame frame;
  interpreter.prepare(frame, entry.reaction.stops_with);
  frame.event = &entry.event;
  std::copy_n(interpreter.kept_slots.begin() + entry.kept, effect.local, frame.slots.begin());
  if (interpreter.recorder != nullptr) {
    interpreter.recorder->open_deferred(effect, frame.source(), frame.via(), entry.event.node);
  }
  run(effect.body, frame);
  if (interpreter.recorder != nullptr) {
    interpreter.recorder->close();
  }
}

}  // namespace

bool admit(Interpreter& interpreter, Event& event, State* frozen) {
  if (event.action->is_tested && !event.action->verb->is_possible(interpreter, event)) {
    return false;
  }
  const Action& action = *event.action;
  const Mask early = action.replacements.presence | action.before.presence;
  if (((early & interpreter.state.present) != 0 &&
       (may_hear(action.replacements, interpreter.state, event) ||
        may_hear(action.before, interpreter.state, event))) ||
      frozen != nullptr || interpreter.mode == Mode::full) {
    return admit_in_full(interpreter, event, frozen);
  }
  if (!modify_simply(interpreter.state, event)) {
    modify(interpreter, interpreter.state, event);
  }
  return true;
}

bool fire(Interpreter& interpreter, const Hook& hook, const Event& event) {
  const Value first = interpreter.reactions.count();
  collect_triggers(interpreter, hook, event);
  const Value end = interpreter.reactions.count();
  for (Value place = first; place < end; ++place) {
    dispatch(interpreter, Reaction{interpreter.reactions[place]}, event);
  }
  interpreter.reactions.truncate(first);
  return end > first;
}

void hold(Interpreter& interpreter, const Event& event) {
  interpreter.held_events.push_back(event);
  interpreter.unsettled |= kHasHeldEvents;
}

void react_to_held(Interpreter& interpreter) {
  if (interpreter.held_events.size() == 1) {
    const Event only = interpreter.held_events.back();
    interpreter.held_events.pop_back();
    react(interpreter, only);
    return;
  }
  const Value first_event = interpreter.staged.count();
  const Value first = interpreter.reactions.count();
  for (const Event& event : interpreter.held_events) {
    const Value earlier = interpreter.reactions.count();
    if ((event.action->after.presence & interpreter.state.present) != 0) {
      collect_triggers(interpreter, event.action->after, event);
    }
    for (Value place = earlier; place < interpreter.reactions.count(); ++place) {
      interpreter.reactions[place].staged = interpreter.staged.count();
    }
    if (earlier < interpreter.reactions.count()) {
      interpreter.staged.push_back(event);
    }
  }
  interpreter.held_events.clear();
  for (Value place = first, end = interpreter.reactions.count(); place < end; ++place) {
    const Reaction reaction = interpreter.reactions[place];
    dispatch(interpreter, reaction, Event{interpreter.staged[reaction.staged]});
  }
  interpreter.reactions.truncate(first);
  interpreter.staged.truncate(first_event);
}

void add_to_history(Interpreter& interpreter, const Event& event) {
  const Action& action = *event.action;
  if (!action.has_history) {
    return;
  }
  if (interpreter.state.history.size() > kMaxHistory) {
    fail(place_of(event),
         fmt::format("the history went past the limit of {} actions", kMaxHistory));
  }
  PastEvent past{static_cast<std::int32_t>(action.index), interpreter.state.turn};
  for (Slot slot = 0; slot < action.slots_end(); ++slot) {
    if (slot < kFirstParam || (!action.at(slot).type.is_list && !action.at(slot).secret)) {
      past.slots[static_cast<std::size_t>(slot)] = static_cast<std::int32_t>(event[slot]);
    }
  }
  interpreter.state.history.push_back(past);
}

void defer(const Effect& effect, const Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  interpreter.spend_action(effect.site);
  Deferred entry{{.stops_with = frame.stops_with | kEnding},
                 frame.event != nullptr ? *frame.event : Event{},
                 &effect,
                 interpreter.kept_slots.count()};
  entry.event.node = interpreter.recorder != nullptr ? interpreter.recorder->current() : kNoNode;
  interpreter.kept_slots.insert(interpreter.kept_slots.end(), frame.slots.begin(),
                                frame.slots.begin() + effect.local);
  interpreter.deferred.push_back(entry);
}

void run_deferred(Interpreter& interpreter, Value first, Value end) {
  for (Value place = first; place < end; ++place) {
    // A copy, since running it may grow the queue.
    const Deferred entry = interpreter.deferred[place];
    if (entry.effect != nullptr) {
      run_deferred_effects(interpreter, entry);
    } else {
      run_rule(interpreter, entry.reaction, entry.event);
    }
  }
}

void drain_deferred(Interpreter& interpreter, Value first, Value base) {
  assert(base <= first);
  while (first < interpreter.deferred.count()) {
    const Value end = interpreter.deferred.count();
    run_deferred(interpreter, std::exchange(first, end), end);
  }
  interpreter.deferred.truncate(base);
  if (base == 0) {
    interpreter.kept_slots.clear();
  }
}

}  // namespace cardtree::rules
