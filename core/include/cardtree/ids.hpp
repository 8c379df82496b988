#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cardtree {

enum class Side : std::uint8_t { hero, enemy };

/// A unit, by its place among all who have joined its side. Never reused within a battle. A unit
/// that changes sides gets a new one.
struct UnitId {
  Side side = Side::hero;
  std::uint16_t index = 0;

  auto operator<=>(const UnitId&) const = default;
};

/// One copy of a card, relic or potion, counted from 0. Never reused within a battle.
enum class CardId : std::uint16_t {};

/// A tile of a board. Rows and columns are counted from 1.
struct TileId {
  std::uint8_t row = 0;
  std::uint8_t column = 0;

  auto operator<=>(const TileId&) const = default;
};

/// How variables and trees hold a tile: row 2, column 3 is 203. None is 0.
constexpr int tile_number(TileId tile) { return tile.row * 100 + tile.column; }
std::optional<TileId> tile_from_number(int number);

/// As the heroes see it.
enum class Outcome : std::uint8_t { ongoing, win, loss, draw, fled };

/// Someone who is shown a battle: the player of a seat, or with no seat a spectator.
struct Viewer {
  std::optional<int> seat{};

  bool operator==(const Viewer&) const = default;
};

/// What a run is waiting for.
enum class RunStage : std::uint8_t {
  /// An answer to a choice, in a room or at the start.
  room,
  /// `go`, to one of the next rooms.
  map,
  /// The commands of a battle.
  battle,
  /// `go`, to leave a battle that has been won.
  victory,
};

/// "hero 0" or "enemy 2".
std::string to_string(UnitId unit);
std::optional<UnitId> parse_unit(std::string_view text);
/// "tile:2,3".
std::string to_string(TileId tile);
std::optional<TileId> parse_tile(std::string_view text);
/// "ongoing", "win", "loss", "draw" or "fled".
std::string_view to_string(Outcome outcome);
/// "room", "map", "battle" or "victory".
std::string_view to_string(RunStage stage);

}  // namespace cardtree
