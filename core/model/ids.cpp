#include "cardtree/ids.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "core/base/limits.hpp"

namespace cardtree {

std::string to_string(UnitId unit) {
  return fmt::format("{} {}", unit.side == Side::hero ? "hero" : "enemy", unit.index);
}

std::optional<UnitId> parse_unit(std::string_view text) {
  const bool is_hero = text.starts_with("hero ");
  if (!is_hero && !text.starts_with("enemy ")) {
    return std::nullopt;
  }
  UnitId unit{is_hero ? Side::hero : Side::enemy};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(&text[text.find(' ')] + 1, end, unit.index);
  return error == std::errc{} && stop == end ? std::optional{unit} : std::nullopt;
}

std::optional<TileId> tile_from_number(int number) {
  const int row = number / 100;
  const int column = number % 100;
  if (row < 1 || row > kMaxBoardSide || column < 1 || column > kMaxBoardSide) {
    return std::nullopt;
  }
  return TileId{static_cast<std::uint8_t>(row), static_cast<std::uint8_t>(column)};
}

std::string to_string(TileId tile) { return fmt::format("tile:{},{}", tile.row, tile.column); }

std::optional<TileId> parse_tile(std::string_view text) {
  constexpr std::string_view kPrefix = "tile:";
  if (!text.starts_with(kPrefix)) {
    return std::nullopt;
  }
  TileId tile;
  const char* end = text.data() + text.size();
  const char* comma = std::from_chars(text.data() + kPrefix.size(), end, tile.row).ptr;
  const bool is_whole =
      comma != end && *comma == ',' && std::from_chars(comma + 1, end, tile.column).ptr == end;
  return is_whole && tile_from_number(tile_number(tile)) == tile ? std::optional{tile}
                                                                 : std::nullopt;
}

std::string_view to_string(Outcome outcome) {
  constexpr std::array<std::string_view, 5> kNames{"ongoing", "win", "loss", "draw", "fled"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

std::string_view to_string(RunStage stage) {
  constexpr std::array<std::string_view, 4> kNames{"room", "map", "battle", "victory"};
  return kNames.at(static_cast<std::size_t>(stage));
}

}  // namespace cardtree
