#pragma once

#include <cstddef>
#include <cstdint>

/// What the engine refuses to go past. A limit may rise in a later release, and never falls.
namespace cardtree {

inline constexpr std::size_t kMaxPacks = 256;
inline constexpr std::size_t kMaxDefinitions = 100'000;

/// In one expression.
inline constexpr std::size_t kMaxTokens = 512;
/// Parameters and results of one action, together.
inline constexpr std::size_t kMaxSlots = 10;
/// Local names in one card, move, rule or action. An `as` takes one for each parameter and result.
inline constexpr std::size_t kMaxLocals = 96;

/// Of each kind that one battle can reach: cards, statuses, variables and so on.
inline constexpr std::size_t kMaxLinked = 30'000;
inline constexpr std::size_t kMaxZones = 63;
/// In play at once, and all that ever join one side of a battle.
inline constexpr std::size_t kMaxUnits = 62;
inline constexpr std::size_t kMaxArrivals = 10'000;
/// The rows of a board, and its columns.
inline constexpr int kMaxBoardSide = 20;
/// The `targets` of one card.
inline constexpr std::size_t kMaxTargets = 4;
inline constexpr std::size_t kMaxCards = 10'000;
/// Past actions that one battle keeps for `history`.
inline constexpr std::size_t kMaxHistory = 200'000;

/// For a generated map, and the rooms of one that is written out.
inline constexpr std::int64_t kMaxFloors = 200;
inline constexpr std::int64_t kMaxMapWidth = 16;
inline constexpr std::int64_t kMaxMapPaths = 32;
inline constexpr std::size_t kMaxMapPlaces = 2'000;

/// For one command.
inline constexpr std::int32_t kMaxActions = 250'000;
inline constexpr std::int32_t kMaxDepth = 600;
/// The depth times the deepest nesting of effects and expressions. This bounds the C++ stack.
inline constexpr std::int32_t kMaxNestedDepth = 24'000;
/// Loop rounds and selector steps.
inline constexpr std::int32_t kMaxSteps = 5'000'000;
inline constexpr std::size_t kMaxChoices = 1'000;

/// Every number in the rules lies within plus and minus this.
inline constexpr std::int64_t kMaxNumber = 2'147'483'647;

}  // namespace cardtree
