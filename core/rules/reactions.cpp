#include "core/rules/reactions.hpp"

#include "core/rules/calls.hpp"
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
[[gnu::always_inline]] inline bool count_against_limits(State& state, const Rule& rule,
                                                        Holder holder) {
  const auto counter = [&](Slot slot) -> std::int32_t& {
    return counter_of(state, holder.owner, holder.card, slot);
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

/// The documented order of two reactions to one event.
[[gnu::always_inline]] inline bool comes_before(const State& state, const Reaction& left,
                                                const Reaction& right) {
  if (left.rule->priority != right.rule->priority) {
    return left.rule->priority > right.rule->priority;
  }
  if (left.owner != right.owner) {
    const auto place = [&](Unit unit) {
      const auto row = state.allies_of(unit).all();
      return std::pair{state.unit(unit, kSide), std::ranges::find(row, unit) - row.begin()};
    };
    if (const auto order = place(left.owner) <=> place(right.owner); order != 0) {
      return order < 0;
    }
  }
  return std::tie(left.rule->held_by, left.card, left.rule) <
         std::tie(right.rule->held_by, right.card, right.rule);
}

[[gnu::noinline]] void put_in_order(const State& state, std::span<Reaction> reactions) {
  const auto is_earlier = [&](const Reaction& left, const Reaction& right) {
    return comes_before(state, left, right);
  };
  if (reactions.size() == 2 && is_earlier(reactions[1], reactions[0])) {
    std::swap(reactions[0], reactions[1]);
  } else if (reactions.size() > 2) {
    std::ranges::sort(reactions, is_earlier);
  }
}

/// Pushes the hook's rules that the event sets off onto `Interpreter::reactions`, in order, and
/// counts them. `frame` is scratch space.
template <typename Accept>
[[gnu::always_inline]] inline Value collect(Interpreter& interpreter, const Hook& hook,
                                            const Event& event, Frame& frame, Accept accept) {
  const State& state = interpreter.state;
  frame.interpreter = &interpreter;
  frame.state = &state;
  frame.event = &event;
  Value count = 0;
  for_each_listener(
      hook, frame, [&](const Rule& rule, Holder holder) __attribute__((always_inline)) {
        // Once the battle is ending, only a `final` rule fires.
        if ((!rule.final && (state.fallen & kEnding) != 0) || !accept(rule, holder)) {
          return;
        }
        Reaction& reaction = interpreter.reactions.add({});
        reaction.rule = &rule;
        reaction.owner = holder.owner;
        reaction.card = holder.card;
        reaction.stacks = static_cast<std::int32_t>(holder.stacks(state, rule));
        reaction.stops_with = rule.final ? 0 : (bit(holder.owner) & ~state.fallen) | kEnding;
        ++count;
      });
  const auto fired = [&] {
    return std::span{interpreter.reactions}.last(static_cast<std::size_t>(count));
  };
  if (count > 1) {
    put_in_order(state, fired());
  }
  if (interpreter.mode == Mode::full) [[unlikely]] {
    const Value first = interpreter.reactions.count() - count;
    interpreter.watcher != nullptr ? interpreter.watcher->sift(hook, event, first)
                                   : explain_silences(interpreter, hook, event, fired());
    count = interpreter.reactions.count() - first;
  }
  return count;
}

[[gnu::always_inline]] inline Value collect_triggers(Interpreter& interpreter, const Hook& hook,
                                                     const Event& event, Frame& frame) {
  return collect(interpreter, hook, event, frame,
                 [&](const Rule& rule, Holder holder) __attribute__((always_inline)) {
                   return !rule.limits.any || count_against_limits(interpreter.state, rule, holder);
                 });
}

/// The same for the `after` triggers of one of several events. Its reactions get this `staged`.
[[gnu::noinline]] bool collect_staged(Interpreter& interpreter, const Event& event, Value staged) {
  Frame frame;
  const Value count = collect_triggers(interpreter, event.action->after, event, frame);
  for (Reaction& reaction :
       std::span{interpreter.reactions}.last(static_cast<std::size_t>(count))) {
    reaction.staged = staged;
  }
  return count > 0;
}

[[gnu::always_inline]] inline void enter(Frame& frame, Interpreter& interpreter,
                                         const Reaction& reaction, const Event& event) {
  interpreter.prepare(frame, reaction.stops_with);
  frame.event = &event;
  set_context(frame, reaction.owner, reaction.card);
  frame[kAmount] = reaction.stacks;
}

/// `reaction` is read only before the effects run, so it may lie in `Interpreter::reactions`.
[[gnu::always_inline]] inline void run_rule_in(Frame& frame, Interpreter& interpreter,
                                               const Reaction& reaction, const Event& event) {
  if ((interpreter.state.fallen & reaction.stops_with) != 0) {
    return;
  }
  const Rule& rule = *reaction.rule;
  const Nesting nesting{interpreter, rule.site};
  interpreter.spend_action(rule.site);
  if (records(interpreter)) {
    interpreter.recorder->open_trigger(reaction, event);
  }
  enter(frame, interpreter, reaction, event);
  run(rule.body, frame);
  if (records(interpreter)) {
    interpreter.recorder->close();
  }
}

[[gnu::noinline]] void run_rule(Interpreter& interpreter, const Reaction& reaction,
                                const Event& event) {
  Frame frame;
  run_rule_in(frame, interpreter, reaction, event);
}

[[gnu::noinline]] void defer_rule(Interpreter& interpreter, const Reaction& reaction,
                                  const Event& event) {
  interpreter.spend_action(reaction.rule->site);
  NodeIndex& cause = interpreter.deferred.add({reaction, event}).event.node;
  cause = cause == Recorder::kAwaited ? kNoNode : cause;
}

/// Runs or defers a trigger as often as the modifiers on `trigger` say.
[[gnu::noinline]] void dispatch_modified(Interpreter& interpreter, Reaction reaction,
                                         const Event& event) {
  Event firing{*interpreter.program->built_ins.trigger, reaction.owner, reaction.owner};
  firing[kVia] = reaction.card;
  firing[slot_of("trigger.times")] = 1;
  firing[slot_of("trigger.by")] = event.action->index;
  modify(interpreter, interpreter.state, firing);
  interpreter.spend_steps(firing[slot_of("trigger.times")], reaction.rule->site->where());
  for (Value times = firing[slot_of("trigger.times")]; times > 0; --times) {
    (reaction.rule->defer ? defer_rule : run_rule)(interpreter, reaction, event);
  }
}

/// Runs or defers a trigger. `frame` is scratch space.
[[gnu::always_inline]] inline void dispatch(Interpreter& interpreter, const Reaction& reaction,
                                            const Event& event, Frame& frame) {
  if ((interpreter.program->built_ins.trigger->heard_before & interpreter.state.present) != 0)
      [[unlikely]] {
    dispatch_modified(interpreter, reaction, event);
  } else if (reaction.rule->defer) {
    defer_rule(interpreter, reaction, event);
  } else {
    run_rule_in(frame, interpreter, reaction, event);
  }
}

[[gnu::noinline]] void react_to_several(Interpreter& interpreter) {
  const Value first_event = interpreter.staged.count();
  const Value first = interpreter.reactions.count();
  for (const Event& event : interpreter.held_events) {
    if ((event.action->after.presence & interpreter.state.present) != 0 &&
        collect_staged(interpreter, event, interpreter.staged.count())) {
      interpreter.staged.add(event);
    }
  }
  interpreter.held_events.clear();
  Frame frame;
  for (Value place = first, end = interpreter.reactions.count(); place < end; ++place) {
    const Reaction& reaction = interpreter.reactions[place];
    dispatch(interpreter, reaction, Event{interpreter.staged[reaction.staged]}, frame);
  }
  interpreter.reactions.truncate(first);
  interpreter.staged.truncate(first_event);
}

/// The first replacement that matches, is not already at work and has its ration.
std::optional<Reaction> find_replacement(Interpreter& interpreter, const Event& event) {
  const Value first = interpreter.reactions.count();
  Frame frame;
  collect(interpreter, event.action->replacements, event, frame,
          [&](const Rule& rule, Holder holder) {
            return std::ranges::none_of(interpreter.replacing, [&](const Reaction& other) {
              return other.rule->site == rule.site && other.owner == holder.owner &&
                     other.card == holder.card;
            });
          });
  std::optional<Reaction> found;
  for (Value place = first; !found && place < interpreter.reactions.count(); ++place) {
    const Reaction& candidate = interpreter.reactions[place];
    if (!candidate.rule->limits.any || count_against_limits(interpreter.state, *candidate.rule,
                                                            {candidate.owner, candidate.card})) {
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
    const State& state = frozen_ != nullptr ? *frozen_ : interpreter_.state;
    if (interpreter_.mode == Mode::full) {
      modify(interpreter_, state, event, &derivations_);
    } else if (!modify_simply(state, event)) {
      modify(interpreter_, state, event);
    }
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

}  // namespace

bool admit(Interpreter& interpreter, Event& event, State* frozen) {
  if (event.action->is_tested && !event.action->verb->is_possible(interpreter, event)) {
    return false;
  }
  const Action& action = *event.action;
  const State& state = interpreter.state;
  const bool may_interrupt = (action.fast.interrupters & state.present) != 0;
  if (interpreter.mode == Mode::full ||
      (may_interrupt && (may_hear(action.replacements, state, event.source(), event.target()) ||
                         may_hear(action.before, state, event.source(), event.target())))) {
    return admit_in_full(interpreter, event, frozen);
  }
  if (frozen != nullptr) {
    frozen->adopt_newcomers(state);
  }
  // `admit_simply` has failed already, unless one of these kept it from trying.
  const bool is_untried = may_interrupt || frozen != nullptr;
  const State& read = frozen != nullptr ? *frozen : state;
  if (!is_untried || !modify_simply(read, event)) {
    modify(interpreter, read, event);
  }
  return true;
}

void run_reaction(Interpreter& interpreter, const Reaction& reaction, const Event& event) {
  run_rule(interpreter, reaction, event);
}

bool fire(Interpreter& interpreter, const Hook& hook, const Event& event) {
  Frame frame;
  const Value count = collect_triggers(interpreter, hook, event, frame);
  if (count == 0) {
    return false;
  }
  // Each reaction leaves the list as it found it, though perhaps in other memory.
  for (Value left = count; left > 0; --left) {
    dispatch(interpreter, interpreter.reactions.end()[-left], event, frame);
  }
  interpreter.reactions.erase(interpreter.reactions.end() - count, interpreter.reactions.end());
  return true;
}

void fire_for_each(Interpreter& interpreter, Event& event, Unit source, List targets) {
  const Value first = interpreter.reactions.count();
  for (Value place = 0; place < targets.count; ++place) {
    aim(event, source, as_unit(interpreter.item(targets, place)));
    collect_staged(interpreter, event, event.target());
  }
  Frame frame;
  for (Value place = first, end = interpreter.reactions.count(); place < end; ++place) {
    aim(event, source, as_unit(interpreter.reactions[place].staged));
    dispatch(interpreter, interpreter.reactions[place], event, frame);
  }
  interpreter.reactions.truncate(first);
}

void hold(Interpreter& interpreter, const Event& event) {
  interpreter.held_events.add(event);
  interpreter.unsettled |= kHasHeldEvents;
}

void react_to_held(Interpreter& interpreter) {
  if (interpreter.held_events.size() == 1) {
    const Event only = interpreter.held_events.back();
    interpreter.held_events.pop_back();
    react(interpreter, only);
    return;
  }
  react_to_several(interpreter);
}

}  // namespace cardtree::rules
