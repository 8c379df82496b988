#include "core/sim/formats/findings.hpp"
#include "core/sim/formats/wording.hpp"

namespace cardtree::sim {
namespace {

Json wide_json(Int128 number) { return Json::number(digits(number)); }

Json interval_json(const Estimate& figure) { return Json::array({figure.low, figure.high}); }

Json strings_json(const std::vector<std::string>& strings) {
  return Json::array({strings.begin(), strings.end()});
}

// Seeds and sums are strings: a reader that holds numbers as doubles would round them.
Json seed_json(const Report& report, BattleNumber battle) {
  return std::to_string(seed_of(report.seed, battle));
}

Json moments_json(const Moments& moments) {
  return Json::array({digits(moments.sum), digits(moments.squares)});
}

Json incidents_json(const Report& report, const Incidents& incidents) {
  Json seeds = Json::array();
  Json numbers = Json::array();
  for (const BattleNumber battle : incidents.first) {
    seeds.push(seed_json(report, battle));
    numbers.push(battle);
  }
  return Json::object({{"count", incidents.count}, {"seeds", seeds}, {"numbers", numbers}});
}

Json distribution_json(const Distribution& values) {
  Json histogram = Json::array();
  for (const auto& [value, times] : values.histogram()) {
    histogram.push(Json::array({value, times}));
  }
  return Json::object({{"min", values.least()},
                       {"p5", values.percentile(5)},
                       {"p25", values.percentile(25)},
                       {"median", values.percentile(50)},
                       {"p75", values.percentile(75)},
                       {"p95", values.percentile(95)},
                       {"max", values.most()},
                       {"sums", moments_json(values.moments())},
                       {"histogram", histogram}});
}

Json extremes_json(const Report& report) {
  Json extremes = Json::object();
  for (const ExtremeInfo& info : kExtremes) {
    if (const auto& record = report.tally.records[static_cast<std::size_t>(info.extreme)]) {
      extremes.set(info.key, Json::object({{"seed", seed_json(report, record->battle)},
                                           {"value", record->value},
                                           {"number", record->battle}}));
    }
  }
  return extremes;
}

Json faults_json(const Report& report) {
  Json faults = Json::array();
  for (const auto& [message, kind] : report.tally.faults) {
    faults.push(Json::object({{"message", message},
                              {"where", kind.where},
                              {"battles", incidents_json(report, kind.battles)}}));
  }
  return faults;
}

Json example_json(const Report& report, const Example* example) {
  if (example == nullptr) {
    return {};
  }
  return Json::object({{"seed", seed_json(report, example->battle)},
                       {"number", example->battle},
                       {"commands", example->commands},
                       {"commands_without", example->commands_without}});
}

Json example_json(const Report& report, const std::optional<Example>& example) {
  return example_json(report, example ? &*example : nullptr);
}

void add_findings(Json& json, const Report& report, const Evidence& evidence) {
  Json findings = Json::array();
  for (const Finding& finding : findings_of(report)) {
    findings.push(Json::object({{"kind", to_string(finding.kind)},
                                {"subjects", strings_json(finding.subjects)},
                                {"text", finding.text},
                                {"example", example_json(report, finding.example)}}));
  }
  Json combos = Json::array();
  for (const auto& [ids, combo] : evidence.combos) {
    combos.push(Json::object({{"ids", strings_json(ids)},
                              {"name", combo.name},
                              {"example", example_json(report, &combo.example)}}));
  }
  Json offers = Json::array();
  for (const auto& [id, trials] : evidence.offers) {
    const Estimate gain = paired_change(trials.gained, trials.lost, trials.pairs);
    offers.push(Json::object({{"id", id},
                              {"name", trials.name},
                              {"pairs", trials.pairs},
                              {"win_rate_gain", gain.value},
                              {"win_rate_gain_ci", interval_json(gain)},
                              {"gained", trials.gained},
                              {"lost", trials.lost},
                              {"gained_early", trials.gained_early},
                              {"lost_early", trials.lost_early},
                              {"hp_sums", moments_json(trials.hp)},
                              {"example", example_json(report, trials.example)}}));
  }
  json.set("findings", std::move(findings));
  json.set("combos", std::move(combos));
  json.set("offer_trials", std::move(offers));
}

Json comparison_json(const Report& report, const ComparisonLabel& label, const Pairing& pairing) {
  const std::uint64_t battles = report.tally.battles;
  const Estimate gain = win_rate_gain(report, pairing);
  return Json::object({{"kind", kComparisonKinds.at(static_cast<std::size_t>(label.kind))},
                       {"subject", label.subject},
                       {"name", label.name},
                       {"edited", strings_json(label.edited)},
                       {"win_rate_before", ratio(pairing.wins_before, battles)},
                       {"win_rate_after", ratio(pairing.wins_after(), battles)},
                       {"win_rate_gain", gain.value},
                       {"win_rate_gain_ci", interval_json(gain)},
                       {"hp_gain", pairing.hp.mean(battles).value},
                       {"hp_gain_ci", interval_json(pairing.hp.mean(battles))},
                       {"turns_gain", pairing.turns.mean(battles).value},
                       {"turns_gain_ci", interval_json(pairing.turns.mean(battles))},
                       {"gained", incidents_json(report, pairing.gained)},
                       {"lost", incidents_json(report, pairing.lost)},
                       {"capped", incidents_json(report, pairing.capped)},
                       {"faulted", incidents_json(report, pairing.faulted)},
                       {"content", label.content},
                       {"wins_before", pairing.wins_before},
                       {"hp_sums", moments_json(pairing.hp)},
                       {"turns_sums", moments_json(pairing.turns)},
                       {"example", example_json(report, pairing.example)}});
}

Json breakdown_json(const Credits& credits) {
  Json rows = Json::array();
  for (const auto* entry : ranked(credits)) {
    const auto& [key, credit] = *entry;
    Json& row = rows.push(Json::object({{"section", key.first},
                                        {"id", key.second},
                                        {"name", credit.name},
                                        {"acted", credit.acted},
                                        {"battles", credit.battles},
                                        {"wins", credit.wins}}));
    for (const CreditColumn& column : kCreditColumns) {
      row.set(column.key, wide_json(credit.*column.total));
    }
  }
  return rows;
}

void add_run_tally(Json& json, const RunTally& runs, std::uint64_t count) {
  json.set("runs", count);
  Json figures = Json::object();
  for (const auto& [name, moments] : figures_in_order(runs)) {
    figures.set(name, Json::object({{"mean", ratio(moments.sum, count)},
                                    {"sd", moments.deviation(count)},
                                    {"sums", moments_json(moments)}}));
  }
  json.set("figures", std::move(figures));
  Json ends = Json::array();
  for (const auto& [key, end] : runs.ends) {
    ends.push(Json::object(
        {{"floor", key.first}, {"id", key.second}, {"name", end.name}, {"runs", end.runs}}));
  }
  json.set("ends", std::move(ends));
  Json rows = Json::array();
  for (const auto* entry : offers_in_order(runs)) {
    const auto& [key, offers] = *entry;
    Json& row = rows.push(
        Json::object({{"section", key.first}, {"id", key.second}, {"name", offers.name}}));
    for (const auto& [name, member] : kOfferCounts) {
      row.set(name, offers.*member);
    }
    const std::optional<Estimate> worth = offers.worth();
    row.set("worth", worth ? Json{worth->value} : Json{});
    row.set("worth_ci", worth ? interval_json(*worth) : Json{});
  }
  json.set("offers", std::move(rows));
}

Json run_json(const Report& report) {
  Json json = Json::object({{"program", report.program},
                            {"content", report.content},
                            {"packs", strings_json(report.packs)},
                            {"playouts", report.bot.playouts},
                            {"opening", report.opening},
                            {"planned", report.planned},
                            {"first", report.range.first},
                            {"end", report.range.end}});
  if (!report.heroes.empty()) {
    json.set("heroes", strings_json(report.heroes));
  }
  if (report.difficulty) {
    json.set("difficulty", *report.difficulty);
  }
  if (report.bot.training) {
    json.set("training", *report.bot.training);
  }
  if (report.bot.training_seed != 0) {
    json.set("training_seed", std::to_string(report.bot.training_seed));
  }
  if (!report.policy.empty()) {
    json.set("policy", report.policy);
    json.set("policy_file", report.policy_file);
  }
  return json;
}

}  // namespace

Json to_json(const Report& report) {
  const Tally& tally = report.tally;
  const Estimate wins = proportion(tally.wins, tally.battles);
  Json json = Json::object({{"format", kReportFormat},
                            {"battle", report.battle},
                            {"name", report.name},
                            {"bot", to_string(report.bot.kind)},
                            {"seed", std::to_string(report.seed)},
                            {"complete", report.complete()},
                            {"battles", tally.battles},
                            {"wins", tally.wins},
                            {"win_rate", wins.value},
                            {"win_rate_ci", interval_json(wins)},
                            {"losses", tally.losses()},
                            {"draws", tally.draws},
                            {"flights", tally.flights}});
  if (report.bot.enemy_kind) {
    json.set("enemy_bot", to_string(*report.bot.enemy_kind));
  }
  for (const Measure& measure : kMeasures) {
    json.set(std::string{measure.key} + "_mean", (tally.*measure.values).mean());
    json.set(std::string{measure.key} + "_sd", (tally.*measure.values).deviation());
  }
  if (tally.runs) {
    add_run_tally(json, *tally.runs, tally.battles);
  }
  json.set("capped", incidents_json(report, tally.capped));
  json.set("faulted", incidents_json(report, tally.faulted));
  json.set("faults", faults_json(report));
  json.set("extremes", extremes_json(report));
  Json& comparisons = json.set("comparisons", Json::array());
  for (std::size_t place = 0; place < report.comparisons.size(); ++place) {
    comparisons.push(comparison_json(report, report.comparisons[place], tally.pairings[place]));
  }
  if (report.breakdown) {
    json.set("breakdown", breakdown_json(tally.credits));
  }
  for (const Measure& measure : kMeasures) {
    json.set(measure.key, distribution_json(tally.*measure.values));
  }
  if (tally.evidence) {
    add_findings(json, report, *tally.evidence);
  }
  for (const Report& second : report.second) {
    json.set("second_opinion", to_json(second));
  }
  json.set("run", run_json(report));
  return json;
}

}  // namespace cardtree::sim
