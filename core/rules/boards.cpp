#include "core/rules/boards.hpp"

#include <fmt/core.h>

#include "core/rules/changes.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

/// The unit that makes way for a `move_to` by taking the mover's tile; else none.
Unit swap_partner(const Program& program, const State& state, const Event& move) {
  const Unit mover = move.target();
  const Value there = move[slot_of("move_to.tile")];
  if (move[slot_of("move_to.swap")] == 0 ||
      fits_on(program, state, as_newcomer(program, state, mover), there)) {
    return kNoUnit;
  }
  const Unit other = nth_unit(state, units_on(program, state, there) & ~bit(mover), 0);
  Newcomer displaced = as_newcomer(program, state, other);
  displaced.leaving |= bit(mover);
  return fits_on(program, state, displaced, tile_of(program, state, mover)) ? other : kNoUnit;
}

}  // namespace

const Board::Tile* find_tile(const Program& program, const State& state, Value tile) {
  const std::optional<TileId> id = tile_from_number(static_cast<int>(tile));
  return id ? settings_of(program, state).board.find(*id) : nullptr;
}

void set_tile(Interpreter& interpreter, Unit unit, Value tile) {
  const Program& program = *interpreter.program;
  assert(program.engine.tile != 0);
  set_unit_variable(interpreter, program.variables[program.engine.tile], unit, tile);
}

Mask units_on(const Program& program, const State& state, Value tile) {
  Mask units = 0;
  const Mask standing = (state.rows[0].members | state.rows[1].members) & ~state.fallen;
  for (const Unit unit : UnitsIn{tile != 0 ? standing : 0}) {
    units |= tile_of(program, state, unit) == tile ? bit(unit) : 0;
  }
  return units;
}

Value room_on(const Program& program, const State& state, Value tile, Mask leaving) {
  const Board::Tile* found = find_tile(program, state, tile);
  Value room = found != nullptr ? found->capacity : 0;
  for (const Unit unit : UnitsIn{units_on(program, state, tile) & ~leaving}) {
    room -= program.units[state.unit(unit, kUnitDef)].size;
  }
  return room;
}

Newcomer as_newcomer(const Program& program, const State& state, Unit unit) {
  return {state.is_enemy(unit) ? kEnemySide : kHeroSide,
          program.units[state.unit(unit, kUnitDef)].size, bit(unit)};
}

bool fits_on(const Program& program, const State& state, const Newcomer& unit, Value tile) {
  const Board::Tile* found = find_tile(program, state, tile);
  const Side side = unit.side == kHeroSide ? Side::hero : Side::enemy;
  return found != nullptr && found->side.value_or(side) == side &&
         room_on(program, state, tile, unit.leaving) >= unit.size;
}

Value first_fitting_tile(const Program& program, const State& state, const Newcomer& unit) {
  for (const Board::Tile& tile : settings_of(program, state).board.tiles) {
    if (fits_on(program, state, unit, tile_number(tile.id))) {
      return tile_number(tile.id);
    }
  }
  return 0;
}

void take_first_tiles(Interpreter& interpreter) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  if (settings_of(program, state).board.tiles.empty()) {
    return;
  }
  for (Unit unit = kFirstUnit; unit < as_unit(state.unit_count); ++unit) {
    const UnitDef& def = program.units[state.unit(unit, kUnitDef)];
    if (def.tile == 0) {
      continue;
    }
    if (!fits_on(program, state, as_newcomer(program, state, unit), def.tile)) {
      fail((*def.entry)["tile"].where(),
           fmt::format("{} cannot stand on this tile", to_string(state.public_id(unit))),
           "the board must have the tile, for that side and with room left");
    }
    set_tile(interpreter, unit, def.tile);
  }
}

bool verbs::can_move_to(const Interpreter& interpreter, const Event& event) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  const Value tile = event[slot_of("move_to.tile")];
  Newcomer mover = as_newcomer(program, state, event.target());
  mover.leaving |= bit(swap_partner(program, state, event));
  return tile != tile_of(program, state, event.target()) && fits_on(program, state, mover, tile);
}

void verbs::move_to(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  // A trigger before it, or another unit of its batch, may have taken the room.
  if (!can_move_to(interpreter, event)) {
    return;
  }
  const Value left = tile_of(program, state, event.target());
  if (const Unit other = swap_partner(program, state, event); other != kNoUnit) {
    set_tile(interpreter, other, left);
  }
  set_tile(interpreter, event.target(), event[slot_of("move_to.tile")]);
  event[slot_of("move_to.moved")] = 1;
  event[slot_of("move_to.before")] = left;
}

}  // namespace cardtree::rules
