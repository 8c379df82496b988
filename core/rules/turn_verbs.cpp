#include "core/rules/actions.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/intents.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/setup.hpp"
#include "core/rules/verbs.hpp"

namespace cardtree::rules {
namespace {

void act(Machine& machine, Event& event, const Frame& caller) {
  const Unit unit = event[kTarget];
  if (machine.state.unit(unit, kIntent) == 0) {
    return;
  }
  const Value queue = machine.deferred.count();
  if (machine.recorder == nullptr && machine.program->known.cast->can_go_unheard) {
    const Value move = machine.state.unit(unit, kIntent);
    const Unit target = aim_of(machine.state, unit);
    spend_intent(machine, unit);
    machine.spend_action(nullptr);
    cast_move(machine, unit, target, move);
  } else {
    Event move = cast_of_intent(machine, unit);
    spend_intent(machine, unit);
    perform(machine, move, caller);
  }
  if (queue < machine.deferred.count()) {
    drain_deferred(machine, queue, queue);
  }
}

void plan(Machine& machine, Event& event, const Frame& /*caller*/) {
  if (event[kFirstParam] != 0 || machine.state.unit(event[kTarget], kIntent) == 0) {
    plan_move(machine, event[kTarget]);
  }
}

void intend(Machine& machine, Event& event, const Frame& /*caller*/) {
  intend_move(machine, event[kTarget], event[kFirstParam]);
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

void summon(Machine& machine, Event& event, const Frame& caller) {
  auto [def, hp, place, side, unit] = slots_of<5>(event);
  const State& state = machine.state;
  if (side == 0) {
    side = event[kSource] != 0 ? state.unit(event[kSource], kSide) : kEnemySide;
  }
  const Row& row = state.rows[side == kHeroSide ? 0 : 1];
  unit = spawn_unit(machine, def, side, place_in_row(state, row, place), hp, place_of(event));
  Event planning = event_for(*machine.program->known.plan, unit, unit);
  const Nesting nesting{machine, nullptr};
  perform(machine, planning, caller);
}

void change_place(Machine& machine, Event& event, const Frame& /*caller*/) {
  const State& state = machine.state;
  const Unit unit = event[kTarget];
  move_unit(machine, unit, place_in_row(state, state.allies_of(unit), event[kFirstParam], unit));
}

void leave(Machine& machine, Event& event, const Frame& /*caller*/) {
  const Unit unit = event[kTarget];
  set_intent(machine, unit, 0, 0);
  set_unit_slot(machine, unit, kGone, 1);
  machine.state.fallen |= bit(unit);
  machine.unsettled |= bit(unit);
}

void die(Machine& machine, Event& event, const Frame& /*caller*/) {
  const Unit unit = event[kTarget];
  if (machine.state.standing(unit)) {
    set_unit_slot(machine, unit, kHp, 0);
    machine.state.fallen |= bit(unit);
    machine.unsettled |= bit(unit);
  }
  set_intent(machine, unit, 0, 0);
  set_unit_slot(machine, unit, kDead, 1);
}

void revive(Machine& machine, Event& event, const Frame& /*caller*/) {
  State& state = machine.state;
  const Unit unit = event[kTarget];
  if (state.standing(unit) || state.unit(unit, kGone) != 0) {
    return;
  }
  state.fallen &= ~bit(unit);
  machine.dying &= ~bit(unit);
  set_unit_slot(machine, unit, kDead, 0);
  set_unit_slot(machine, unit, kHp, std::min<Value>(event[kFirstParam], state.unit(unit, kMaxHp)));
  if (state.unit(unit, kIntent) == 0) {
    plan_move(machine, unit);
  }
}

void end_turn(Machine& machine, Event& event, const Frame& /*caller*/) {
  if (has_bit(machine.state.seats, event[kTarget])) {
    set_unit_slot(machine, event[kTarget], kEnded, 1);
  }
}

void reset_variable(Machine& machine, const Variable& variable) {
  const State& state = machine.state;
  const auto reset = [&](Value which) {
    if (state.cell(variable, which) != variable.initial) {
      set_variable(machine, variable, which, variable.initial);
    }
  };
  if (variable.bearers != 0) {
    std::ranges::for_each(state.piles[variable.bearers], reset);
  } else {
    for_each_holder(state, variable, reset);
  }
}

void next_turn(Machine& machine, Event& event, const Frame& /*caller*/) {
  const Program& program = *machine.program;
  State& state = machine.state;
  set_battle_field(machine, "turn", state.turn, checked(Value{state.turn} + 1, place_of(event)));
  ++state.turn;
  for (Mask seats = state.seats; seats != 0; seats &= seats - 1) {
    set_unit_slot(machine, lowest_bit(seats), kEnded, 0);
  }
  for (const Value index : program.turn_variables) {
    reset_variable(machine, program.variables[index]);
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
