#include <fmt/core.h>

#include <map>

#include "core/base/csv.hpp"
#include "core/sim/formats/findings.hpp"
#include "core/sim/formats/wording.hpp"

namespace cardtree::sim {
namespace {

constexpr std::string_view kCsvColumns[] = {"kind",
                                            "id",
                                            "name",
                                            "battles",
                                            "win_rate",
                                            "win_rate_low",
                                            "win_rate_high",
                                            "hp_mean",
                                            "hp_sd",
                                            "turns_mean",
                                            "turns_sd",
                                            "cards_mean",
                                            "cards_sd",
                                            "capped",
                                            "faulted",
                                            "win_rate_gain",
                                            "win_rate_gain_low",
                                            "win_rate_gain_high",
                                            "hp_gain",
                                            "hp_gain_low",
                                            "hp_gain_high",
                                            "acted",
                                            "damage",
                                            "block",
                                            "healing",
                                            "harm"};

/// A table of runs has these too.
constexpr std::string_view kRunColumns[] = {"mean", "sd", "floor", "offered", "taken"};

/// These come last in every table.
constexpr std::string_view kLastColumns[] = {"draws", "flights", "bot"};

class CsvRow {
 public:
  CsvRow(std::string_view kind, std::string_view id, std::string_view name) {
    text("kind", kind);
    text("id", id);
    text("name", name);
  }

  void text(const std::string& column, std::string_view value) { cells_[column] = csv_text(value); }

  template <typename Number>
  void number(const std::string& column, Number value) {
    cells_[column] = fmt::format("{}", value);
  }

  void number(const std::string& column, Int128 value) { cells_[column] = digits(value); }

  void estimate(const std::string& column, const Estimate& figure) {
    number(column, figure.value);
    number(column + "_low", figure.low);
    number(column + "_high", figure.high);
  }

  [[nodiscard]] std::string line(std::span<const std::string_view> columns) const {
    std::vector<std::string> line;
    for (const std::string_view column : columns) {
      const auto cell = cells_.find(column);
      line.push_back(cell != cells_.end() ? cell->second : "");
    }
    return csv_line(line);
  }

 private:
  std::map<std::string, std::string, std::less<>> cells_;
};

CsvRow battle_row(const Report& report) {
  const Tally& tally = report.tally;
  CsvRow row{noun_of(report), report.battle, report.name};
  row.number("battles", tally.battles);
  row.estimate("win_rate", proportion(tally.wins, tally.battles));
  for (const Measure& measure : kMeasures) {
    row.number(std::string{measure.key} + "_mean", (tally.*measure.values).mean());
    row.number(std::string{measure.key} + "_sd", (tally.*measure.values).deviation());
  }
  row.number("capped", tally.capped.count);
  row.number("faulted", tally.faulted.count);
  row.number("draws", tally.draws);
  row.number("flights", tally.flights);
  row.text("bot", to_string(report.bot.kind));
  return row;
}

CsvRow comparison_row(const Report& report, const ComparisonLabel& label, const Pairing& pairing) {
  CsvRow row{kComparisonKinds.at(static_cast<std::size_t>(label.kind)), label.subject, label.name};
  row.number("battles", report.tally.battles);
  row.estimate("win_rate_gain", win_rate_gain(report, pairing));
  row.estimate("hp_gain", pairing.hp.mean(report.tally.battles));
  row.number("capped", pairing.capped.count);
  row.number("faulted", pairing.faulted.count);
  return row;
}

CsvRow credit_row(const Credits::value_type& entry, std::uint64_t battles) {
  const auto& [key, credit] = entry;
  CsvRow row{kind_of(key.first), key.second, credit.name};
  row.number("battles", battles);
  row.number("acted", credit.acted);
  for (const CreditColumn& column : kCreditColumns) {
    row.number(column.key, credit.*column.total);
  }
  return row;
}

void add_run_rows(std::vector<CsvRow>& rows, const RunTally& runs, std::uint64_t count) {
  for (const auto& [name, moments] : figures_in_order(runs)) {
    CsvRow& row = rows.emplace_back("figure", name, name);
    row.number("mean", ratio(moments.sum, count));
    row.number("sd", moments.deviation(count));
  }
  for (const auto& [key, end] : runs.ends) {
    CsvRow& row = rows.emplace_back("end", key.second, end.name);
    row.number("floor", key.first);
    row.number("battles", end.runs);
  }
  for (const auto* entry : offers_in_order(runs)) {
    const auto& [key, offers] = *entry;
    CsvRow& row = rows.emplace_back("offer", key.second, offers.name);
    row.number("offered", offers.offered);
    row.number("taken", offers.taken);
    if (const std::optional<Estimate> worth = offers.worth()) {
      row.estimate("win_rate_gain", *worth);
    }
  }
}

}  // namespace

std::string to_csv(const Report& report) {
  const Tally& tally = report.tally;
  std::vector<std::string_view> columns{std::begin(kCsvColumns), std::end(kCsvColumns)};
  std::vector<CsvRow> rows{battle_row(report)};
  for (std::size_t place = 0; place < report.comparisons.size(); ++place) {
    rows.push_back(comparison_row(report, report.comparisons[place], tally.pairings[place]));
  }
  for (const auto* entry : ranked(tally.credits)) {
    rows.push_back(credit_row(*entry, tally.battles));
  }
  if (tally.runs) {
    columns.insert(columns.end(), std::begin(kRunColumns), std::end(kRunColumns));
    add_run_rows(rows, *tally.runs, tally.battles);
  }
  for (const Finding& finding : findings_of(report)) {
    rows.emplace_back(to_string(finding.kind),
                      finding.subjects.empty() ? "" : finding.subjects.front(), finding.text);
  }
  columns.insert(columns.end(), std::begin(kLastColumns), std::end(kLastColumns));
  std::string table = csv_line(std::vector<std::string>(columns.begin(), columns.end()));
  for (const CsvRow& row : rows) {
    table += row.line(columns);
  }
  return table;
}

}  // namespace cardtree::sim
