#include "core/base/fraction.hpp"

#include <charconv>
#include <numeric>
#include <string>

namespace cardtree {
namespace {

template <typename Integer>
std::optional<Integer> parse_signed(std::string_view text) {
  if (text.starts_with('+')) {
    text.remove_prefix(1);
  }
  Integer value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(end - text.size(), end, value);
  return error == std::errc{} && stop == end ? std::optional{value} : std::nullopt;
}

}  // namespace

Fraction reduced(Fraction value) {
  assert(value.denominator > 0);
  const std::int64_t common = std::gcd(value.numerator, value.denominator);
  return {value.numerator / common, value.denominator / common};
}

std::string to_string(Fraction value) {
  constexpr std::int64_t kMillion = 1'000'000;
  if (value.denominator == 1) {
    return std::to_string(value.numerator);
  }
  if (kMillion % value.denominator != 0) {
    return std::to_string(value.numerator) + "/" + std::to_string(value.denominator);
  }
  const std::int64_t millionths = std::abs(value.numerator) * (kMillion / value.denominator);
  std::string decimals = std::to_string(kMillion + (millionths % kMillion)).substr(1);
  decimals.erase(decimals.find_last_not_of('0') + 1);
  return (value.numerator < 0 ? "-" : "") + std::to_string(millionths / kMillion) + "." + decimals;
}

std::optional<Fraction> parse_decimal(std::string_view text) {
  int exponent = 0;
  if (const std::size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    const auto written = parse_signed<std::int8_t>(text.substr(mark + 1));
    if (!written) {
      return std::nullopt;
    }
    exponent += *written;
    text = text.substr(0, mark);
  }
  std::string digits{text};
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(digits.find_last_not_of('0') + 1);
    digits.erase(point, 1);
    exponent -= static_cast<int>(digits.size() - point);
  }
  const auto whole = parse_signed<std::int64_t>(digits);
  if (!whole || *whole == INT64_MIN) {
    return std::nullopt;
  }
  Fraction value{*whole, 1};
  std::int64_t& scaled = exponent > 0 ? value.numerator : value.denominator;
  for (int step = 0; step < std::abs(exponent); ++step) {
    if (__builtin_mul_overflow(scaled, 10, &scaled)) {
      return std::nullopt;
    }
  }
  return reduced(value);
}

}  // namespace cardtree
