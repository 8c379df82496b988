#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "core/base/utf8.hpp"
#include "core/content/schema.hpp"
#include "core/content/suggestions.hpp"

namespace cardtree {
namespace {

constexpr std::size_t kLongestCompared = 64;
constexpr std::size_t kMostListed = 12;
constexpr std::size_t kLongListOfNames = 150;
constexpr int kLongSuggestions = 50;

/// Negative while there is no limit.
thread_local int long_suggestions_left = -1;

/// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= from.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t substitution = above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, substitution});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

/// Whether `wrong` holds every word of a name of several words, as start_of_turn does for
/// turn_start.
bool has_words_of(std::string_view name, const std::string& wrong) {
  const std::size_t gap = name.find('_');
  const auto has = [&](std::string_view word) {
    return fmt::format("_{}_", wrong).find(fmt::format("_{}_", word)) != std::string::npos;
  };
  return gap != std::string_view::npos && has(name.substr(0, gap)) && has(name.substr(gap + 1));
}

/// Synonyms: names that mean what was written but are spelt differently.
std::string alike_in_meaning(const std::string& wrong, std::span<const std::string_view> names) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 14> kUsualWords{
      {{"description", "text"},
       {"enemy", "enemies"},
       {"all_enemies", "enemies"},
       {"deck", "draw_pile"},
       {"discard", "discard_pile"},
       {"length", "count"},
       {"size", "count"},
       {"amount", "stacks"},
       {"health", "hp"},
       {"death", "die"},
       {"unique", "distinct"},
       {"energy", "energy_per_turn"},
       {"condition", "if"},
       {"on", "after"}}};
  std::string found;
  for (const std::string_view name : names) {
    const std::pair<std::string_view, std::string_view> pair{wrong, name};
    const std::string quoted = fmt::format("'{}'", name);
    if ((std::ranges::count(kUsualWords, pair) > 0 || has_words_of(name, wrong)) &&
        found.find(quoted) == std::string::npos) {
      found += (found.empty() ? "" : " or ") + quoted;
    }
  }
  return found;
}

}  // namespace

SuggestionLimit::SuggestionLimit()
    : outer_(std::exchange(long_suggestions_left, kLongSuggestions)) {}

SuggestionLimit::~SuggestionLimit() { long_suggestions_left = outer_; }

bool can_suggest() { return long_suggestions_left != 0; }

std::string suggest(std::string_view wrong, std::span<const std::string_view> names) {
  if (names.size() > kLongListOfNames) {
    if (!can_suggest()) {
      return {};
    }
    long_suggestions_left -= long_suggestions_left > 0 ? 1 : 0;
  }
  const std::string lower = lower_case(wrong);
  std::string_view best;
  std::size_t best_distance = std::max<std::size_t>(1, (wrong.size() + 1) / 3) + 1;
  for (const std::string_view name : names) {
    const std::size_t gap =
        std::max(name.size(), wrong.size()) - std::min(name.size(), wrong.size());
    if (gap >= best_distance || name.size() > kLongestCompared || name == wrong) {
      continue;
    }
    const std::size_t distance = edit_distance(lower, lower_case(name));
    if (distance < best_distance) {
      best = name;
      best_distance = distance;
    }
  }
  if (const std::string alike = best_distance > 1 ? alike_in_meaning(lower, names) : "";
      !alike.empty()) {
    return fmt::format("did you mean {}?", alike);
  }
  if (!best.empty()) {
    return fmt::format("did you mean '{}'?{}", best,
                       best_distance == 0 ? " Upper and lower case differ" : "");
  }
  std::string list;
  for (const std::string_view name : names.first(std::min(names.size(), kMostListed))) {
    list += fmt::format("{}{}", list.empty() ? "it can be " : ", ", name);
  }
  return names.size() > kMostListed
             ? fmt::format("{} and {} more", list, names.size() - kMostListed)
             : list;
}

}  // namespace cardtree
