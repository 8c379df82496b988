#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/sim/plan.hpp"
#include "core/sim/tally.hpp"

namespace cardtree::sim {

/// The newest format of a report's JSON that this release reads.
inline constexpr int kReportFormat = 1;

/// What a report says of a Comparison, beside its figures.
struct ComparisonLabel {
  Comparison::Kind kind = Comparison::Kind::edit;
  /// A card's, relic's or potion's full id, or the other bot.
  std::string subject{};
  std::string name{};
  /// A digest of the rules that the simulation is compared with.
  std::string content{};
  /// For an edit, the definitions that differ.
  std::vector<std::string> edited{};
};

/// A simulation's results, and all that is needed to show or merge them without its content.
struct Report {
  /// The battle's full id and name.
  std::string battle{};
  std::string name{};
  /// A digest of every definition that can affect the battle.
  std::string content{};
  /// The release that played it; bots may differ between releases.
  std::string program{};
  /// The folders as they were given, for the command that plays a battle again.
  std::vector<std::string> packs{};
  /// The heroes and the level that were asked for in place of its own, if any.
  std::vector<std::string> heroes{};
  std::optional<int> difficulty{};
  BotOptions bot{};
  /// The digest of the bot's policy, if it has one, and the file that it was read from, if any.
  std::string policy{};
  std::string policy_file{};
  std::uint64_t seed = 0;
  std::string opening{};
  bool breakdown = false;
  /// The battles of the whole simulation, and the part that this report was to cover.
  std::uint64_t planned = 0;
  Range range{};
  /// One for each of `tally.pairings`.
  std::vector<ComparisonLabel> comparisons{};
  Tally tally{};
  /// At most one: the report of its `second_opinion`.
  std::vector<Report> second{};

  /// False if it was stopped early.
  [[nodiscard]] bool complete() const {
    return tally.battles == range.size() && (second.empty() || second.front().complete());
  }
};

/// Names are given in `language`. The breakdown gains the cards and relics that never acted.
Report make_report(const Plan& plan, Range range, Tally tally, std::string_view language);

struct Shard {
  /// For messages.
  std::string file{};
  Report report{};
};

/// What one run over all the battles would have given. Refuses shards that come from different
/// simulations, overlap, leave a gap or were stopped early.
Result<Report> merge(std::vector<Shard> shards);

Json to_json(const Report& report);
Result<Report> report_from_json(const Json& json);
/// `replays` is the folder that holds the findings' replays, or "".
std::string to_text(const Report& report, std::string_view replays = {});
/// A header, then a row for the battle, each comparison and each entry of the breakdown.
std::string to_csv(const Report& report);
/// One page that needs no other file and runs no script.
std::string to_html(const Report& report, std::string_view replays = {});

}  // namespace cardtree::sim
