#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cardtree {

/// An exact number in lowest terms, with a positive denominator.
struct Fraction {
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;

  bool operator==(const Fraction&) const = default;
};

/// The same number in lowest terms. The denominator must be positive.
Fraction reduced(Fraction value);
/// Rounds towards minus infinity.
constexpr std::int64_t floor(Fraction value) {
  assert(value.denominator > 0);
  return value.numerator / value.denominator - (value.numerator % value.denominator < 0 ? 1 : 0);
}

/// "3", "0.75", or "1/3" if it needs more than six decimals.
std::string to_string(Fraction value);
/// Reads "8", "-0.75" or "1e3" exactly. Gives nothing for other text, or past 64 bits.
std::optional<Fraction> parse_decimal(std::string_view text);

}  // namespace cardtree
