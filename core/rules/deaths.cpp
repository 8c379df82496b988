#include "core/rules/deaths.hpp"

#include "core/rules/actions.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/modifiers.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/recorder.hpp"

namespace cardtree::rules {
namespace {

void let_die(Machine& machine, Mask felled) {
  State& state = machine.state;
  Frame engine;
  machine.prepare(engine, 0);
  // Copies, since a death may summon into a row.
  for (const Row& row : std::array{state.rows}) {
    for (const Unit unit : row.all()) {
      if (has_bit(felled & machine.dying, unit)) {
        Event death = event_for(*machine.program->known.die, state.unit(unit, kKiller), unit);
        const Nesting nesting{machine, nullptr};
        perform(machine, death, engine);
        machine.dying &= ~bit(unit);
        state.unit(unit, kKiller) = 0;
      }
    }
  }
  if (machine.dying == 0 && verdict(state) != Outcome::ongoing) {
    state.fallen |= kEnding;
  }
}

void resize_units(Machine& machine) {
  State& state = machine.state;
  const Landmarks& known = machine.program->known;
  for (Unit unit = 1; unit < state.unit_count; ++unit) {
    if (!state.standing(unit)) {
      continue;
    }
    const Value size = derive(machine, state, *known.max_hp, unit, 0, state.unit(unit, kBaseMaxHp));
    const Value growth = size - state.unit(unit, kMaxHp);
    if (growth == 0) {
      continue;
    }
    if (machine.recorder != nullptr) {
      Event event = event_for(*known.resize, unit, unit);
      machine.recorder->open(event);
    }
    set_unit_slot(machine, unit, kMaxHp, size);
    set_unit_slot(machine, unit, kHp,
                  std::min(size, state.unit(unit, kHp) + std::max<Value>(growth, 0)));
    if (machine.recorder != nullptr) {
      machine.recorder->close();
    }
  }
}

}  // namespace

void settle(Machine& machine, const Event* event) {
  // Reactions settle only what they do themselves, so these deaths come after them all.
  const Mask unsettled = std::exchange(machine.unsettled, machine.unsettled & kHasAuras);
  if (event != nullptr) {
    react(machine, *event);
  }
  if ((unsettled & kHasHeld) != 0) {
    react_to_held(machine);
  }
  if (const Mask felled = unsettled & ~(kHasHeld | kHasAuras); felled != 0) {
    let_die(machine, felled);
  }
  if ((unsettled & kHasAuras) != 0) {
    resize_units(machine);
  }
}

Outcome verdict(const State& state) {
  if ((state.seats & ~state.fallen) == 0) {
    return Outcome::loss;
  }
  return (state.rows[1].members & ~state.fallen) == 0 ? Outcome::win : Outcome::ongoing;
}

}  // namespace cardtree::rules
