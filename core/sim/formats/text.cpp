#include <fmt/core.h>

#include "core/output/terminal.hpp"
#include "core/sim/formats/findings.hpp"
#include "core/sim/formats/wording.hpp"

namespace cardtree::sim {
namespace {

std::string spread_table(const Tally& tally) {
  std::string text = fmt::format("{:<13}{:>9}{:>9}{:>7}{:>7}{:>8}{:>7}{:>7}\n", "", "mean", "sd",
                                 "least", "5%", "median", "95%", "most");
  for (const Measure& measure : kMeasures) {
    const Distribution& values = tally.*measure.values;
    text += fmt::format("{:<13}{:>9.2f} {:>8.2f} {:>6} {:>6} {:>7} {:>6} {:>6}\n", measure.title,
                        values.mean(), values.deviation(), values.least(), values.percentile(5),
                        values.percentile(50), values.percentile(95), values.most());
  }
  return text;
}

std::string comparison_table(const Report& report) {
  std::string text = fmt::format(
      "\nOn the same seeds (* the interval excludes zero)\n"
      "{:>8}{:>9}{:>9}  {:<18}{:>13}\n",
      "before", "after", "points", "95% interval", "HP");
  const std::uint64_t battles = report.tally.battles;
  for (const std::size_t place : by_gain(report.tally)) {
    const Pairing& pairing = report.tally.pairings[place];
    const Estimate gain = win_rate_gain(report, pairing);
    text += fmt::format(
        "{:>8}{:>9}{:>9}{} {:<18}{:>13}  {}\n", percent(ratio(pairing.wins_before, battles)),
        percent(ratio(pairing.wins_after(), battles)), points(gain.value),
        gain.excludes_zero() ? '*' : ' ', points(gain.low) + " to " + points(gain.high),
        with_margin(pairing.hp.mean(battles)),
        on_one_line(describe(report, report.comparisons[place])));
  }
  return text;
}

std::string run_tables(const RunTally& runs, std::uint64_t count) {
  constexpr std::size_t kMostEnds = 12;
  std::string text = fmt::format("\nAs a run ends\n{:>9}{:>9}\n", "mean", "sd");
  for (const auto& [name, moments] : figures_in_order(runs)) {
    text += fmt::format("{:>9.2f} {:>8.2f}  {}\n", ratio(moments.sum, count),
                        moments.deviation(count), on_one_line(name));
  }
  const auto ends = ends_in_order(runs);
  text += ends.empty() ? "" : "\nWhere most runs are lost\n    share  floor\n";
  for (const auto* entry : std::span{ends}.first(std::min(ends.size(), kMostEnds))) {
    text += fmt::format("{:>9} {:>6}  {}\n", percent(ratio(entry->second.runs, count)),
                        entry->first.first, on_one_line(entry->second.name));
  }
  text += runs.offers.empty()
              ? ""
              : "\nWhat taking the first offer adds to the win rate (* the interval "
                "excludes zero)\n  offered    taken   points  95% interval\n";
  for (const auto* entry : offers_in_order(runs)) {
    const auto& [key, offers] = *entry;
    const std::optional<Estimate> worth = offers.worth();
    text +=
        fmt::format("{:>9} {:>8} {:>8}{} {:<18}{:<8}{}\n", offers.offered, offers.taken,
                    worth ? points(worth->value) : "-", worth && worth->excludes_zero() ? '*' : ' ',
                    worth ? points(worth->low) + " to " + points(worth->high) : "",
                    on_one_line(kind_of(key.first)), on_one_line(offers.name));
  }
  return text;
}

std::string breakdown_table(const Report& report) {
  const Tally& tally = report.tally;
  std::string text = fmt::format("\nPer {}\n   Acted", noun_of(report));
  for (const CreditColumn& column : kCreditColumns) {
    text += fmt::format(" {:>8}", column.title);
  }
  text += "\n";
  for (const auto* entry : ranked(tally.credits)) {
    const auto& [key, credit] = *entry;
    text += fmt::format("{:>8.2f}", ratio(credit.acted, tally.battles));
    for (const CreditColumn& column : kCreditColumns) {
      const Int128 total = credit.*column.total;
      text += total == 0 ? "        -" : fmt::format(" {:>8.2f}", ratio(total, tally.battles));
    }
    text += on_one_line(fmt::format("  {:<8}{}", kind_of(key.first), credit.name)) + "\n";
  }
  return text;
}

std::string extremes_table(const Report& report) {
  std::string text;
  const Record* example = nullptr;
  for (const ExtremeInfo& info : kExtremes) {
    if (const auto& record = report.tally.records[static_cast<std::size_t>(info.extreme)]) {
      text += fmt::format("{:<13}{:<20} seed {}\n", info.title, describe(info, *record),
                          seed_of(report.seed, record->battle));
      example = example != nullptr ? example : &*record;
    }
  }
  return example == nullptr ? ""
                            : fmt::format("\n{}To see one: {}\n", text,
                                          on_one_line(rerun_command(report, example->battle)));
}

std::string findings_list(const Report& report, std::string_view replays) {
  const std::vector<Finding> findings = findings_of(report);
  std::string text = findings.empty() ? "\nNo findings.\n" : "\nFindings\n";
  bool lacks_replays = false;
  for (std::size_t place = 0; place < findings.size(); ++place) {
    text += fmt::format("- {}\n", on_one_line(findings[place].text));
    for (const Exhibit& exhibit : exhibits_of(report, findings[place], place)) {
      lacks_replays = replays.empty();
      text += lacks_replays ? ""
                            : fmt::format("    {}: {}\n", exhibit.title,
                                          on_one_line(watch_command(replays, exhibit)));
    }
  }
  text +=
      lacks_replays ? "--replays DIR writes a replay of each; --json has their commands.\n" : "";
  return report.second.empty() ? text : text + describe_second(report) + '\n';
}

}  // namespace

std::string to_text(const Report& report, std::string_view replays) {
  const Tally& tally = report.tally;
  const Estimate wins = proportion(tally.wins, tally.battles);
  std::string text = fmt::format("{}: {}\n\nWin rate     {} (95% interval {} to {})\n",
                                 on_one_line(report.name), on_one_line(describe_run(report)),
                                 percent(wins.value), percent(wins.low), percent(wins.high));
  if (const std::string endings = describe_endings(tally); !endings.empty()) {
    text += fmt::format("Otherwise    {}\n", endings);
  }
  text += '\n' + spread_table(tally);
  if (tally.runs) {
    text += run_tables(*tally.runs, tally.battles);
  }
  if (!report.comparisons.empty()) {
    text += comparison_table(report);
  }
  if (report.breakdown) {
    text += breakdown_table(report);
  }
  if (tally.evidence) {
    text += findings_list(report, replays);
  }
  text += extremes_table(report);
  for (const Problem& problem : problems(report)) {
    text += fmt::format("\n{}\n  seeds: {}\n", on_one_line(problem.what),
                        list_seeds(report, *problem.battles, 5));
  }
  return text;
}

}  // namespace cardtree::sim
