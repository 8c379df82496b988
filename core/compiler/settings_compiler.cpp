#include "core/compiler/settings_compiler.hpp"

#include <fmt/core.h>

#include "core/compiler/signatures.hpp"
#include "core/content/rule_schemas.hpp"

namespace cardtree::compiler {
namespace {

int read_capacity(Linker& linker, const Json& written, int usual) {
  const Value capacity = written.integer().value_or(usual);
  if (capacity < 1 || capacity > kMaxNumber) {
    linker.error(written.where(), "a tile's capacity must be at least 1",
                 "for a gap in the board, write null");
  }
  return static_cast<int>(std::clamp<Value>(capacity, 1, kMaxNumber));
}

Board::Tile read_tile(Linker& linker, const Json& written, TileId id, int capacity) {
  if (written.is_object()) {
    check_schema(written, tile_schema(), linker.faults);
  }
  const std::string& side = (written.is_object() ? written["side"] : written).text();
  if (!written.is_object() && side != "hero" && side != "enemy" && side != "any") {
    linker.error(written.where(), R"(a tile is "hero", "enemy", "any", null or an object)");
  }
  Board::Tile tile{.id = id,
                   .capacity = read_capacity(linker, written["capacity"], capacity),
                   .name = written["name"]};
  if (side == "hero" || side == "enemy") {
    tile.side = side == "hero" ? Side::hero : Side::enemy;
  }
  return tile;
}

Board read_board(Linker& linker, const Json& written) {
  const Json& tiles = written["tiles"];
  const bool is_grid = std::ranges::any_of(tiles.items(), &Json::is_array);
  const Value rows = is_grid ? std::ssize(tiles.items()) : written["rows"].integer().value_or(1);
  if (is_grid && written["rows"].integer().value_or(rows) != rows) {
    linker.error(written["rows"].where(), fmt::format("'tiles' has {} rows", rows),
                 "'rows' repeats a single row, so leave it out here");
  }
  const int capacity = read_capacity(linker, written["capacity"], 1);
  Board board{.rows = static_cast<int>(std::clamp<Value>(rows, 0, kMaxBoardSide))};
  for (int row = 1; row <= board.rows; ++row) {
    const Json& line = is_grid ? tiles.items()[static_cast<std::size_t>(row - 1)] : tiles;
    if (rows > kMaxBoardSide || line.items().size() > kMaxBoardSide || !line.is_array()) {
      linker.error(line.where(),
                   line.is_array() ? fmt::format("a board is limited to {0} rows and {0} columns",
                                                 kMaxBoardSide)
                                   : R"(expected a row of tiles here, such as ["hero", "enemy"])");
      return {};
    }
    std::uint8_t column = 0;
    for (const Json& tile : line.items()) {
      board.columns = std::max<int>(board.columns, ++column);
      if (!tile.is_null()) {
        board.tiles.push_back(
            read_tile(linker, tile, {static_cast<std::uint8_t>(row), column}, capacity));
      }
    }
  }
  if (board.tiles.empty()) {
    linker.error(written.where(), "a board needs at least one tile");
  }
  linker.require_in_std(Section::variables, "tile");
  return board;
}

const Action* read_turns(Linker& linker, const Json& id) {
  const Action* action = linker.program.actions[linker.require(Section::actions, id)];
  if (action != nullptr && (!is_callable(*action) || action->param_count > 0)) {
    linker.error(
        id.where(), fmt::format("'{}' cannot give out the turns", id.text()),
        "name an action with no parameters, such as alternating, by_speed or by_countdown");
  }
  return action;
}

}  // namespace

BattleSettings compile_settings(Linker& linker, Layers keys, const BattleSettings& usual) {
  Program& program = linker.program;
  BattleSettings settings = usual;
  if (keys["board"].is_object()) {
    settings.board = read_board(linker, keys["board"]);
  }
  settings.is_endless = keys["endless"].boolean().value_or(usual.is_endless);
  const bool has_rival = std::ranges::any_of(keys["enemies"].items(), [](const Json& entry) {
    return entry["commanded"].boolean().value_or(false);
  });
  if (!keys["turns"].is_null()) {
    settings.turns = read_turns(linker, keys["turns"]);
  } else if (settings.turns == nullptr && (has_rival || program.has_party)) {
    settings.turns = program.actions[linker.require_in_std(Section::actions, "alternating")];
  }
  if (settings.turns != nullptr) {
    program.built_ins.prepare_battle =
        program.actions[linker.require_in_std(Section::actions, "prepare_battle")];
  }
  return settings;
}

Value read_first_tile(Linker& linker, const Json& entry) {
  const Json* written = entry.find("tile");
  if (written == nullptr) {
    return 0;
  }
  const std::vector<Json>& pair = written->items();
  const auto is_on_a_board = [](const Json& each) {
    return each.integer() >= 1 && each.integer() <= kMaxBoardSide;
  };
  if (pair.size() != 2 || !std::ranges::all_of(pair, is_on_a_board)) {
    linker.error(written->where(), "'tile' takes [row, column], each counted from 1");
    return 0;
  }
  return tile_number({static_cast<std::uint8_t>(pair[0].integer().value_or(0)),
                      static_cast<std::uint8_t>(pair[1].integer().value_or(0))});
}

void check_first_tiles(Linker& linker, const Board& board, std::span<const Value> heroes,
                       std::span<const LineUpEntry> enemies) {
  std::map<TileId, Value> taken;
  const auto check = [&](Value index, Side side) {
    const UnitDef& def = linker.program.units[index];
    const std::optional<TileId> id = tile_from_number(static_cast<int>(def.tile));
    if (!id) {
      return;
    }
    const Location& where = (*def.entry)["tile"].where();
    const Board::Tile* tile = board.find(*id);
    taken[*id] += def.size;
    if (tile == nullptr) {
      linker.error(
          where, board.tiles.empty() ? "this battle has no 'board'" : "the board has no such tile");
    } else if (tile->side.value_or(side) != side) {
      linker.error(where, "this tile is the other side's");
    } else if (taken[*id] > tile->capacity) {
      linker.error(where, fmt::format("this tile is full: its capacity is {}", tile->capacity));
    }
  };
  for (const Value hero : heroes) {
    check(hero, Side::hero);
  }
  for (const LineUpEntry& entry : enemies) {
    check(entry.unit_def, Side::enemy);
  }
}

}  // namespace cardtree::compiler
