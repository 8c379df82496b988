#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <string>
#include <utility>

namespace cardtree::sim {

/// A signed integer of 128 bits, in standard C++: wide enough for any sum that a simulation takes.
class Wide {
 public:
  constexpr Wide() = default;
  template <std::integral Integer>
  constexpr Wide(Integer value)
      : high_(std::cmp_less(value, 0) ? ~std::uint64_t{0} : 0),
        low_(static_cast<std::uint64_t>(value)) {}

  constexpr Wide& operator+=(const Wide& other) {
    const std::uint64_t low = low_ + other.low_;
    high_ += other.high_ + (low < low_ ? 1U : 0U);
    low_ = low;
    return *this;
  }
  constexpr Wide operator-() const { return Wide{~high_, ~low_} += 1; }
  friend constexpr Wide operator+(Wide left, const Wide& right) { return left += right; }
  friend constexpr Wide operator-(Wide left, const Wide& right) { return left += -right; }
  friend Wide operator*(const Wide& left, const Wide& right);
  /// Rounds towards zero. The divisor must not be 0.
  friend Wide operator/(const Wide& dividend, std::uint64_t divisor);

  bool operator==(const Wide&) const = default;
  constexpr std::strong_ordering operator<=>(const Wide& other) const {
    return std::pair{static_cast<std::int64_t>(high_), low_} <=>
           std::pair{static_cast<std::int64_t>(other.high_), other.low_};
  }

  explicit operator double() const;
  /// The low 64 bits.
  explicit constexpr operator std::uint64_t() const { return low_; }

 private:
  constexpr Wide(std::uint64_t high, std::uint64_t low) : high_(high), low_(low) {}

  /// Two's complement.
  std::uint64_t high_ = 0;
  std::uint64_t low_ = 0;
};

/// Its decimal digits, after a minus sign if it is negative.
std::string digits(Wide number);

}  // namespace cardtree::sim
