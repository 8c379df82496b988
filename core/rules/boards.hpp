#pragma once

#include "core/rules/interpreter.hpp"

/// Tiles, and who stands on them. A tile's Value is its `tile_number`.
namespace cardtree::rules {

/// Those of the battle that is being fought.
inline const BattleSettings& settings_of(const Program& program, const State& state) {
  return state.run && state.run->battle != 0 ? program.battles[state.run->battle].settings
                                             : program.settings;
}

/// Null for none, and for what is not on this battle's board.
const Board::Tile* find_tile(const Program& program, const State& state, Value tile);
/// 0 for a unit that is off the board. A fallen unit keeps its tile, but takes no room.
inline Value tile_of(const Program& program, const State& state, Unit unit) {
  return state.unit(unit, program.variables[program.engine.tile].slot);
}
void set_tile(Interpreter& interpreter, Unit unit, Value tile);
/// The standing units on a tile.
Mask units_on(const Program& program, const State& state, Value tile);
/// A tile's capacity, less the sizes of the units on it. Those in `leaving` are not counted.
Value room_on(const Program& program, const State& state, Value tile, Mask leaving = 0);

/// A unit that is to stand somewhere.
struct Newcomer {
  Value side = kHeroSide;
  Value size = 1;
  /// The units that make way for it.
  Mask leaving = 0;
};
Newcomer as_newcomer(const Program& program, const State& state, Unit unit);
bool fits_on(const Program& program, const State& state, const Newcomer& unit, Value tile);
/// The first tile on which it fits, by row and then by column; else 0.
Value first_fitting_tile(const Program& program, const State& state, const Newcomer& unit);

/// Puts each unit on the tile that its entry in the battle names. Throws a Fault if one cannot.
void take_first_tiles(Interpreter& interpreter);

}  // namespace cardtree::rules
