#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <string>
#include <utility>

namespace cardtree::sim {

/// A signed integer of 128 bits, in standard C++: wide enough for any sum that a simulation takes.
class Int128 {
 public:
  constexpr Int128() = default;
  template <std::integral Integer>
  constexpr Int128(Integer value)
      : high_(std::cmp_less(value, 0) ? ~std::uint64_t{0} : 0),
        low_(static_cast<std::uint64_t>(value)) {}

  constexpr Int128& operator+=(const Int128& other) {
    const std::uint64_t low = low_ + other.low_;
    high_ += other.high_ + (low < low_ ? 1U : 0U);
    low_ = low;
    return *this;
  }
  constexpr Int128 operator-() const { return Int128{~high_, ~low_} += 1; }
  friend constexpr Int128 operator+(Int128 left, const Int128& right) { return left += right; }
  friend constexpr Int128 operator-(Int128 left, const Int128& right) { return left += -right; }
  friend Int128 operator*(const Int128& left, const Int128& right);
  /// Rounds towards zero. The divisor must not be 0.
  friend Int128 operator/(const Int128& dividend, std::uint64_t divisor);

  bool operator==(const Int128&) const = default;
  constexpr std::strong_ordering operator<=>(const Int128& other) const {
    return std::pair{static_cast<std::int64_t>(high_), low_} <=>
           std::pair{static_cast<std::int64_t>(other.high_), other.low_};
  }

  explicit operator double() const;
  /// The low 64 bits.
  explicit constexpr operator std::uint64_t() const { return low_; }

 private:
  constexpr Int128(std::uint64_t high, std::uint64_t low) : high_(high), low_(low) {}

  /// Two's complement.
  std::uint64_t high_ = 0;
  std::uint64_t low_ = 0;
};

/// Its decimal digits, after a minus sign if it is negative.
std::string digits(Int128 number);

}  // namespace cardtree::sim
