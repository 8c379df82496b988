#include "view/stage/board_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <span>

namespace cardtree::view {
namespace {

/// Between the top bar and the hand.
constexpr Rect kBoardRoom{16, 56, kStageWidth - 32, 450};
/// The width beside the board for none, one, and more of a side's units.
constexpr std::array<float, 3> kWidthBeside{24, 186, 290};
constexpr float kGapBetweenTiles = 8;

/// A line of units is no taller than this, is tight below the next, and is not split below the
/// last.
constexpr float kTallestLine = 290;
constexpr float kTightLine = 230;
constexpr float kLowestLine = 140;
/// A unit's place is no wider than this, and units move to another line below the next.
constexpr float kWidestPlace = 200;
constexpr float kNarrowPlace = 108;
/// A tile that holds more units than this is no wider for it.
constexpr int kMostPlacesInWidth = 6;

/// The room that the HUD needs round a body, in a line of some height.
struct Margins {
  float mark_scale = 1;
  float above = 0;
  float below = 0;
  bool tight = false;
};

Margins margins_in(float line) {
  if (line >= kTightLine) {
    return {.above = 50, .below = 66};
  }
  const float scale = std::min(1.F, line / 165);
  return {.mark_scale = scale, .above = 2, .below = 48 * scale, .tight = true};
}

const std::vector<UnitId>& row_on(Side side, const Snapshot& snapshot) {
  return side == Side::hero ? snapshot.hero_row : snapshot.enemy_row;
}

/// The fallen count too, so that the tiles stay where they are for the whole battle.
BoardLayout::Area area_beside(Side side, const Snapshot& snapshot, bool is_duel) {
  const auto count = static_cast<std::size_t>(std::ranges::count_if(
      row_on(side, snapshot), [&](UnitId id) { return snapshot.unit(id)->variable("tile") == 0; }));
  // In a duel, the HUD has a side's hand and its played card there.
  const float width = kWidthBeside.at(std::clamp<std::size_t>(count, is_duel ? 1 : 0, 2));
  const float height = count > 2 ? kBoardRoom.h : 320;
  return {{side == Side::hero ? kBoardRoom.x : kBoardRoom.right() - width,
           kBoardRoom.bottom() - height, width, height},
          count > 2 ? 2 : 1};
}

/// The left edge of each column, and then the right edge of the last.
std::vector<float> column_edges(const Board& board, float left, float right) {
  std::vector<float> places(static_cast<std::size_t>(board.columns), 1);
  for (const Board::Tile& tile : board.tiles) {
    float& widest = places[tile.id.column - 1U];
    widest = std::max(widest, static_cast<float>(std::min(tile.capacity, kMostPlacesInWidth)));
  }
  float total = 0;
  for (const float each : places) {
    total += each;
  }
  const float step = std::min(kWidestPlace, (right - left) / total);
  std::vector<float> edges{(left + right - step * total) / 2};
  for (const float each : places) {
    edges.push_back(edges.back() + step * each);
  }
  return edges;
}

int lines_for(std::ptrdiff_t units, float width, int most) {
  const float needed = std::ceil(static_cast<float>(units) * kNarrowPlace / width);
  return std::clamp(static_cast<int>(needed), 1, std::max(1, most));
}

Rect ground_of(const Rect& cell, float line, BoardStyle style) {
  const float feet = cell.y + line - margins_in(line).below;
  const float gap = std::min(kGapBetweenTiles, std::min(cell.w, line) / 10);
  if (style == BoardStyle::floors) {
    return {cell.x, feet - 2, cell.w, cell.bottom() - feet};
  }
  const float top = std::max(cell.y, feet - std::min(line * 0.56F, 124.F));
  return {cell.x + gap / 2, top, cell.w - gap, cell.bottom() - top - 1};
}

/// `units` are from the left.
void fill_area(const BoardLayout::Area& area, std::span<const UnitId> units,
               const BattleAppearance& appearances, std::map<UnitId, Placement>& placed) {
  // The body of a usual unit.
  constexpr Vec2 kUsualBody{125, 168};
  const auto count = static_cast<int>(units.size());
  const int lines = lines_for(count, area.rect.w, area.lines);
  const int longest = (count + lines - 1) / lines;
  const float height = area.rect.h / static_cast<float>(area.lines);
  const float width = std::min(kWidestPlace, area.rect.w / static_cast<float>(longest));
  const Margins margins = margins_in(height);
  const Vec2 room{width * 1.05F, height - margins.above - margins.below};
  const float usual = std::min({1.F, room.x / kUsualBody.x, room.y / kUsualBody.y});
  for (int index = 0; index < count; ++index) {
    const int line = index % lines;
    const int in_line = (count - line + lines - 1) / lines;
    const int column = index / lines;
    const float x = area.rect.centre().x +
                    width * (static_cast<float>(column) - static_cast<float>(in_line - 1) / 2);
    const float top = area.rect.y + height * (static_cast<float>(line) +
                                              static_cast<float>(area.lines - lines) / 2);
    const Vec2 feet{x, top + height - margins.below};
    const UnitId unit = units[static_cast<std::size_t>(index)];
    const Vec2 whole = appearances.of(unit).body();
    const float scale = std::min({usual, room.x / whole.x, room.y / whole.y});
    const Vec2 body = whole * scale;
    placed[unit] = {.unit = unit,
                    .home = feet,
                    .bounds = {x - body.x / 2, feet.y - body.y, body.x, body.y},
                    .slot = {x - width / 2, top, width, height},
                    .scale = scale,
                    .position = feet,
                    .mark_scale = std::min(margins.mark_scale, width / kNarrowPlace),
                    .tight = margins.tight};
  }
}

}  // namespace

BoardLayout lay_out_board(const Snapshot& snapshot, const BattleAppearance& appearances) {
  const Board* board = appearances.board();
  const bool is_between_battles =
      snapshot.room != nullptr && snapshot.enemies.empty() && snapshot.turn == 0;
  if (board == nullptr || is_between_battles) {
    return {};
  }
  BoardLayout layout{.beside_heroes = area_beside(Side::hero, snapshot, appearances.is_duel()),
                     .beside_enemies = area_beside(Side::enemy, snapshot, appearances.is_duel())};
  const std::vector<float> edges =
      column_edges(*board, layout.beside_heroes.rect.right(), layout.beside_enemies.rect.x);
  const auto width_of = [&](TileId id) { return edges[id.column] - edges[id.column - 1U]; };

  const BoardStyle style = appearances.board_style();
  const auto rows = static_cast<float>(board->rows);
  const int most_lines = style == BoardStyle::floors
                             ? 1
                             : std::min(2, static_cast<int>(kBoardRoom.h / rows / kLowestLine));
  for (const Board::Tile& tile : board->tiles) {
    layout.lines = std::max(layout.lines, lines_for(tile.capacity, width_of(tile.id), most_lines));
  }
  const auto lines = static_cast<float>(layout.lines);
  const float line = std::min(kTallestLine, kBoardRoom.h / rows / lines);
  for (const Board::Tile& tile : board->tiles) {
    const int from_below =
        style == BoardStyle::floors ? tile.id.row : board->rows + 1 - tile.id.row;
    const Rect cell{edges[tile.id.column - 1U],
                    kBoardRoom.bottom() - line * lines * static_cast<float>(from_below),
                    width_of(tile.id), line * lines};
    layout.tiles.push_back({&tile, cell, ground_of(cell, line, style)});
  }
  return layout;
}

std::vector<Placement> place_on_board(const BoardLayout& board, const Snapshot& snapshot,
                                      const BattleAppearance& appearances) {
  // Each is from the left, so the fronts of the two sides meet.
  std::map<int, std::vector<UnitId>> on_tiles;
  std::map<Side, std::vector<UnitId>> beside;
  std::vector<UnitId> everyone;
  for (const Side side : {Side::hero, Side::enemy}) {
    for (const UnitId id : row_on(side, snapshot)) {
      const Snapshot::Unit& unit = *snapshot.unit(id);
      if (unit.gone || (unit.dead && !appearances.lies_when_dead(id, unit))) {
        continue;
      }
      const std::optional<TileId> tile = tile_from_number(unit.variable("tile"));
      std::vector<UnitId>& group = tile && appearances.board()->find(*tile) != nullptr
                                       ? on_tiles[tile_number(*tile)]
                                       : beside[side];
      group.insert(side == Side::hero ? group.begin() : group.end(), id);
      everyone.push_back(id);
    }
  }
  std::map<UnitId, Placement> placed;
  for (const TilePlacement& tile : board.tiles) {
    if (const auto found = on_tiles.find(tile_number(tile.tile->id)); found != on_tiles.end()) {
      fill_area({tile.cell, board.lines}, found->second, appearances, placed);
    }
  }
  for (const auto& [side, units] : beside) {
    fill_area(side == Side::hero ? board.beside_heroes : board.beside_enemies, units, appearances,
              placed);
  }
  std::vector<Placement> in_order;
  in_order.reserve(everyone.size());
  for (const UnitId id : everyone) {
    in_order.push_back(placed.at(id));
  }
  return in_order;
}

}  // namespace cardtree::view
