#include <fmt/core.h>

#include <algorithm>

#include "core/sim/formats/charts.hpp"
#include "core/sim/formats/findings.hpp"
#include "core/sim/formats/wording.hpp"

namespace cardtree::sim {
namespace {

constexpr std::string_view kPageHead = R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark; --page: #f6f5f1; --card: #fff; --ink: #22252b; --soft: #636a75;
  --line: #dfdfd9; --main: #3567b8; --up: #1c7a4b; --down: #b93c32; }
@media (prefers-color-scheme: dark) { :root { --page: #16181d; --card: #20232a; --ink: #e8e8e4;
  --soft: #9aa1ad; --line: #363a44; --main: #76a4ee; --up: #5cc58f; --down: #f0857a; } }
body { margin: 0 auto; max-width: 1040px; padding: 24px 16px 48px; background: var(--page);
  color: var(--ink); font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 28px; } h2 { margin: 32px 0 4px; font-size: 19px; }
.note, small, th { color: var(--soft); } .note { margin: 0 0 12px; }
.cards { display: grid; gap: 12px; margin-top: 12px;
  grid-template-columns: repeat(auto-fit, minmax(230px, 1fr)); }
figure, .sheet { margin: 0; padding: 14px 16px; background: var(--card); border-radius: 8px;
  border: 1px solid var(--line); }
.sheet { overflow-x: auto; } .trouble { border-color: var(--down); margin-top: 12px; }
figure b { display: block; font-size: 30px; line-height: 1.25; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th { font-weight: 500; font-size: 13px; } td { border-top: 1px solid var(--line); }
th, td { padding: 5px 8px; text-align: right; white-space: nowrap; }
.words { text-align: left; white-space: normal; min-width: 130px; }
.bar { height: 5px; margin-left: auto; border-radius: 2px; background: var(--main); }
.bar.damage, .bar.harm { background: var(--down); } .bar.healing { background: var(--up); }
svg { display: block; } svg text { fill: var(--soft); font-size: 11px; }
svg rect { fill: var(--main); } .grid { stroke: var(--line); }
.interval { width: 240px; margin-left: auto; fill: currentColor; stroke: currentColor; stroke-width: 2; }
.zero { stroke: var(--soft); stroke-width: 1; }
.up { color: var(--up); } .down { color: var(--down); } .flat { color: var(--soft); }
code { font-size: 13px; user-select: all; }
</style>
)";

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    if (std::string_view{"&<>\"'"}.find(letter) != std::string_view::npos) {
      safe += fmt::format("&#{};", static_cast<int>(letter));
    } else {
      safe += letter;
    }
  }
  return safe;
}

std::string table_section(std::string_view title, std::string_view note, std::string_view head,
                          std::string_view rows) {
  return fmt::format(
      "<h2>{}</h2><p class=\"note\">{}</p>\n"
      "<div class=\"sheet\"><table><tr>{}</tr>\n{}</table></div>\n",
      title, note, head, rows);
}

std::string headline_figures(const Tally& tally) {
  const Estimate wins = proportion(tally.wins, tally.battles);
  const std::string endings = describe_endings(tally);
  std::string html = fmt::format(
      "<figure>Win rate<b>{}</b><small>95% interval {} to {}{}{}</small>"
      "</figure>\n",
      percent(wins.value), percent(wins.low), percent(wins.high), endings.empty() ? "" : "<br>",
      endings);
  for (const Measure& measure : kMeasures) {
    const Distribution& values = tally.*measure.values;
    html += fmt::format(
        "<figure>{}<b>{:.2f}</b><small>sd {:.2f}; 90% from {} to {}</small>"
        "</figure>\n",
        measure.title, values.mean(), values.deviation(), values.percentile(5),
        values.percentile(95));
  }
  return "<div class=\"cards\">" + html + "</div>\n";
}

std::string spread_charts(const Tally& tally) {
  // Losses are left out, since they would make one column that dwarfs the rest.
  Distribution::Histogram hp_of_wins = tally.hp.histogram();
  hp_of_wins.erase(0);
  const auto chart = [](std::string_view title, const Distribution::Histogram& histogram) {
    return fmt::format("<figure><figcaption>{}</figcaption>{}</figure>\n", title,
                       histogram_chart(histogram));
  };
  return "<div class=\"cards\">" + chart("HP left after a win", hp_of_wins) +
         chart("Turns", tally.turns.histogram()) + chart("Cards played", tally.cards.histogram()) +
         "</div>\n";
}

std::string comparison_section(const Report& report) {
  const std::uint64_t battles = report.tally.battles;
  double reach = 0.01;
  for (const Pairing& pairing : report.tally.pairings) {
    const Estimate gain = win_rate_gain(report, pairing);
    reach = std::max({reach, gain.high, -gain.low});
  }
  std::string rows;
  for (const std::size_t place : by_gain(report.tally)) {
    const Pairing& pairing = report.tally.pairings[place];
    const Estimate gain = win_rate_gain(report, pairing);
    rows += fmt::format(
        "<tr><td class=\"words\">{}<td>{}<td>{}<td><b>{}</b><td>{} to {}<td>{}<td>{}\n",
        escaped(describe(report, report.comparisons[place])),
        percent(ratio(pairing.wins_before, battles)), percent(ratio(pairing.wins_after(), battles)),
        points(gain.value), points(gain.low), points(gain.high), interval_chart(gain, reach),
        with_margin(pairing.hp.mean(battles)));
  }
  return table_section("What each change adds to the win rate",
                       "Each seed was played before and after. Grey: the interval includes zero.",
                       "<th class=\"words\">Change<th>Before<th>After<th>Points<th>95% interval"
                       "<th><th>HP left",
                       rows);
}

std::string credit_cells(const Credit& credit, std::uint64_t battles, double largest) {
  std::string cells;
  for (const CreditColumn& column : kCreditColumns) {
    const double mean = ratio(credit.*column.total, battles);
    cells += mean == 0
                 ? "<td>"
                 : fmt::format(R"(<td>{:.2f}<div class="bar {}" style="width:{:.0f}px"></div>)",
                               mean, column.key, 1 + (110 * mean / largest));
  }
  return cells;
}

std::string ends_section(const RunTally& runs, std::uint64_t count) {
  std::string figures;
  for (const auto& [name, moments] : figures_in_order(runs)) {
    figures += fmt::format("<tr><td class=\"words\">{}<td>{:.2f}<td>{:.2f}\n", escaped(name),
                           ratio(moments.sum, count), moments.deviation(count));
  }
  std::string ends;
  for (const auto* entry : ends_in_order(runs)) {
    ends += fmt::format("<tr><td class=\"words\">{}<td>{}<td>{}\n", escaped(entry->second.name),
                        entry->first.first, percent(ratio(entry->second.runs, count)));
  }
  return table_section("As a run ends", "Over won and lost runs.",
                       "<th class=\"words\">Figure<th>Mean<th>sd", figures) +
         table_section("Where runs are lost", "As a share of all runs.",
                       "<th class=\"words\">Battle or room<th>Floor<th>Share", ends);
}

std::string offers_section(const RunTally& runs) {
  double reach = 0.01;
  for (const auto& [key, offers] : runs.offers) {
    const Estimate worth = offers.worth().value_or(Estimate{});
    reach = std::max({reach, worth.high, -worth.low});
  }
  std::string rows;
  for (const auto* entry : offers_in_order(runs)) {
    const auto& [key, offers] = *entry;
    const std::optional<Estimate> worth = offers.worth();
    rows +=
        fmt::format("<tr><td class=\"words\">{} <small>{}</small><td>{}<td>{}<td><b>{}</b><td>{}\n",
                    escaped(offers.name), escaped(kind_of(key.first)), grouped(offers.offered),
                    grouped(offers.taken), worth ? points(worth->value) : "",
                    worth ? interval_chart(*worth, reach) : "");
  }
  return table_section(
      "What taking each offer adds to the win rate",
      "The runs that took it when it was first offered, against those that did not.",
      "<th class=\"words\">Name<th>Offered<th>Taken<th>Points<th>", rows);
}

std::string breakdown_section(const Report& report) {
  const Tally& tally = report.tally;
  std::string head = fmt::format("<th class=\"words\">Name<th>Acted<th>In {}s", noun_of(report));
  double largest = 0;
  for (const CreditColumn& column : kCreditColumns) {
    head += fmt::format("<th>{}", column.title);
    for (const auto& [key, credit] : tally.credits) {
      largest = std::max(largest, ratio(credit.*column.total, tally.battles));
    }
  }
  std::string rows;
  for (const auto* entry : ranked(tally.credits)) {
    const auto& [key, credit] = *entry;
    rows += fmt::format(
        "<tr><td class=\"words\" title=\"{}\">{} <small>{}</small><td>{:.2f}<td>{:.0f}%{}\n",
        escaped(key.second), escaped(credit.name), escaped(kind_of(key.first)),
        ratio(credit.acted, tally.battles), 100 * ratio(credit.battles, tally.battles),
        credit_cells(credit, tally.battles, largest));
  }
  return table_section(
      "Who did what",
      fmt::format("Per {}. Damage is HP that the enemies lost; block, healing and harm are "
                  "the heroes'. What only modifies a number never acts.",
                  noun_of(report)),
      head, rows);
}

std::string extremes_section(const Report& report) {
  std::string rows;
  for (const ExtremeInfo& info : kExtremes) {
    if (const auto& record = report.tally.records[static_cast<std::size_t>(info.extreme)]) {
      rows += fmt::format(
          "<tr><td class=\"words\">{}<td class=\"words\">{}<td "
          "class=\"words\"><code>{}</code>\n",
          info.title, describe(info, *record), escaped(rerun_command(report, record->battle)));
    }
  }
  return rows.empty()
             ? ""
             : table_section("Extreme battles",
                             "Each command plays its battle again, action by action.", "", rows);
}

std::string problem_section(const Report& report) {
  std::string html;
  for (const Problem& problem : problems(report)) {
    html +=
        fmt::format("<div class=\"sheet trouble\">{}<br><small>Seeds: {}</small></div>\n",
                    escaped(problem.what), list_seeds(report, *problem.battles, Incidents::kNamed));
  }
  return html;
}

std::string findings_section(const Report& report, std::string_view replays) {
  if (!report.tally.evidence) {
    return "<p class=\"note\">With --bot learned, the report also looks for useless cards and "
           "endless combos.</p>\n";
  }
  const std::vector<Finding> findings = findings_of(report);
  std::string rows;
  for (std::size_t place = 0; place < findings.size(); ++place) {
    rows += "<tr><td class=\"words\">" + escaped(findings[place].text);
    for (const Exhibit& exhibit : exhibits_of(report, findings[place], place)) {
      rows += replays.empty() ? ""
                              : fmt::format("<br><small>{}:</small> <code>{}</code>", exhibit.title,
                                            escaped(watch_command(replays, exhibit)));
    }
    rows += '\n';
  }
  return table_section("Findings", escaped(describe_second(report)), "",
                       findings.empty()
                           ? "<tr><td class=\"words\">None: no endless combo, no card that does "
                             "harm, and nothing on which the bots disagree.\n"
                           : rows);
}

}  // namespace

std::string to_html(const Report& report, std::string_view replays) {
  std::string page = fmt::format(
      "{0}<title>{1}: balance report</title></head>\n<body><h1>{1}</h1><p class=\"note\">{2}</p>\n",
      kPageHead, escaped(report.name), escaped(describe_run(report)));
  page += headline_figures(report.tally) + problem_section(report) + spread_charts(report.tally) +
          findings_section(report, replays);
  if (const std::optional<RunTally>& runs = report.tally.runs) {
    page += ends_section(*runs, report.tally.battles) + offers_section(*runs);
  }
  if (!report.comparisons.empty()) {
    page += comparison_section(report);
  }
  if (report.breakdown) {
    page += breakdown_section(report);
  }
  return page + extremes_section(report) +
         fmt::format("<p><small>{}, content {}, cardtree {}</small></p></body></html>\n",
                     escaped(report.battle), escaped(report.content), escaped(report.program));
}

}  // namespace cardtree::sim
