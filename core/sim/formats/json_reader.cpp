#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "core/sim/formats/wording.hpp"

namespace cardtree::sim {
namespace {

/// After a bad value it keeps the first error and returns a harmless default, so that reading can
/// go on.
class ReportReader {
 public:
  Result<Report> read(const Json& json) {
    Report whole = report_of(json);
    if (const Json* second = json.find("second_opinion")) {
      whole.second.push_back(report_of(*second));
    }
    if (fault_) {
      return *fault_;
    }
    return whole;
  }

 private:
  Report report_of(const Json& json) {
    Report report;
    read_run(json, report);
    read_tally(json, report.tally);
    for (const Json& comparison : list(json, "comparisons")) {
      report.comparisons.push_back(label(comparison));
      report.tally.pairings.push_back(pairing(comparison, report.tally.battles));
    }
    require(report.range.first <= report.range.end && report.range.end <= report.planned &&
                report.tally.battles <= report.range.size(),
            json["run"], "its range does not fit its battles");
    return report;
  }

  void require(bool holds, const Json& where, std::string_view what) {
    if (!holds && !fault_) {
      fault_ = {.message = fmt::format("this shard is damaged: {}", what), .where = where.where()};
    }
  }

  const Json& member(const Json& object, std::string_view key) {
    require(object.find(key) != nullptr, object, fmt::format("\"{}\" is missing", key));
    return object[key];
  }

  const std::vector<Json>& list(const Json& object, std::string_view key) {
    const Json& value = member(object, key);
    require(value.is_array(), value, "expected a list");
    return value.items();
  }

  const std::string& text(const Json& object, std::string_view key) {
    const Json& value = member(object, key);
    require(value.is_string(), value, "expected a string");
    return value.text();
  }

  std::vector<std::string> texts(const Json& object, std::string_view key) {
    std::vector<std::string> all;
    for (const Json& item : list(object, key)) {
      all.push_back(item.text());
    }
    return all;
  }

  /// A number, or its digits in a string.
  Int128 whole(const Json& value, Int128 least, Int128 most) {
    constexpr std::size_t kMostDigits = 36;
    std::string_view rest = value.text();
    const bool negative = rest.starts_with('-');
    rest.remove_prefix(negative ? 1 : 0);
    const bool digits_only = !rest.empty() && rest.size() <= kMostDigits &&
                             rest.find_first_not_of("0123456789") == std::string_view::npos;
    Int128 number = 0;
    for (const char digit : digits_only ? rest : "") {
      number = (number * 10) + (negative ? '0' - digit : digit - '0');
    }
    const bool fits = digits_only && least <= number && number <= most;
    require(fits, value,
            fmt::format("expected a whole number from {} to {}", digits(least), digits(most)));
    return fits ? number : least;
  }

  std::uint64_t count(const Json& value, std::uint64_t most = kMaxBattles) {
    return static_cast<std::uint64_t>(whole(value, 0, most));
  }
  std::int64_t amount(const Json& value) {
    return static_cast<std::int64_t>(count(value, kLargestAmount));
  }

  Moments moments(const Json& object, std::string_view key, std::uint64_t battles) {
    const std::vector<Json>& sums = list(object, key);
    require(sums.size() == 2, object[key], "expected two sums");
    if (sums.size() != 2) {
      return {};
    }
    const Int128 bound = Int128{kLargestAmount} * battles;
    return {.sum = whole(sums[0], -bound, bound),
            .squares = whole(sums[1], 0, bound * kLargestAmount)};
  }

  Incidents incidents(const Json& object, std::string_view key, std::uint64_t most) {
    const Json& json = member(object, key);
    Incidents read{.count = count(member(json, "count"), most)};
    for (const Json& battle : list(json, "numbers")) {
      read.first.push_back(count(battle));
    }
    return read;
  }

  Distribution distribution(const Json& json, std::uint64_t battles) {
    Distribution::Histogram histogram;
    for (const Json& bar : list(json, "histogram")) {
      require(bar.items().size() == 2, bar, "expected a value and its count");
      if (bar.items().size() == 2) {
        histogram[amount(bar.items()[0])] = count(bar.items()[1]);
      }
    }
    Distribution values{moments(json, "sums", battles), amount(member(json, "min")),
                        amount(member(json, "max")), histogram};
    require(values.count() == battles, json, "a histogram does not add up to its battles");
    return values;
  }

  Credit credit(const Json& json) {
    Credit read{.name = text(json, "name"),
                .acted = count(member(json, "acted"), kLargest),
                .battles = count(member(json, "battles")),
                .wins = count(member(json, "wins"))};
    for (const CreditColumn& column : kCreditColumns) {
      read.*column.total = whole(member(json, column.key), 0, Int128{kLargestAmount} * kLargest);
    }
    return read;
  }

  ComparisonLabel label(const Json& json) {
    const auto kind =
        std::ranges::find(kComparisonKinds, text(json, "kind")) - kComparisonKinds.begin();
    require(kind < std::ssize(kComparisonKinds), json["kind"], "unknown kind of comparison");
    return {.kind = static_cast<Comparison::Kind>(kind),
            .subject = text(json, "subject"),
            .name = text(json, "name"),
            .content = text(json, "content"),
            .edited = texts(json, "edited")};
  }

  std::optional<Example> example(const Json& holder) {
    const Json& json = holder["example"];
    if (json.is_null()) {
      return std::nullopt;
    }
    return Example{.battle = count(member(json, "number")),
                   .commands = text(json, "commands"),
                   .commands_without = text(json, "commands_without")};
  }

  Evidence evidence(const Json& json) {
    Evidence read;
    for (const Json& combo : list(json, "combos")) {
      const std::vector<std::string> ids = texts(combo, "ids");
      require(!ids.empty(), combo, "a combo has no card");
      read.combos[ids] = {.name = text(combo, "name"),
                          .example = example(combo).value_or(Example{})};
    }
    for (const Json& row : list(json, "offer_trials")) {
      const std::uint64_t pairs = count(member(row, "pairs"));
      const std::uint64_t gained = count(member(row, "gained"), pairs);
      read.offers[text(row, "id")] = {.name = text(row, "name"),
                                      .pairs = pairs,
                                      .gained = gained,
                                      .lost = count(member(row, "lost"), pairs - gained),
                                      .gained_early = count(member(row, "gained_early"), pairs),
                                      .lost_early = count(member(row, "lost_early"), pairs),
                                      .hp = moments(row, "hp_sums", pairs),
                                      .example = example(row)};
    }
    return read;
  }

  /// A count that a report may lack.
  std::uint64_t count_or_zero(const Json& object, std::string_view key, std::uint64_t most) {
    return object.find(key) != nullptr ? count(object[key], most) : 0;
  }

  Pairing pairing(const Json& json, std::uint64_t battles) {
    const std::uint64_t wins = count(member(json, "wins_before"), battles);
    return {.wins_before = wins,
            .gained = incidents(json, "gained", battles - wins),
            .lost = incidents(json, "lost", wins),
            .hp = moments(json, "hp_sums", battles),
            .turns = moments(json, "turns_sums", battles),
            .capped = incidents(json, "capped", battles),
            .faulted = incidents(json, "faulted", battles),
            .example = example(json)};
  }

  void read_run(const Json& json, Report& report) {
    const Json& run = member(json, "run");
    const auto bot = parse_bot(text(json, "bot"));
    require(bot.has_value(), json["bot"], "unknown bot");
    report.battle = text(json, "battle");
    report.name = text(json, "name");
    report.content = text(run, "content");
    report.program = text(run, "program");
    report.packs = texts(run, "packs");
    report.bot = {.kind = bot.value_or(BotKind::random),
                  .playouts = static_cast<int>(
                      count(member(run, "playouts"), std::numeric_limits<int>::max()))};
    if (const Json* enemy = json.find("enemy_bot")) {
      report.bot.enemy_kind = parse_bot(enemy->text());
      require(report.bot.enemy_kind.has_value(), *enemy, "unknown bot");
    }
    if (const Json* training = run.find("training")) {
      report.bot.training = static_cast<int>(count(*training, std::numeric_limits<int>::max()));
    }
    report.bot.training_seed = count_or_zero(run, "training_seed", kLargest);
    report.policy = run["policy"].text();
    report.policy_file = run["policy_file"].text();
    report.seed = count(member(json, "seed"), kLargest);
    report.opening = text(run, "opening");
    if (run.find("heroes") != nullptr) {
      report.heroes = texts(run, "heroes");
    }
    if (const Json* level = run.find("difficulty")) {
      report.difficulty = static_cast<int>(count(*level, std::numeric_limits<int>::max()));
    }
    report.breakdown = json.find("breakdown") != nullptr;
    report.planned = count(member(run, "planned"));
    report.range = {.first = count(member(run, "first")), .end = count(member(run, "end"))};
  }

  void read_tally(const Json& json, Tally& tally) {
    tally.battles = count(member(json, "battles"));
    tally.wins = count(member(json, "wins"), tally.battles);
    tally.draws = count_or_zero(json, "draws", tally.battles - tally.wins);
    tally.flights = count_or_zero(json, "flights", tally.battles - tally.wins - tally.draws);
    if (json.find("findings") != nullptr) {
      tally.evidence = evidence(json);
    }
    for (const Measure& measure : kMeasures) {
      tally.*measure.values = distribution(member(json, measure.key), tally.battles);
    }
    for (const ExtremeInfo& info : kExtremes) {
      if (const Json* record = member(json, "extremes").find(info.key)) {
        tally.records[static_cast<std::size_t>(info.extreme)] = Record{
            .value = amount(member(*record, "value")), .battle = count(member(*record, "number"))};
      }
    }
    tally.capped = incidents(json, "capped", tally.battles);
    tally.faulted = incidents(json, "faulted", tally.battles);
    for (const Json& fault : list(json, "faults")) {
      tally.faults[text(fault, "message")] = {
          .where = text(fault, "where"), .battles = incidents(fault, "battles", tally.battles)};
    }
    for (const Json& row : json["breakdown"].items()) {
      tally.credits[{text(row, "section"), text(row, "id")}] = credit(row);
    }
    if (json.find("runs") != nullptr) {
      tally.runs = run_tally(json, tally.battles);
    }
  }

  RunTally run_tally(const Json& json, std::uint64_t runs) {
    RunTally read;
    for (const Json::Member& figure : member(json, "figures").members()) {
      read.figures[figure.key] = moments(figure.value, "sums", runs);
    }
    for (const Json& end : list(json, "ends")) {
      read.ends[{amount(member(end, "floor")), text(end, "id")}] = {
          .name = text(end, "name"), .runs = count(member(end, "runs"), runs)};
    }
    for (const Json& row : list(json, "offers")) {
      Offers& offers = read.offers[{text(row, "section"), text(row, "id")}];
      offers.name = text(row, "name");
      for (const auto& [name, counted] : kOfferCounts) {
        offers.*counted = count(member(row, name), kLargest);
      }
      require(offers.takers_won <= offers.takers && offers.passers_won <= offers.passers, row,
              "more runs were won than played");
    }
    return read;
  }

  static constexpr std::uint64_t kLargest = std::numeric_limits<std::uint64_t>::max();
  /// More HP than any side can have.
  static constexpr std::uint64_t kLargestAmount = std::uint64_t{1} << 39U;

  std::optional<Diagnostic> fault_;
};

}  // namespace

Result<Report> report_from_json(const Json& json) {
  const auto format = json["format"].integer();
  if (!format || json.find("win_rate") == nullptr) {
    return Diagnostic{.message = "this is not a simulation's report",
                      .where = json.where(),
                      .hint = "a shard is what `cardtree sim --shard I/N --json` prints"};
  }
  if (*format != kReportFormat) {
    return Diagnostic{.message = fmt::format("this report has format {}, and this release reads {}",
                                             *format, kReportFormat),
                      .where = json["format"].where()};
  }
  return ReportReader{}.read(json);
}

}  // namespace cardtree::sim
