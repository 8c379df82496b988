#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/fraction.hpp"

namespace cardtree::rules {

/// Anything that an expression can give. Its type is known when it is compiled, so it has no tag.
/// Zero is 0, false, none and the empty list alike.
using Value = std::int64_t;
/// A unit or a card, counted from 1. Row 0 of every table is all zeros, so none needs no test.
using Unit = Value;
using Card = Value;
/// A place in a unit's, card's or frame's row of values.
using Slot = std::int32_t;
/// A set of units, or of rule holders, one bit each.
using Mask = std::uint64_t;

constexpr Mask bit(Value place) { return Mask{1} << static_cast<unsigned>(place); }
constexpr bool has_bit(Mask mask, Value place) {
  return ((mask >> static_cast<unsigned>(place)) & 1U) != 0;
}
/// Without the library call that `std::has_single_bit` makes on baseline x86-64.
constexpr bool is_single(Mask mask) { return mask != 0 && (mask & (mask - 1)) == 0; }
constexpr Value lowest_bit(Mask mask) { return std::countr_zero(mask); }

/// A vector that a Value can index.
template <typename T>
struct Array : std::vector<T> {
  using std::vector<T>::vector;

  T& operator[](Value index) { return this->data()[index]; }
  const T& operator[](Value index) const { return this->data()[index]; }
  [[nodiscard]] Value count() const { return static_cast<Value>(this->size()); }
  /// Drops all from this index on.
  void truncate(Value index) { this->erase(this->begin() + index, this->end()); }
};

/// A fraction as a Value. Both its terms fit in 32 bits, and equal fractions give equal Values.
constexpr Value pack(Fraction fraction) {
  return fraction.numerator * (Value{1} << 32) + fraction.denominator - 1;
}
constexpr Fraction unpack_fraction(Value packed) {
  return {packed >> 32, (packed & 0xFFFFFFFF) + 1};
}

/// Rounds towards minus infinity. The denominator is positive.
constexpr Value floor_divide(Value numerator, Value denominator) {
  return numerator / denominator - (numerator % denominator < 0 ? 1 : 0);
}

/// A run of the interpreter's list store, which lasts for one command.
struct List {
  Value start = 0;
  Value count = 0;

  static constexpr List unpack(Value packed) { return {packed >> 32, packed & 0xFFFFFFFF}; }
  [[nodiscard]] constexpr Value pack() const { return count == 0 ? 0 : (start << 32) + count; }
};

enum class Kind : std::uint8_t {
  /// Of an expression that did not compile. It fits anywhere, so that one fault gives one message.
  error,
  none,
  integer,
  fraction,
  boolean,
  unit,
  card,
  /// An action in the history.
  memory,
  // The rest are written as ids.
  card_def,
  unit_def,
  status,
  keyword,
  zone,
  card_type,
  action,
  variable,
  move,
  side,
};

struct Action;

struct Type {
  Kind kind = Kind::error;
  bool is_list = false;
  /// For a memory, the action that it is of.
  const Action* action = nullptr;

  bool operator==(const Type&) const = default;
};

/// The values of `Kind::side`.
inline constexpr Value kHeroSide = 1;
inline constexpr Value kEnemySide = 2;

}  // namespace cardtree::rules
