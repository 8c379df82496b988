#include "core/rules/calls.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/fast_paths.hpp"
#include "core/rules/intents.hpp"
#include "core/rules/steps.hpp"

// Steps that do several actions at once while no rule hears any of them.
namespace cardtree::rules {
namespace {

template <Mode InMode>
const Instruction* move_zone(const Instruction& at, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  if (must_stop(frame) || !is_quiet(interpreter, at.listeners)) {
    return at.other;
  }
  const State& state = interpreter.state;
  const Call& call = at.effect->call;
  const Unit owner = frame.unit(at.target);
  const std::span<const Card> cards = state.piles[state.pile(owner, at.value)];
  if (!cards.empty()) {
    interpreter.spend_steps(std::ssize(cards), call.cards->where);
    interpreter.spend_actions(call.site, std::ssize(cards));
    within_node<InMode>(
        interpreter, [&](Recorder& recorder) { recorder.open_move(call, frame.source(), cards); },
        [&] { pour_zone<InMode>(interpreter, owner, at.value, at.span); });
  }
  return at.next;
}

template <Mode InMode>
const Instruction* move_cards(const Instruction& at, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  if (must_stop(frame) || !is_quiet(interpreter, at.listeners)) {
    return at.other;
  }
  const State& state = interpreter.state;
  const Call& call = at.effect->call;
  const List list = List::unpack(evaluate(*call.cards, frame));
  if (list.count == 0) {
    return at.next;
  }
  const std::span<const std::int32_t> cards{&interpreter.item(list, 0),
                                            static_cast<std::size_t>(list.count)};
  const CardPlace first = state.cards[cards.front()];
  const bool is_whole_zone =
      first.zone != at.span &&
      std::ranges::equal(cards, state.piles[state.pile(first.owner, first.zone)]);
  interpreter.spend_actions(call.site, list.count);
  const auto open = [&](Recorder& recorder) { recorder.open_move(call, frame.source(), cards); };
  within_node<InMode>(interpreter, open, [&] {
    if (is_whole_zone) {
      pour_zone<InMode>(interpreter, first.owner, first.zone, at.span);
      return;
    }
    for (const std::int32_t card : cards) {
      move_card<InMode>(interpreter, as_card(card), state.cards[card].owner, at.span);
    }
  });
  return at.next;
}

template <Mode InMode>
const Instruction* plan_row(const Instruction& at, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const Mask units = members_of(at.row, frame);
  if (must_stop(frame) || units == 0 || !is_quiet(interpreter, at.listeners) ||
      interpreter.actions_left < Value{kMaxUnits}) {
    return at.other;
  }
  pay_for_row(at, interpreter);
  const List targets = list_in_order(interpreter, units);
  interpreter.actions_left -= targets.count;
  const auto open = [&](Recorder& recorder) {
    recorder.open_for_each(at.effect->call, frame.source(), targets);
  };
  within_node<InMode>(interpreter, open, [&] {
    for (Value place = 0; place < targets.count; ++place) {
      if (const Unit unit = as_unit(interpreter.item(targets, place));
          interpreter.state.unit(unit, kIntent) == 0) {
        plan_move(interpreter, unit);
      }
    }
  });
  return at.next;
}

/// The effects of a reset's action, for one unit.
template <Mode InMode>
[[gnu::always_inline]] inline void reset_unit(const Instruction& at, const Frame& frame,
                                              Unit unit) {
  Interpreter& interpreter = *frame.interpreter;
  const Value before = interpreter.state.unit(unit, at.slot);
  interpreter.actions_left -= before != 0 ? 2 : 1;
  if (before == 0) {
    return;
  }
  const auto open = [&](Recorder& recorder) __attribute__((always_inline)) {
    const Call& set = at.action->body.effects.front().body.front().call;
    Node& node =
        recorder.open(set.action(), set.site, source_for(*at.action, frame.source(), unit), unit);
    recorder.add_assignment(node, set.action(), *at.variable, at.value, before);
  };
  within_node<InMode>(interpreter, open, [&]() __attribute__((always_inline)) {
    set_unit_variable<InMode>(interpreter, *at.variable, unit, at.value);
  });
}

template <Mode InMode, bool OnRow>
const Instruction* reset(const Instruction& at, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  // Near a limit it takes the long way, so that a fault names the same rules.
  if (must_stop(frame) || !is_quiet(interpreter, at.listeners) ||
      interpreter.actions_left < 2 * Value{kMaxUnits} ||
      interpreter.depth >= interpreter.checked_depth) {
    return at.other;
  }
  if constexpr (OnRow) {
    pay_for_row(at, interpreter);
  }
  const Mask units =
      OnRow ? members_of(at.row, frame) : bit(frame[at.target]) & ~interpreter.state.fallen;
  if constexpr (InMode == Mode::unrecorded) {
    for (const Unit unit : UnitsIn{units}) {
      reset_unit<InMode>(at, frame, unit);
    }
  } else if (is_single(units)) {
    const Unit unit = first_unit(units);
    interpreter.recorder->open(*at.action, at.effect->site,
                               source_for(*at.action, frame.source(), unit), unit);
    reset_unit<InMode>(at, frame, unit);
    interpreter.recorder->close();
  } else if (units != 0) {
    const List targets = list_in_order(interpreter, units);
    interpreter.recorder->open_for_each(at.effect->call, frame.source(), targets);
    for (Value place = 0; place < targets.count; ++place) {
      reset_unit<InMode>(at, frame, as_unit(interpreter.item(targets, place)));
    }
    interpreter.recorder->close();
  }
  return at.next;
}

}  // namespace

const Steps steps::kPlanRow{plan_row<Mode::unrecorded>, plan_row<Mode::recorded>};
const Steps steps::kReset{reset<Mode::unrecorded, false>, reset<Mode::recorded, false>};
const Steps steps::kResetRow{reset<Mode::unrecorded, true>, reset<Mode::recorded, true>};
const Steps steps::kMoveCards{move_cards<Mode::unrecorded>, move_cards<Mode::recorded>};
const Steps steps::kMoveZone{move_zone<Mode::unrecorded>, move_zone<Mode::recorded>};

}  // namespace cardtree::rules
