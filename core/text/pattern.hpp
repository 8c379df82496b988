#pragma once

#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/text/term.hpp"

namespace cardtree::text {

/// What a pattern's capital letter stands for, and so how it is put into words.
enum class CaptureKind : std::uint8_t {
  value,
  number,
  amount,
  condition,
  filter,
  id,
  property,
  word
};

/// None unless the name is one of the letters that patterns use.
std::optional<CaptureKind> capture_kind_of(std::string_view name);

/// How specific a pattern is. Of the patterns that match, the most specific is used.
int weight_of(const Term& pattern);

using Captures = std::map<std::string, Term, std::less<>>;

struct PatternMatch {
  Captures captures{};
  /// The facts that no pattern matched.
  std::vector<Term> rest{};
};

/// Matches each pattern to a different fact. A letter that appears twice must capture the same term
/// both times.
std::optional<PatternMatch> match(std::span<const Term> patterns, std::span<const Term> facts,
                                  const Content& content);

}  // namespace cardtree::text
