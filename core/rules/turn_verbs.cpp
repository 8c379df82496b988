#include "core/rules/actions.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/intents.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/setup.hpp"
#include "core/rules/verbs.hpp"

namespace cardtree::rules {
namespace {

void act(Interpreter& interpreter, Event& event, const Frame& caller) {
  const Unit unit = event[kTarget];
  if (interpreter.state.unit(unit, kIntent) == 0) {
    return;
  }
  const Value queue = interpreter.deferred.count();
  if (interpreter.recorder == nullptr && interpreter.program->built_ins.cast->can_go_unheard) {
    const Value move = interpreter.state.unit(unit, kIntent);
    const Unit target = aim_of(interpreter.state, unit);
    spend_intent(interpreter, unit);
    interpreter.spend_action(nullptr);
    cast_move(interpreter, unit, target, move);
  } else {
    Event move = cast_of_intent(interpreter, unit);
    spend_intent(interpreter, unit);
    perform(interpreter, move, caller);
  }
  if (queue < interpreter.deferred.count()) {
    drain_deferred(interpreter, queue, queue);
  }
}

void plan(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  if (event[kFirstParam] != 0 || interpreter.state.unit(event[kTarget], kIntent) == 0) {
    plan_move(interpreter, event[kTarget]);
  }
}

void intend(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  intend_move(interpreter, event[kTarget], event[kFirstParam]);
}

/// The place in a row, the fallen included, that is `place` among the standing, once `mover` has
/// stepped out of it.
Value place_in_row(const State& state, const Row& row, Value place, Unit mover = 0) {
  Value index = 0;
  for (const Unit unit : row.all()) {
    if (unit == mover) {
      continue;
    }
    if (state.standing(unit) && place-- == 0) {
      break;
    }
    ++index;
  }
  return index;
}

void summon(Interpreter& interpreter, Event& event, const Frame& caller) {
  auto [def, hp, place, side, unit] = slots_of<5>(event);
  const State& state = interpreter.state;
  if (side == 0) {
    side = event[kSource] != 0 ? state.unit(event[kSource], kSide) : kEnemySide;
  }
  const Row& row = state.rows[side == kHeroSide ? 0 : 1];
  unit = spawn_unit(interpreter, def, side, place_in_row(state, row, place), hp, place_of(event));
  Event planning = event_for(*interpreter.program->built_ins.plan, unit, unit);
  const Nesting nesting{interpreter, nullptr};
  perform(interpreter, planning, caller);
}

void change_place(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const State& state = interpreter.state;
  const Unit unit = event[kTarget];
  move_unit(interpreter, unit,
            place_in_row(state, state.allies_of(unit), event[kFirstParam], unit));
}

void leave(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Unit unit = event[kTarget];
  set_intent(interpreter, unit, 0, 0);
  set_unit_slot(interpreter, unit, kGone, 1);
  interpreter.state.fallen |= bit(unit);
  interpreter.unsettled |= bit(unit);
}

void die(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Unit unit = event[kTarget];
  if (interpreter.state.standing(unit)) {
    set_unit_slot(interpreter, unit, kHp, 0);
    interpreter.state.fallen |= bit(unit);
    interpreter.unsettled |= bit(unit);
  }
  set_intent(interpreter, unit, 0, 0);
  set_unit_slot(interpreter, unit, kDead, 1);
}

void revive(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  State& state = interpreter.state;
  const Unit unit = event[kTarget];
  if (state.standing(unit) || state.unit(unit, kGone) != 0) {
    return;
  }
  state.fallen &= ~bit(unit);
  interpreter.dying &= ~bit(unit);
  set_unit_slot(interpreter, unit, kDead, 0);
  set_unit_slot(interpreter, unit, kHp,
                std::min<Value>(event[kFirstParam], state.unit(unit, kMaxHp)));
  if (state.unit(unit, kIntent) == 0) {
    plan_move(interpreter, unit);
  }
}

void end_turn(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  if (has_bit(interpreter.state.seats, event[kTarget])) {
    set_unit_slot(interpreter, event[kTarget], kEnded, 1);
  }
}

void reset_variable(Interpreter& interpreter, const Variable& variable) {
  const State& state = interpreter.state;
  const auto reset = [&](Value which) {
    if (state.cell(variable, which) != variable.initial) {
      set_variable(interpreter, variable, which, variable.initial);
    }
  };
  if (variable.bearers != 0) {
    std::ranges::for_each(state.piles[variable.bearers], reset);
  } else {
    for_each_holder(state, variable, reset);
  }
}

void next_turn(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  set_battle_field(interpreter, "turn", state.turn,
                   checked(Value{state.turn} + 1, place_of(event)));
  ++state.turn;
  for (Mask seats = state.seats; seats != 0; seats &= seats - 1) {
    set_unit_slot(interpreter, lowest_bit(seats), kEnded, 0);
  }
  for (const Value index : program.turn_variables) {
    reset_variable(interpreter, program.variables[index]);
  }
}

}  // namespace

std::span<const NamedVerb> turn_verbs() {
  static constexpr NamedVerb kVerbs[] = {
      {"play_card", play_card},
      {"cast", cast},
      {"act", act},
      {"plan", plan},
      {"intend", intend},
      {"summon", summon},
      {"move_unit", change_place},
      {"leave", leave},
      {"die", die},
      {"revive", revive},
      {"end_turn", end_turn},
      {"next_turn", next_turn},
  };
  return kVerbs;
}

}  // namespace cardtree::rules
