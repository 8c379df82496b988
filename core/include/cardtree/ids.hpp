#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cardtree {

enum class Side : std::uint8_t { hero, enemy };

/// A unit, by its place among all who have joined its side. Never reused within a battle.
struct UnitId {
  Side side = Side::hero;
  std::uint8_t index = 0;

  auto operator<=>(const UnitId&) const = default;
};

/// One copy of a card, relic or potion, counted from 0. Never reused within a battle.
enum class CardId : std::uint16_t {};

enum class Outcome : std::uint8_t { ongoing, win, loss };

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
/// "ongoing", "win" or "loss".
std::string_view to_string(Outcome outcome);
/// "room", "map", "battle" or "victory".
std::string_view to_string(RunStage stage);

}  // namespace cardtree
