#pragma once

#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/text/term.hpp"

namespace cardtree::text {

/// What a pattern's capital letter stands for, and so how it is put into words.
enum class Hole : std::uint8_t { value, number, amount, condition, filter, id, property, word };

/// None unless the name is one of the letters that patterns use.
std::optional<Hole> hole_of(std::string_view name);

/// How much a pattern says; the one that says most is used.
int weight_of(const Term& pattern);

using Captures = std::map<std::string, Term, std::less<>>;

struct PatternMatch {
  Captures captures{};
  /// The facts that no pattern spoke of.
  std::vector<Term> rest{};
};

/// Finds a different fact for each pattern. A letter that stands twice means the same both times.
std::optional<PatternMatch> match(std::span<const Term> patterns, std::span<const Term> facts,
                                  const Content& content);

}  // namespace cardtree::text
