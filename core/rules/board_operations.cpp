#include "core/rules/boards.hpp"
#include "core/rules/plays.hpp"

namespace cardtree::rules::op {
namespace {

const Program& linked(const Frame& frame) { return *frame.interpreter->program; }

/// Row and column 0 for none.
TileId position_of(Value tile) {
  return tile_from_number(static_cast<int>(tile)).value_or(TileId{});
}

/// 0 if the board has no such tile.
Value tile_in(const Frame& frame, Value row, Value column) {
  if (row < 1 || row > kMaxBoardSide || column < 1 || column > kMaxBoardSide) {
    return 0;
  }
  const int tile = tile_number({static_cast<std::uint8_t>(row), static_cast<std::uint8_t>(column)});
  return find_tile(linked(frame), *frame.state, tile) != nullptr ? tile : 0;
}

template <typename Test>
Value tiles_where(const Expr& expr, Frame& frame, Test test) {
  const std::vector<Board::Tile>& tiles = settings_of(linked(frame), *frame.state).board.tiles;
  List list = frame.interpreter->allocate(std::ssize(tiles), expr.where);
  list.count = 0;
  for (const Board::Tile& tile : tiles) {
    if (test(tile.id)) {
      frame.interpreter->item(list, list.count++) = tile_number(tile.id);
    }
  }
  return list.pack();
}

}  // namespace

Value all_tiles(const Expr& expr, Frame& frame) {
  return tiles_where(expr, frame, [](TileId /*tile*/) { return true; });
}

Value free_tiles(const Expr& expr, Frame& frame) {
  const Unit unit = as_unit(evaluate(*expr.first, frame));
  const Newcomer ally{frame.state->is_enemy(unit) ? kEnemySide : kHeroSide};
  return tiles_where(expr, frame, [&](TileId tile) {
    return fits_on(linked(frame), *frame.state, ally, tile_number(tile));
  });
}

Value forward(const Expr& expr, Frame& frame) {
  const Unit unit = as_unit(evaluate(*expr.first, frame));
  const TileId own = position_of(tile_of(linked(frame), *frame.state, unit));
  return tile_in(frame, own.row, own.column + (frame.state->is_enemy(unit) ? -1 : 1));
}

Value facing(const Expr& expr, Frame& frame) {
  const State& state = *frame.state;
  const Unit unit = as_unit(evaluate(*expr.first, frame));
  const TileId own = position_of(tile_of(linked(frame), state, unit));
  Unit nearest = kNoUnit;
  int least = kMaxBoardSide;
  for (const Unit other : state.enemies_of(unit).all()) {
    const TileId theirs = position_of(tile_of(linked(frame), state, other));
    const int distance = std::abs(theirs.column - own.column);
    if (state.standing(other) && own.row != 0 && theirs.row == own.row && distance < least) {
      nearest = other;
      least = distance;
    }
  }
  return nearest;
}

Value tile_at(const Expr& expr, Frame& frame) {
  const Value row = evaluate(*expr.first, frame);
  return tile_in(frame, row, evaluate(*expr.second, frame));
}

Value tile_row(const Expr& expr, Frame& frame) {
  return position_of(evaluate(*expr.first, frame)).row;
}

Value tile_column(const Expr& expr, Frame& frame) {
  return position_of(evaluate(*expr.first, frame)).column;
}

Value tile_side(const Expr& expr, Frame& frame) {
  const Board::Tile* tile = find_tile(linked(frame), *frame.state, evaluate(*expr.first, frame));
  if (tile == nullptr || !tile->side) {
    return 0;
  }
  return *tile->side == Side::hero ? kHeroSide : kEnemySide;
}

Value tile_capacity(const Expr& expr, Frame& frame) {
  const Board::Tile* tile = find_tile(linked(frame), *frame.state, evaluate(*expr.first, frame));
  return tile != nullptr ? tile->capacity : 0;
}

Value tile_room(const Expr& expr, Frame& frame) {
  return room_on(linked(frame), *frame.state, evaluate(*expr.first, frame));
}

Value tile_units(const Expr& expr, Frame& frame) {
  const Mask units = units_on(linked(frame), *frame.state, evaluate(*expr.first, frame));
  const List list = frame.interpreter->allocate(std::popcount(units), expr.where);
  for (Value place = 0; place < list.count; ++place) {
    frame.interpreter->item(list, place) = nth_unit(*frame.state, units, place);
  }
  return list.pack();
}

Value adjacent_tiles(const Expr& expr, Frame& frame) {
  const TileId own = position_of(evaluate(*expr.first, frame));
  return tiles_where(expr, frame, [&](TileId tile) {
    return std::abs(tile.row - own.row) + std::abs(tile.column - own.column) == 1;
  });
}

}  // namespace cardtree::rules::op
