#include "core/rules/reactions.hpp"

#include <fmt/core.h>

#include "core/rules/effects.hpp"
#include "core/rules/listeners.hpp"
#include "core/rules/modifiers.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/silences.hpp"

namespace cardtree::rules {
namespace {

/// Counts one match against a rule's `cooldown`, `limit` and `every`. False if it may not fire.
[[gnu::always_inline]] inline bool take_ration(Machine& machine, const Reaction& reaction) {
  const Rule& rule = *reaction.rule;
  State& state = machine.state;
  const auto counter = [&](Slot slot) -> std::int32_t& {
    return counter_of(state, reaction.owner, reaction.card, slot);
  };
  if ((rule.cooldown > 0 && state.turn < counter(rule.ready_turn)) ||
      (rule.limit > 0 && counter(rule.fired_count) >= rule.limit)) {
    return false;
  }
  if (rule.every > 0) {
    std::int32_t& matches = counter(rule.match_count);
    if (++matches < rule.every) {
      return false;
    }
    matches = 0;
  }
  if (rule.limit > 0) {
    ++counter(rule.fired_count);
  }
  if (rule.cooldown > 0) {
    counter(rule.ready_turn) =
        static_cast<int>(std::min(kMaxNumber, Value{state.turn} + rule.cooldown));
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
                      reaction.rule->held,
                      reaction.card,
                      reaction.rule};
  };
  std::ranges::sort(reactions, {}, key);
}

/// Pushes the hook's rules that the event sets off onto `Machine::reactions`, in order.
template <typename Accept>
[[gnu::always_inline]] inline void collect(Machine& machine, const Hook& hook, const Event& event,
                                           Accept accept) {
  const State& state = machine.state;
  const Value first = machine.reactions.count();
  Frame frame;
  frame.machine = &machine;
  frame.state = &state;
  frame.event = &event;
  for_each_listener(hook, frame, [&](const Rule& rule) {
    const Mask needs = rule.final ? 0 : (bit(frame[kOwner]) & ~state.fallen) | kEnding;
    const Reaction reaction{&rule, frame[kOwner], frame[kSelf], frame[kAmount], needs};
    if ((state.fallen & needs) == 0 && accept(reaction)) {
      machine.reactions.push_back(reaction);
    }
  });
  const auto fired = std::span{machine.reactions}.subspan(static_cast<std::size_t>(first));
  if (fired.size() > 1) {
    put_in_order(state, fired);
  }
  if (machine.recorder != nullptr && machine.recorder->explains()) [[unlikely]] {
    explain_silences(machine, hook, event, fired);
  }
}

void collect_triggers(Machine& machine, const Hook& hook, const Event& event) {
  collect(machine, hook, event, [&](const Reaction& reaction) {
    return !reaction.rule->rationed || take_ration(machine, reaction);
  });
}

void enter(Frame& frame, Machine& machine, const Reaction& reaction, const Event& event) {
  machine.prepare(frame, reaction.needs);
  frame.event = &event;
  speak_as(frame, reaction.owner, reaction.card);
  frame[kAmount] = reaction.stacks;
}

void run_rule(Machine& machine, const Reaction& reaction, const Event& event) {
  if ((machine.state.fallen & reaction.needs) != 0) {
    return;
  }
  const Rule& rule = *reaction.rule;
  const Nesting nesting{machine, rule.site};
  machine.spend_action(rule.site);
  if (machine.recorder != nullptr) {
    machine.recorder->open_trigger(reaction, event);
  }
  Frame frame;
  enter(frame, machine, reaction, event);
  run(rule.body, frame);
  if (machine.recorder != nullptr) {
    machine.recorder->close();
  }
}

/// Runs or defers a trigger, as often as the modifiers on `trigger` say.
void dispatch(Machine& machine, const Reaction& reaction, const Event& event) {
  const Action& trigger = *machine.program->known.trigger;
  Value times = 1;
  if ((trigger.gate & machine.state.present) != 0) [[unlikely]] {
    Event firing = event_for(trigger, reaction.owner, reaction.owner);
    firing[kVia] = reaction.card;
    firing[kFirstParam] = 1;
    firing[kByAction] = event.action->index;
    modify(machine, machine.state, firing);
    times = firing[kFirstParam];
    machine.spend_steps(times, reaction.rule->site->where());
  }
  for (; times > 0; --times) {
    if (reaction.rule->defer) {
      machine.spend_action(reaction.rule->site);
      machine.deferred.push_back({reaction, event});
      NodeIndex& cause = machine.deferred.back().event.node;
      cause = cause == Recorder::kAwaited ? kNoNode : cause;
    } else {
      run_rule(machine, reaction, event);
    }
  }
}

/// The first replacement that matches, is not already at work and has its ration.
std::optional<Reaction> find_replacement(Machine& machine, const Event& event) {
  const Value first = machine.reactions.count();
  collect(machine, event.action->replacements, event, [&](const Reaction& reaction) {
    return std::ranges::none_of(machine.replacing, [&](const Reaction& other) {
      return other.rule->site == reaction.rule->site && other.owner == reaction.owner &&
             other.card == reaction.card;
    });
  });
  std::optional<Reaction> found;
  for (Value place = first; !found && place < machine.reactions.count(); ++place) {
    const Reaction& candidate = machine.reactions[place];
    if (!candidate.rule->rationed || take_ration(machine, candidate)) {
      found = candidate;
    }
  }
  machine.reactions.truncate(first);
  return found;
}

/// Works an event's parameters out from those that its effect gave.
class Amounts {
 public:
  Amounts(Machine& machine, const Event& event, State* frozen)
      : machine_(machine), given_(event), frozen_(frozen) {}

  void apply_to(Event& event) {
    std::copy(given_.slots.begin() + kFirstParam, given_.slots.end(),
              event.slots.begin() + kFirstParam);
    if (frozen_ != nullptr) {
      frozen_->adopt_newcomers(machine_.state);
    }
    derivations_.clear();
    const bool explains = machine_.recorder != nullptr && machine_.recorder->explains();
    modify(machine_, frozen_ != nullptr ? *frozen_ : machine_.state, event,
           explains ? &derivations_ : nullptr);
  }

  void explain() {
    for (Derivation& derivation : derivations_) {
      derivation.node = Recorder::kAwaited;
      machine_.recorder->explain(std::move(derivation));
    }
  }

 private:
  Machine& machine_;
  Event given_;
  State* frozen_;
  std::vector<Derivation> derivations_;
};

/// False if one cancels the event.
bool pass_replacements(Machine& machine, Event& event, Amounts& amounts) {
  const Value first = machine.replacing.count();
  bool goes_on = true;
  while (goes_on) {
    const std::optional<Reaction> found = find_replacement(machine, event);
    if (!found) {
      break;
    }
    machine.replacing.push_back(*found);
    run_rule(machine, *found, event);
    goes_on = found->rule->operand != nullptr;
    if (goes_on) {
      Frame frame;
      enter(frame, machine, *found, event);
      if (const Unit other = evaluate(*found->rule->operand, frame);
          machine.state.standing(other)) {
        event[kTarget] = other;
      }
      amounts.apply_to(event);
    }
  }
  machine.replacing.truncate(first);
  return goes_on;
}

[[gnu::noinline]] bool admit_in_full(Machine& machine, Event& event, State* frozen) {
  const Action& action = *event.action;
  const State& state = machine.state;
  const Mask fallen_before = state.fallen;
  Amounts amounts{machine, event, frozen};
  event.node = Recorder::kAwaited;
  amounts.apply_to(event);
  if ((action.replacements.presence & state.present) != 0 &&
      !pass_replacements(machine, event, amounts)) {
    return false;
  }
  if ((action.before.presence & state.present) != 0 && fire(machine, action.before, event)) {
    amounts.apply_to(event);
  }
  // A source or target that fell meanwhile ends the action; one that rose is spared its `die`.
  const Mask involved = bit(event[kSource]) | bit(event[kTarget]);
  const Mask fell = state.fallen & ~fallen_before & involved;
  const Mask rose = fallen_before & ~state.fallen & bit(event[kTarget]);
  if ((fell | rose) != 0) {
    return false;
  }
  amounts.explain();
  return true;
}

void run_deferred_effects(Machine& machine, const Deferred& entry) {
  const Effect& effect = *entry.effect;
  if ((machine.state.fallen & entry.reaction.needs) != 0) {
    return;
  }
  const Nesting nesting{machine, effect.site};
  Frame frame;
  machine.prepare(frame, entry.reaction.needs);
  frame.event = &entry.event;
  std::copy_n(&machine.kept_slots[entry.kept], effect.local, frame.slots.begin());
  if (machine.recorder != nullptr) {
    machine.recorder->open_deferred(effect, frame[kSource], frame[kVia], entry.event.node);
  }
  run(effect.body, frame);
  if (machine.recorder != nullptr) {
    machine.recorder->close();
  }
}

}  // namespace

bool admit(Machine& machine, Event& event, State* frozen) {
  const Action& action = *event.action;
  const Mask early = action.replacements.presence | action.before.presence;
  if (((early & machine.state.present) != 0 &&
       (may_hear(action.replacements, machine.state, event) ||
        may_hear(action.before, machine.state, event))) ||
      frozen != nullptr || (machine.recorder != nullptr && machine.recorder->explains())) {
    return admit_in_full(machine, event, frozen);
  }
  if (!modify_simply(machine.state, event)) {
    modify(machine, machine.state, event);
  }
  return true;
}

bool fire(Machine& machine, const Hook& hook, const Event& event) {
  const Value first = machine.reactions.count();
  collect_triggers(machine, hook, event);
  const Value end = machine.reactions.count();
  for (Value place = first; place < end; ++place) {
    dispatch(machine, Reaction{machine.reactions[place]}, event);
  }
  machine.reactions.truncate(first);
  return end > first;
}

void hold(Machine& machine, const Event& event) {
  machine.held.push_back(event);
  machine.unsettled |= kHasHeld;
}

void react_to_held(Machine& machine) {
  if (machine.held.size() == 1) {
    const Event only = machine.held.back();
    machine.held.pop_back();
    react(machine, only);
    return;
  }
  const Value first_event = machine.staged.count();
  const Value first = machine.reactions.count();
  for (const Event& event : machine.held) {
    const Value earlier = machine.reactions.count();
    if ((event.action->after.presence & machine.state.present) != 0) {
      collect_triggers(machine, event.action->after, event);
    }
    for (Value place = earlier; place < machine.reactions.count(); ++place) {
      machine.reactions[place].staged = machine.staged.count();
    }
    if (earlier < machine.reactions.count()) {
      machine.staged.push_back(event);
    }
  }
  machine.held.clear();
  for (Value place = first, end = machine.reactions.count(); place < end; ++place) {
    const Reaction reaction = machine.reactions[place];
    dispatch(machine, reaction, Event{machine.staged[reaction.staged]});
  }
  machine.reactions.truncate(first);
  machine.staged.truncate(first_event);
}

void remember(Machine& machine, const Event& event) {
  const Action& action = *event.action;
  if (!action.remembered) {
    return;
  }
  if (machine.state.history.size() > kMaxHistory) {
    fail(place_of(event),
         fmt::format("the history went past the limit of {} actions", kMaxHistory));
  }
  Memory memory{static_cast<std::int32_t>(action.index), machine.state.turn};
  for (Slot slot = 0; slot < action.slots_end(); ++slot) {
    if (slot < kFirstParam || (!action.at(slot).type.is_list && !action.at(slot).secret)) {
      memory.slots[static_cast<std::size_t>(slot)] = static_cast<std::int32_t>(event[slot]);
    }
  }
  machine.state.history.push_back(memory);
}

void defer(const Effect& effect, const Frame& frame) {
  Machine& machine = *frame.machine;
  machine.spend_action(effect.site);
  Deferred entry{{.needs = frame.needs | kEnding},
                 frame.event != nullptr ? *frame.event : Event{},
                 &effect,
                 machine.kept_slots.count()};
  entry.event.node = machine.recorder != nullptr ? machine.recorder->current() : kNoNode;
  machine.kept_slots.insert(machine.kept_slots.end(), frame.slots.begin(),
                            frame.slots.begin() + effect.local);
  machine.deferred.push_back(entry);
}

void run_deferred(Machine& machine, Value first, Value end) {
  for (Value place = first; place < end; ++place) {
    // A copy, since running it may grow the queue.
    const Deferred entry = machine.deferred[place];
    if (entry.effect != nullptr) {
      run_deferred_effects(machine, entry);
    } else {
      run_rule(machine, entry.reaction, entry.event);
    }
  }
}

void drain_deferred(Machine& machine, Value first, Value base) {
  while (first < machine.deferred.count()) {
    const Value end = machine.deferred.count();
    run_deferred(machine, std::exchange(first, end), end);
  }
  machine.deferred.truncate(base);
  if (base == 0) {
    machine.kept_slots.clear();
  }
}

}  // namespace cardtree::rules
