#include "core/rules/endings.hpp"

#include <fmt/core.h>

#include "core/rules/boards.hpp"
#include "core/rules/seats.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

/// The standing, and the dead who keep their side in the battle.
Mask still_in(const Program& program, const State& state) {
  Mask units = ~state.fallen;
  if (program.engine.lingers != 0) [[unlikely]] {
    const Slot slot = program.variables[program.engine.lingers].slot;
    for (Unit unit = kFirstUnit; unit < as_unit(state.unit_count); ++unit) {
      units |= state.unit(unit, slot) != 0 && state.unit(unit, kGone) == 0 ? bit(unit) : 0;
    }
  }
  return units;
}

/// The first verdict of a command stands.
void give_verdict(Interpreter& interpreter, const Event& event, Outcome verdict) {
  if (!interpreter.state.in_battle()) {
    fail(place_of(event),
         fmt::format("'{}' can be done only in a battle", event.action->definition->id),
         "a room ends its run with 'end_run'");
  }
  if (interpreter.verdict == Outcome::ongoing) {
    interpreter.verdict = verdict;
  }
  interpreter.state.fallen |= kEnding;
}

}  // namespace

Outcome outcome_of(const Program& program, const State& state) {
  const Mask units = still_in(program, state);
  const Mask enemies = state.rows[1].members;
  const bool heroes_are_out = (vital_heroes(program, state) & units) == 0;
  if (const Mask rivals = state.seats & enemies; rivals != 0 && (rivals & units) == 0) {
    return heroes_are_out ? Outcome::draw : Outcome::win;
  }
  if (heroes_are_out) {
    return Outcome::loss;
  }
  return (enemies & units) == 0 && state.in_battle() && !settings_of(program, state).is_endless
             ? Outcome::win
             : Outcome::ongoing;
}

void verbs::win(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  give_verdict(interpreter, event,
               interpreter.state.is_enemy(event.target()) ? Outcome::loss : Outcome::win);
}

void verbs::lose(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  give_verdict(interpreter, event,
               interpreter.state.is_enemy(event.target()) ? Outcome::win : Outcome::loss);
}

void verbs::tie(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  give_verdict(interpreter, event, Outcome::draw);
}

void verbs::flee(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  give_verdict(interpreter, event,
               interpreter.state.is_enemy(event.target()) ? Outcome::win : Outcome::fled);
}

}  // namespace cardtree::rules
