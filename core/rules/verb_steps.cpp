#include "core/rules/calls.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/draws.hpp"
#include "core/rules/fast_paths.hpp"
#include "core/rules/intents.hpp"
#include "core/rules/listeners.hpp"
#include "core/rules/steps.hpp"
#include "core/rules/turns.hpp"

// The verbs that battles spend their time in, done with no Event. Each struct's `run` does what the
// life cycle and the verb would; or it changes nothing and returns false, if the case is rare.
namespace cardtree::rules {
namespace {

/// The Event that an instruction's call would have had, before its results.
[[gnu::always_inline]] inline Event event_at(const Instruction& at, const Frame& frame, Unit target,
                                             Value given) {
  Event event = at.effect->call.prototype;
  aim(event, frame.source(), target);
  event[kVia] = frame[kVia];
  event[at.slot] = given;
  return event;
}

/// A call's amount after any modifiers. -1 if working it out touches a budget, which the life cycle
/// must then do in its own order.
[[gnu::noinline]] Value modified_amount(const Instruction& at, Frame& frame, Unit target,
                                        Value given) {
  Interpreter& interpreter = *frame.interpreter;
  if (interpreter.actions_left == 0) {
    return -1;
  }
  const Value steps_left = interpreter.steps_left;
  Event event = event_at(at, frame, target, given);
  modify(interpreter, interpreter.state, event);
  return std::exchange(interpreter.steps_left, steps_left) == steps_left ? event[kFirstParam] : -1;
}

/// An instruction's call, with its target and its one argument worked out.
template <Mode InMode>
struct QuietCall {
  const Instruction& at;
  Frame& frame;
  Interpreter& interpreter;
  Unit target;
  Value given;

  [[nodiscard]] Unit source() const { return source_for(*at.action, frame.source(), target); }

  /// The amount after modifiers, or -1 if it needs the life cycle.
  [[nodiscard, gnu::always_inline]] Value amount() const {
    const State& state = interpreter.state;
    if ((at.action->modifiers.presence & state.present) == 0) {
      return std::max<Value>(given, 0);
    }
    const Value total =
        simple_total(*at.action, state, listeners_of(state, source(), target), frame.via(), given);
    return total != kNotSimple ? std::max<Value>(total, 0)
                               : modified_amount(at, frame, target, given);
  }

  /// Counts the action, and does `work` inside its node, to which `describe(recorder, node)` adds.
  template <typename Describe, typename Work>
  [[gnu::always_inline]] void perform(Describe describe, Work work) const {
    interpreter.spend_action(at.effect->site);
    const auto open = [&](Recorder& recorder) __attribute__((always_inline)) {
      describe(recorder, recorder.open(*at.action, at.effect->site, source(), target));
    };
    within_node<InMode>(interpreter, open, work);
  }
};

constexpr auto kNothingToAdd = [](Recorder& /*recorder*/, Node& /*node*/) {};

NodeIndex open_node(const Interpreter& interpreter) {
  return records(interpreter) ? interpreter.recorder->current() : kNoNode;
}

/// Fires the `after` triggers of a hit that felled nobody, and those of its `hp_loss`.
[[gnu::noinline]] void announce_hit(const Instruction& at, Frame& frame, Unit target, Value lost,
                                    Value blocked) {
  Interpreter& interpreter = *frame.interpreter;
  const State& state = interpreter.state;
  const Action& hp_loss = *interpreter.program->built_ins.hp_loss;
  const bool is_hit_heard = (at.action->after.presence & state.present) != 0;
  const Unit source = source_for(*at.action, frame.source(), target);
  if (lost > 0 && (hp_loss.after.presence & state.present) != 0 &&
      may_hear(hp_loss.after, state, source, target)) {
    Event loss{hp_loss, source, target};
    loss.call = &at.effect->call;
    loss.node = open_node(interpreter);
    loss[kVia] = frame[kVia];
    loss[slot_of("hp_loss.amount")] = lost;
    loss[slot_of("hp_loss.by")] = at.action->index;
    is_hit_heard ? hold(interpreter, loss)
                 : static_cast<void>(fire(interpreter, hp_loss.after, loss));
  }
  if (is_hit_heard) {
    Event hit = event_at(at, frame, target, lost + blocked);
    hit.node = open_node(interpreter);
    hit[slot_of("attack.hp_lost")] = lost;
    hit[slot_of("attack.blocked")] = blocked;
    interpreter.unsettled == 0 ? static_cast<void>(fire(interpreter, at.action->after, hit))
                               : follow_up(interpreter, hit);
  }
}

/// Fires the `after` triggers of an `apply` or a `remove`, which has these results, or of a
/// `move_card`, for which both are 0.
[[gnu::noinline]] void announce_call(const Instruction& at, Frame& frame, Unit target, Value given,
                                     Value first, Value second) {
  Event event = event_at(at, frame, target, given);
  event.node = open_node(*frame.interpreter);
  event[slot_of("apply.before")] = first;
  event[slot_of("apply.after")] = second;
  fire(*frame.interpreter, at.action->after, event);
}

template <bool MeetsBlock>
struct QuietHit {
  template <Mode InMode>
  [[gnu::always_inline]] static bool run(const QuietCall<InMode>& call) {
    Interpreter& interpreter = call.interpreter;
    const State& state = interpreter.state;
    const Value amount = call.amount();
    const Value block = state.unit(call.target, kBlock);
    const Value hp = state.unit(call.target, kHp);
    const Value blocked = MeetsBlock ? std::min(block, amount) : 0;
    const Value lost = amount - blocked;
    if (amount < 0 || lost >= hp) {
      return false;
    }
    std::uint32_t results = 0;
    const auto describe = [&](Recorder& recorder, Node& node) __attribute__((always_inline)) {
      const Action::Record& record = call.at.action->record;
      recorder.add_numbers(node, record.params.data(), amount);
      results = recorder.add_results<verbs::kHitResults.all().size()>(node, record);
    };
    call.perform(describe, [&]() __attribute__((always_inline)) {
      set_unit_slot<InMode>(interpreter, call.target, kBlock, block - blocked);
      set_unit_slot<InMode>(interpreter, call.target, kHp, hp - lost);
      if ((call.at.hearers & state.present) != 0) {
        announce_hit(call.at, call.frame, call.target, lost, blocked);
      }
      if constexpr (InMode == Mode::recorded) {
        interpreter.recorder->set_numbers(results, lost, blocked);
      }
    });
    return true;
  }
};

struct QuietBlock {
  template <Mode InMode>
  [[gnu::always_inline]] static bool run(const QuietCall<InMode>& call) {
    const Value amount = call.amount();
    const Value block = call.interpreter.state.unit(call.target, kBlock) + amount;
    if (amount < 0 || block > kMaxNumber) {
      return false;
    }
    call.perform(
        [&](Recorder& recorder, Node& node) {
          recorder.add_numbers(node, call.at.action->record.params.data(), amount);
        },
        [&] { set_unit_slot<InMode>(call.interpreter, call.target, kBlock, block); });
    return true;
  }
};

template <bool Applies>
struct QuietStacks {
  template <Mode InMode>
  [[gnu::always_inline]] static bool run(const QuietCall<InMode>& call) {
    const Status& status = *call.at.status;
    const Value before = call.interpreter.state.unit(call.target, status.slot);
    const Value stacks = Applies ? call.given : std::max<Value>(call.given, 0);
    const Value removed = std::min(stacks, std::abs(before));
    if (Applies && std::abs(before + stacks) > kMaxNumber) {
      return false;
    }
    const Value less = before < 0 ? before + removed : before - removed;
    const Value after =
        Applies ? std::min(std::max(before + stacks, status.min), status.max) : less;
    std::uint32_t results = 0;
    const auto describe = [&](Recorder& recorder, Node& node) {
      const Action::Record& record = call.at.action->record;
      node.subject = status.definition;
      recorder.add_datum(node, record.params[0].blank, status.definition);
      if (stacks != 0) {
        recorder.add_numbers(node, &record.params[1], stacks);
      }
      results = recorder.add_results<Applies ? 2 : 1>(node, record);
    };
    call.perform(describe, [&]() __attribute__((always_inline)) {
      Interpreter& interpreter = call.interpreter;
      set_stacks<InMode>(interpreter, call.target, status, after);
      if ((call.at.hearers & interpreter.state.present) != 0) {
        announce_call(call.at, call.frame, call.target, stacks, Applies ? before : removed,
                      Applies ? after : 0);
      }
      if constexpr (InMode == Mode::recorded) {
        Applies ? interpreter.recorder->set_numbers(results, before, after)
                : interpreter.recorder->set_numbers(results, removed);
      }
    });
    return true;
  }
};

template <On Place, bool Adds>
struct QuietStore {
  template <Mode InMode>
  [[gnu::always_inline]] static bool run(const QuietCall<InMode>& call) {
    Interpreter& interpreter = call.interpreter;
    const Variable& variable = *call.at.variable;
    const Value before = Place == On::unit ? interpreter.state.unit(call.target, variable.slot)
                                           : interpreter.state.battle_values[variable.slot];
    const Value value = Adds ? before + call.given : call.given;
    if (Adds && std::abs(value) > kMaxNumber) {
      return false;
    }
    const auto describe = [&](Recorder& recorder, Node& node) __attribute__((always_inline)) {
      recorder.add_assignment(node, *call.at.action, variable, call.given, before);
    };
    call.perform(describe, [&] {
      Place == On::unit ? set_unit_variable<InMode>(interpreter, variable, call.target, value)
                        : set_variable(interpreter, variable, 0, value);
    });
    return true;
  }
};

struct QuietDraw {
  template <Mode InMode>
  [[gnu::always_inline]] static bool run(const QuietCall<InMode>& call) {
    Interpreter& interpreter = call.interpreter;
    const Value amount = std::max<Value>(call.given, 0);
    std::uint32_t result = 0;
    const auto describe = [&](Recorder& recorder, Node& node) {
      recorder.add_numbers(node, call.at.action->record.params.data(), amount);
      result = recorder.add_results<1>(node, call.at.action->record);
    };
    call.perform(describe, [&] {
      const Value count =
          draw_in_bulk<InMode>(call.frame, *call.at.action, call.source(), call.target, amount);
      if constexpr (InMode == Mode::recorded) {
        interpreter.recorder->set_numbers(result, count);
      }
    });
    return true;
  }
};

struct QuietShuffle {
  template <Mode InMode>
  [[gnu::always_inline]] static bool run(const QuietCall<InMode>& call) {
    const auto describe = [&](Recorder& recorder, Node& node) {
      node.subject = call.interpreter.program->zones[call.given].definition;
      recorder.add_datum(node, call.at.action->record.params[0].blank, node.subject);
    };
    call.perform(describe, [&] { shuffle_pile(call.interpreter, call.target, call.given); });
    return true;
  }
};

struct QuietAct {
  template <Mode InMode>
  [[gnu::always_inline]] static bool run(const QuietCall<InMode>& call) {
    call.perform(kNothingToAdd, [&] { act_on_intent<InMode>(call.frame, call.target); });
    return true;
  }
};

/// With `again` false.
struct QuietPlan {
  template <Mode InMode>
  [[gnu::always_inline]] static bool run(const QuietCall<InMode>& call) {
    call.perform(kNothingToAdd, [&] {
      if (call.interpreter.state.unit(call.target, kIntent) == 0) {
        plan_move(call.interpreter, call.target);
      }
    });
    return true;
  }
};

struct QuietNextTurn {
  template <Mode InMode>
  [[gnu::always_inline]] static bool run(const QuietCall<InMode>& call) {
    call.perform(kNothingToAdd, [&] {
      begin_turn<InMode>(call.interpreter, call.interpreter.state.seats,
                         call.at.effect->site->where());
    });
    return true;
  }
};

struct QuietMove {
  template <Mode InMode>
  [[gnu::always_inline]] static bool run(const QuietCall<InMode>& call) {
    const Card card = as_card(call.given);
    if (card != kNoCard) {
      move_quietly<InMode>(call.interpreter, call.at.effect->call, call.frame.source(), card, [&] {
        if ((call.at.hearers & call.interpreter.state.present) != 0) {
          announce_call(call.at, call.frame, kNoUnit, card, 0, 0);
        }
      });
    }
    return true;
  }
};

/// The life cycle of an instruction's call.
template <Mode InMode>
[[gnu::noinline]] const Instruction* perform_call(const Instruction& at, Frame& frame, Unit target,
                                                  Value given) {
  const Call& call = at.effect->call;
  if (given == 0 && !call.needed.empty()) {
    return at.next;
  }
  Event event = event_at(at, frame, target, given);
  perform_in<InMode, false>(*frame.interpreter, event, frame, call.heard_before);
  return at.next;
}

/// `Quiet` is one of the structs above, or void.
template <Mode InMode, typename Quiet, bool HasExpr>
const Instruction* call_verb(const Instruction& at, Frame& frame) {
  if (must_stop(frame)) {
    return at.exit;
  }
  Interpreter& interpreter = *frame.interpreter;
  const Call& call = at.effect->call;
  const Unit target = as_unit(frame[at.target] & call.target_mask);
  if (!can_reach(call, interpreter.state, target)) {
    return at.next;
  }
  const Value given = HasExpr ? evaluate(*at.expr, frame) : at.value;
  if constexpr (!std::is_void_v<Quiet>) {
    if (is_quiet(interpreter, at.listeners) &&
        Quiet::run(QuietCall<InMode>{at, frame, interpreter, target, given})) [[likely]] {
      return at.next;
    }
  }
  return perform_call<InMode>(at, frame, target, given);
}

template <typename Quiet>
constexpr Steps kConstantStepsOf{call_verb<Mode::unrecorded, Quiet, false>,
                                 call_verb<Mode::recorded, Quiet, false>};
template <typename Quiet>
constexpr steps::VerbSteps kStepsOf{
    kConstantStepsOf<Quiet>,
    {call_verb<Mode::unrecorded, Quiet, true>, call_verb<Mode::recorded, Quiet, true>}};

}  // namespace

const steps::VerbSteps steps::kCall = kStepsOf<void>;
const steps::VerbSteps steps::kHitThroughBlock = kStepsOf<QuietHit<true>>;
const steps::VerbSteps steps::kHitPastBlock = kStepsOf<QuietHit<false>>;
const steps::VerbSteps steps::kGainBlock = kStepsOf<QuietBlock>;
const steps::VerbSteps steps::kApply = kStepsOf<QuietStacks<true>>;
const steps::VerbSteps steps::kRemove = kStepsOf<QuietStacks<false>>;
const steps::VerbSteps steps::kSetOnUnit = kStepsOf<QuietStore<On::unit, false>>;
const steps::VerbSteps steps::kChangeOnUnit = kStepsOf<QuietStore<On::unit, true>>;
const steps::VerbSteps steps::kChangeOnBattle = kStepsOf<QuietStore<On::battle, true>>;
const steps::VerbSteps steps::kDraw = kStepsOf<QuietDraw>;
const steps::VerbSteps steps::kMoveCard = kStepsOf<QuietMove>;
const Steps steps::kAct = kConstantStepsOf<QuietAct>;
const Steps steps::kPlan = kConstantStepsOf<QuietPlan>;
const Steps steps::kNextTurn = kConstantStepsOf<QuietNextTurn>;
const Steps steps::kShuffle = kConstantStepsOf<QuietShuffle>;

}  // namespace cardtree::rules
