#include "core/rules/boards.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/intents.hpp"
#include "core/rules/life_cycle.hpp"
#include "core/rules/setup.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

/// The fallen unit of this row that an action is about, or none. It is the target of the action
/// that a rule heard, else its own source, else the unit that is dying.
Unit fallen_landmark(const Interpreter& interpreter, const Row& row, const Event& event,
                     const Frame& caller) {
  if (!interpreter.program->has_rules_version(2)) {
    return kNoUnit;
  }
  const Mask fallen = row.members & interpreter.state.fallen;
  for (const Unit unit :
       {caller.event != nullptr ? caller.event->target() : kNoUnit, event.source()}) {
    if (has_bit(fallen, unit)) {
      return unit;
    }
  }
  const auto dying = std::ranges::find_if(
      row.all(), [&](Unit unit) { return has_bit(fallen & interpreter.dying, unit); });
  return dying != row.all().end() ? *dying : kNoUnit;
}

/// Turns a place among the standing into a place in the row, which counts the fallen too. Where
/// fallen units lie at that place, it is as near as can be to right behind `landmark`, or else
/// behind them all. `mover` is left out of both counts.
Value place_in_row(const State& state, const Row& row, Value place, Unit landmark,
                   Unit mover = kNoUnit) {
  Value index = 0;
  bool is_past_landmark = false;
  for (const Unit unit : row.all()) {
    if (unit == mover) {
      continue;
    }
    if (place == 0 && (is_past_landmark || state.standing(unit))) {
      break;
    }
    place -= state.standing(unit) ? 1 : 0;
    is_past_landmark = is_past_landmark || unit == landmark;
    ++index;
  }
  return index;
}

Value side_to_join(const State& state, const Event& summon) {
  if (const Value side = summon[slot_of("summon.side")]; side != 0) {
    return side;
  }
  return summon.source() != kNoUnit ? state.unit(summon.source(), kSide) : kEnemySide;
}

/// Where a summoned unit will stand; none if there is no room. 0 if the battle has no board.
std::optional<Value> tile_for_summoned(const Interpreter& interpreter, const Event& summon) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  if (program.engine.tile == 0 || settings_of(program, state).board.tiles.empty()) {
    return 0;
  }
  const Newcomer unit{side_to_join(state, summon),
                      program.units[summon[slot_of("summon.unit_def")]].size};
  const Value named = summon[slot_of("summon.tile")];
  const Value tile = named != 0 ? named : first_fitting_tile(program, state, unit);
  return fits_on(program, state, unit, tile) ? std::optional{tile} : std::nullopt;
}

/// Its own tile if that has room, else the first that has; none if none has. 0 is off the board.
std::optional<Value> tile_for_revived(const Interpreter& interpreter, Unit unit) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  const Value own = tile_of(program, state, unit);
  if (own == 0 || fits_on(program, state, as_newcomer(program, state, unit), own)) {
    return own;
  }
  const Value first = first_fitting_tile(program, state, as_newcomer(program, state, unit));
  return first != 0 ? std::optional{first} : std::nullopt;
}

/// `pairs` lists each variable's index and then its value.
void set_summoned_vars(Interpreter& interpreter, Unit unit, List pairs) {
  for (Value place = 0; place < pairs.count; place += 2) {
    set_variable(interpreter, interpreter.program->variables[interpreter.item(pairs, place)], unit,
                 interpreter.item(pairs, place + 1));
  }
}

}  // namespace

bool verbs::can_summon(const Interpreter& interpreter, const Event& event) {
  return tile_for_summoned(interpreter, event).has_value();
}

bool verbs::can_revive(const Interpreter& interpreter, const Event& event) {
  return tile_for_revived(interpreter, event.target()).has_value();
}

void verbs::summon(Interpreter& interpreter, Event& event, const Frame& caller) {
  const State& state = interpreter.state;
  const std::optional<Value> tile = tile_for_summoned(interpreter, event);
  if (!tile) {
    return;
  }
  const Value side = event[slot_of("summon.side")] = side_to_join(state, event);
  const Row& row = state.rows[side == kHeroSide ? 0 : 1];
  const Unit unit = spawn_unit(interpreter, event[slot_of("summon.unit_def")], side,
                               place_in_row(state, row, event[slot_of("summon.place")],
                                            fallen_landmark(interpreter, row, event, caller)),
                               event[slot_of("summon.hp")], place_of(event));
  event[slot_of("summon.unit")] = unit;
  if (*tile != 0) {
    set_tile(interpreter, unit, event[slot_of("summon.tile")] = *tile);
  }
  take_orders_from(interpreter, unit, event.source());
  set_summoned_vars(interpreter, unit, List::unpack(event[slot_of("summon.vars")]));
  Event planning{*interpreter.program->built_ins.plan, unit, unit};
  const Nesting nesting{interpreter, nullptr};
  perform(interpreter, planning, caller);
}

void verbs::move_in_row(Interpreter& interpreter, Event& event, const Frame& caller) {
  const State& state = interpreter.state;
  const Unit unit = event.target();
  const Row& row = state.allies_of(unit);
  move_unit(interpreter, unit,
            place_in_row(state, row, event[slot_of("move_unit.place")],
                         fallen_landmark(interpreter, row, event, caller), unit));
}

void verbs::leave(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Unit unit = event.target();
  set_intent(interpreter, unit, 0, kNoUnit);
  set_unit_slot(interpreter, unit, kGone, 1);
  interpreter.state.fallen |= bit(unit);
  interpreter.unsettled |= bit(unit);
}

void verbs::die(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Unit unit = event.target();
  if (interpreter.state.standing(unit)) {
    set_unit_slot(interpreter, unit, kHp, 0);
    interpreter.state.fallen |= bit(unit);
    interpreter.unsettled |= bit(unit);
  }
  set_intent(interpreter, unit, 0, kNoUnit);
  set_unit_slot(interpreter, unit, kDead, 1);
}

void verbs::revive(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  State& state = interpreter.state;
  const Unit unit = event.target();
  const std::optional<Value> tile = tile_for_revived(interpreter, unit);
  if (state.standing(unit) || state.unit(unit, kGone) != 0 || !tile) {
    return;
  }
  if (*tile != 0) {
    set_tile(interpreter, unit, *tile);
  }
  state.fallen &= ~bit(unit);
  interpreter.dying &= ~bit(unit);
  set_unit_slot(interpreter, unit, kDead, 0);
  set_unit_slot(interpreter, unit, kHp,
                std::min<Value>(event[slot_of("revive.hp")], state.unit(unit, kMaxHp)));
  if (state.unit(unit, kIntent) == 0) {
    plan_move(interpreter, unit);
  }
}

}  // namespace cardtree::rules
