#include <fmt/core.h>

#include <algorithm>

#include "core/sim/report.hpp"

namespace cardtree::sim {
namespace {

bool same_comparison(const ComparisonLabel& a, const ComparisonLabel& b) {
  return a.kind == b.kind && a.subject == b.subject && a.content == b.content;
}

/// Why two reports cannot be shards of one simulation, or "" if they can.
std::string_view mismatch(const Report& a, const Report& b) {
  const std::pair<bool, std::string_view> checks[] = {
      {a.battle == b.battle, "another battle"},
      {a.content == b.content, "other content"},
      {a.program == b.program, "another release of cardtree"},
      {a.seed == b.seed, "another seed"},
      {a.planned == b.planned, "another number of battles"},
      {a.bot == b.bot, "another bot, or another budget of playouts or training"},
      {a.policy == b.policy, "another policy"},
      {a.tally.evidence.has_value() == b.tally.evidence.has_value(), "another choice of findings"},
      {std::ranges::equal(a.second, b.second, {}, &Report::planned, &Report::planned),
       "another number of battles to confirm with"},
      {a.opening == b.opening, "other opening commands"},
      {a.breakdown == b.breakdown, "another choice of breakdown"},
      {std::ranges::equal(a.comparisons, b.comparisons, same_comparison), "other comparisons"},
  };
  for (const auto& [same, what] : checks) {
    if (!same) {
      return what;
    }
  }
  return "";
}

Diagnostics check_kinship(std::span<const Shard> shards) {
  Diagnostics errors;
  for (const Shard& shard : shards) {
    if (const auto what = mismatch(shards.front().report, shard.report); !what.empty()) {
      errors.push_back({.message = fmt::format("{} and {} are not of one simulation: it has {}",
                                               shards.front().file, shard.file, what)});
    } else if (!shard.report.complete()) {
      errors.push_back(
          {.message = fmt::format("{} was stopped after {} of its {} battles", shard.file,
                                  shard.report.tally.battles, shard.report.range.size()),
           .hint = "run that shard again"});
    }
  }
  return errors;
}

Diagnostic gap(BattleNumber first, BattleNumber end) {
  return {.message =
              fmt::format("a shard is missing: no file has battles {} to {}", first + 1, end)};
}

/// The shards must be sorted by range.
Diagnostics check_coverage(std::span<const Shard> shards) {
  Diagnostics errors;
  const Shard* furthest = nullptr;
  BattleNumber covered = 0;
  for (const Shard& shard : shards) {
    const Range range = shard.report.range;
    if (range.size() == 0) {
      continue;
    }
    if (range.first > covered) {
      errors.push_back(gap(covered, range.first));
    } else if (furthest != nullptr && range.first < covered) {
      errors.push_back(
          {.message = fmt::format("{} and {} overlap: both have battles {} to {}", furthest->file,
                                  shard.file, range.first + 1, std::min(covered, range.end))});
    }
    if (range.end > covered) {
      covered = range.end;
      furthest = &shard;
    }
  }
  if (const std::uint64_t planned = shards.front().report.planned; covered < planned) {
    errors.push_back(gap(covered, planned));
  }
  return errors;
}

}  // namespace

Result<Report> merge(std::vector<Shard> shards) {
  if (shards.empty()) {
    return Diagnostic{.message = "there is no shard to merge"};
  }
  if (Diagnostics errors = check_kinship(shards); !errors.empty()) {
    return errors;
  }
  std::ranges::sort(shards, {}, [](const Shard& shard) { return shard.report.range.first; });
  if (Diagnostics errors = check_coverage(shards); !errors.empty()) {
    return errors;
  }
  std::vector<Shard> seconds;
  for (Shard& shard : shards) {
    for (Report& second : shard.report.second) {
      seconds.push_back({.file = shard.file, .report = std::move(second)});
    }
  }
  Report whole = std::move(shards.front().report);
  whole.range = {.first = 0, .end = whole.planned};
  for (const Shard& shard : std::span{shards}.subspan(1)) {
    whole.tally.merge(shard.report.tally);
  }
  if (!seconds.empty()) {
    Result<Report> second = merge(std::move(seconds));
    if (!second) {
      return second.errors();
    }
    whole.second = {*std::move(second)};
  }
  return whole;
}

}  // namespace cardtree::sim
