#include "core/sim/int128.hpp"

#include <fmt/core.h>

#include <cmath>

namespace cardtree::sim {
namespace {

/// The upper 64 bits of a product, from those of the factors' halves.
std::uint64_t carry_of_product(std::uint64_t left, std::uint64_t right) {
  constexpr std::uint64_t kLowHalf = 0xFFFF'FFFF;
  const std::uint64_t lows = (left & kLowHalf) * (right & kLowHalf);
  const std::uint64_t across = ((left >> 32U) * (right & kLowHalf)) + (lows >> 32U);
  const std::uint64_t back = ((left & kLowHalf) * (right >> 32U)) + (across & kLowHalf);
  return ((left >> 32U) * (right >> 32U)) + (across >> 32U) + (back >> 32U);
}

Int128 magnitude_of(const Int128& number) { return number < 0 ? -number : number; }

}  // namespace

Int128 operator*(const Int128& left, const Int128& right) {
  return {carry_of_product(left.low_, right.low_) + (left.high_ * right.low_) +
              (left.low_ * right.high_),
          left.low_ * right.low_};
}

Int128 operator/(const Int128& dividend, std::uint64_t divisor) {
  const Int128 magnitude = magnitude_of(dividend);
  Int128 quotient{magnitude.high_ / divisor, 0};
  Int128 rest = magnitude.high_ % divisor;
  for (unsigned bit = 64; bit-- > 0;) {
    rest = rest + rest + ((magnitude.low_ >> bit) & 1U);
    if (rest >= divisor) {
      rest = rest - divisor;
      quotient.low_ |= std::uint64_t{1} << bit;
    }
  }
  return dividend < 0 ? -quotient : quotient;
}

Int128::operator double() const {
  const Int128 magnitude = magnitude_of(*this);
  const double size =
      std::ldexp(static_cast<double>(magnitude.high_), 64) + static_cast<double>(magnitude.low_);
  return *this < 0 ? -size : size;
}

std::string digits(Int128 number) {
  constexpr std::uint64_t kEighteenDigits = 1'000'000'000'000'000'000;
  const Int128 head = number / kEighteenDigits;
  const auto tail = static_cast<std::uint64_t>(magnitude_of(number - (head * kEighteenDigits)));
  return head == 0 ? fmt::format("{}{}", number < 0 ? "-" : "", tail)
                   : fmt::format("{}{:018}", digits(head), tail);
}

}  // namespace cardtree::sim
