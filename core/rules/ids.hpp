#pragma once

#include <bit>
#include <cassert>
#include <cstdint>

#include "cardtree/ids.hpp"
#include "core/base/limits.hpp"
#include "core/rules/value.hpp"

namespace cardtree::rules {

/// A unit or a card of one battle, counted from 1. Either can be used as a Value, but a Value
/// becomes one only through `as_unit` or `as_card`. Row 0 of the state's arrays is all zeros, so
/// reading from none needs no test.
enum Unit : std::uint8_t { kNoUnit };
enum Card : std::uint16_t { kNoCard };  // NOLINT(performance-enum-size): it holds any card's number

constexpr Unit as_unit(Value value) {
  assert(value >= 0 && value <= Value{kMaxUnits} + 1);
  return static_cast<Unit>(value);
}
constexpr Card as_card(Value value) {
  assert(value >= 0 && value <= Value{kMaxCards} + 1);
  return static_cast<Card>(value);
}
inline constexpr Unit kFirstUnit = as_unit(1);
inline constexpr Card kFirstCard = as_card(1);
constexpr Unit& operator++(Unit& unit) { return unit = as_unit(unit + 1); }
constexpr Card& operator++(Card& card) { return card = as_card(card + 1); }

constexpr CardId public_id(Card card) {
  assert(card != kNoCard);
  return static_cast<CardId>(card - 1);
}
/// A set of units, zones or rule sets, with one bit for each.
using Mask = std::uint64_t;

constexpr Mask bit(Value place) {
  assert(place >= 0 && place < 64);
  return Mask{1} << static_cast<unsigned>(place);
}
constexpr bool has_bit(Mask mask, Value place) {
  assert(place >= 0 && place < 64);
  return ((mask >> static_cast<unsigned>(place)) & 1U) != 0;
}
/// `std::has_single_bit` without the library call that it makes on baseline x86-64.
constexpr bool has_several(Mask mask) { return (mask & (mask - 1)) != 0; }
constexpr bool is_single(Mask mask) { return mask != 0 && !has_several(mask); }

// Sets of units. Units take bits 1 to 62, which leaves the first and the last bit for flags.
/// Stands for none, and for the battle itself as the owner of a rule.
inline constexpr Mask kNobody = bit(kNoUnit);
inline constexpr Mask kEveryone = ~Mask{0};
/// In `State::fallen`: a side has fallen, and the result will be decided when the command ends.
inline constexpr Mask kEnding = bit(63);
static_assert(kMaxUnits < 63);

constexpr Unit first_unit(Mask units) {
  assert(units != 0);
  return static_cast<Unit>(std::countr_zero(units));
}

/// The members of a set of units, by number: `for (const Unit unit : UnitsIn{mask})`.
struct UnitsIn {
  Mask left = 0;

  [[nodiscard]] constexpr UnitsIn begin() const { return *this; }
  [[nodiscard]] static constexpr UnitsIn end() { return {}; }
  constexpr Unit operator*() const { return first_unit(left); }
  constexpr void operator++() { left &= left - 1; }
  bool operator==(const UnitsIn&) const = default;
};

// In `Interpreter::unsettled`, beside a bit for each unit that has just fallen.
/// Events wait in `held_events`.
inline constexpr Mask kHasHeldEvents = bit(0);
/// Modifiers on max_hp may have come or gone.
inline constexpr Mask kHasAuras = bit(63);

// Sets of rule sets, such as `State::present`.
/// The battle's own rules, which are always present.
inline constexpr Mask kAlwaysPresent = bit(0);
/// Shared by the rule sets that came too late for a bit of their own. Once on, it stays on.
inline constexpr Mask kSharedPresence = bit(63);

/// The rules of one definition, as the state keeps track of them. All zero if it has none.
struct RuleSet {
  /// Its place in `State::holders`; for a card's rules, also the pile of the cards that bear them.
  Value index = 0;
  /// Its bit in `State::present`.
  Mask presence = 0;
};

}  // namespace cardtree::rules
