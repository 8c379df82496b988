#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/fraction.hpp"

namespace cardtree::rules {

/// Anything that an expression can give. Its type is known when it is compiled, so it has no tag.
/// Zero is 0, false, none and the empty list alike.
using Value = std::int64_t;
/// A place in the row of values of a unit, a card, an event or a frame.
using Slot = std::int32_t;

/// `push_back` on a vector that is known to have room, which leaves only the copy to be compiled.
template <typename T>
[[gnu::flatten]] inline T& add_within_capacity(std::vector<T>& items, const T& item) {
  assert(items.size() < items.capacity());
  if (items.size() == items.capacity()) {
    __builtin_unreachable();
  }
  T* const place = items.data() + items.size();
  items.push_back(item);
  return *place;
}

/// A vector that a Value can index.
template <typename T>
struct Array : std::vector<T> {
  using std::vector<T>::vector;

  T& operator[](Value index) {
    assert(index >= 0 && index < count());
    return this->data()[index];
  }
  const T& operator[](Value index) const {
    assert(index >= 0 && index < count());
    return this->data()[index];
  }
  [[nodiscard]] Value count() const { return static_cast<Value>(this->size()); }
  /// `push_back`, in a form that is small enough to inline everywhere. `item` must lie elsewhere.
  [[gnu::always_inline]] T& add(const T& item) {
    if (this->size() == this->capacity()) [[unlikely]] {
      grow(1);
    }
    return add_within_capacity(*this, item);
  }
  /// The same for a short row.
  [[gnu::always_inline]] void add_all(const Array& items) {
    if (this->capacity() - this->size() < items.size()) [[unlikely]] {
      grow(items.size());
    }
    for (const T& item : items) {
      add_within_capacity(*this, item);
    }
  }
  /// Drops all from this index on.
  void truncate(Value index) {
    assert(index >= 0 && index <= count());
    this->erase(this->begin() + index, this->end());
  }

 private:
  [[gnu::noinline, gnu::cold]] void grow(std::size_t more) {
    this->reserve(2 * this->size() + more);
  }
};

/// A fraction as a Value. Both its terms fit in 32 bits, and equal fractions give equal Values.
constexpr Value pack(Fraction fraction) {
  assert(fraction.denominator > 0);
  return fraction.numerator * (Value{1} << 32) + fraction.denominator - 1;
}
constexpr Fraction unpack_fraction(Value packed) {
  return {packed >> 32, (packed & 0xFFFFFFFF) + 1};
}

/// A run of items in `Interpreter::lists`. It is valid until the command ends.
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
  tile,
  /// An entry of the history.
  past_event,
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
  battle,
  room,
};

struct Action;

struct Type {
  Kind kind = Kind::error;
  bool is_list = false;
  /// For a past event, its action.
  const Action* action = nullptr;

  bool operator==(const Type&) const = default;
};

/// The values of `Kind::side`.
inline constexpr Value kHeroSide = 1;
inline constexpr Value kEnemySide = 2;

}  // namespace cardtree::rules
