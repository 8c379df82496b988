#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace cardtree {

/// An exact number in lowest terms, with a positive denominator.
struct Fraction {
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;

  bool operator==(const Fraction&) const = default;
};

/// Reads "8", "-0.75" or "1e3" exactly. Gives nothing for other text, or past 64 bits.
std::optional<Fraction> parse_decimal(std::string_view text);

}  // namespace cardtree
