#include "core/sim/report.hpp"

#include "cardtree/text.hpp"
#include "core/bots/policy.hpp"
#include "core/replay/format.hpp"
#include "core/sim/player.hpp"
#include "core/sim/run_counter.hpp"

namespace cardtree::sim {
namespace {

std::string rules_digest(const Encounter& encounter) {
  Json rules = Json::array({encounter.content().rules_version(), encounter.setup()});
  for (const Definition* definition : encounter.definitions()) {
    rules.push(
        Json::array({to_string(definition->section), definition->full_id, definition->body}));
  }
  return replay_checksum(Json::object({{"rules", std::move(rules)}}));
}

ComparisonLabel label_of(const Plan& plan, const Comparison& comparison, const Writer& writer) {
  ComparisonLabel label{.kind = comparison.kind,
                        .content = rules_digest(comparison.other.encounter)};
  if (comparison.subject != nullptr) {
    label.subject = comparison.subject->full_id;
    label.name = writer.name(*comparison.subject);
  } else if (comparison.kind == Comparison::Kind::bot) {
    label.subject = to_string(comparison.other.bot.kind);
    label.name = label.subject;
  } else {
    label.edited = edited_definitions(comparison.other.encounter, plan.trial.encounter);
  }
  return label;
}

void name_credits(Credits& credits, const Encounter& encounter, const Writer& writer) {
  if (const auto brought = belongings(encounter)) {
    for (const Definition* definition : *brought) {
      credits.try_emplace({std::string{to_string(definition->section)}, definition->full_id});
    }
  }
  for (auto& [key, credit] : credits) {
    const auto section = parse_section(key.first);
    const Definition* definition =
        section ? encounter.content().find(*section, key.second) : nullptr;
    credit.name = definition != nullptr ? writer.name(*definition) : "Other rules";
  }
}

void name_evidence(Evidence& evidence, const Encounter& encounter, const Writer& writer) {
  std::map<std::string, std::string> names;
  for (const rules::CardDef& card : encounter.program().cards) {
    if (card.definition != nullptr) {
      names.try_emplace(card.definition->full_id, writer.name(*card.definition));
    }
  }
  for (auto& [ids, combo] : evidence.combos) {
    for (const std::string& id : ids) {
      const std::string_view joint = &id == &ids.back() ? " and " : ", ";
      combo.name += std::string{&id == &ids.front() ? "" : joint} + names[id];
    }
  }
  for (auto& [id, trials] : evidence.offers) {
    trials.name = names[id];
  }
}

}  // namespace

Report make_report(const Plan& plan, Range range, Tally tally, std::string_view language) {
  const Encounter& encounter = plan.trial.encounter;
  const Writer writer{encounter.content(), language};
  Report report{.content = rules_digest(encounter),
                .program = CARDTREE_VERSION,
                .bot = plan.trial.bot,
                .seed = plan.seed,
                .breakdown = plan.breakdown,
                .planned = plan.battles,
                .range = range,
                .tally = std::move(tally)};
  if (const Definition* battle = encounter.battle()) {
    report.battle = battle->full_id;
    report.name = writer.name(*battle);
  }
  report.opening = script_of(plan.opening);
  if (plan.trial.policy) {
    report.policy = bots::digest_of(*plan.trial.policy);
  }
  if (report.tally.evidence) {
    name_evidence(*report.tally.evidence, encounter, writer);
  }
  for (const Comparison& comparison : plan.comparisons) {
    report.comparisons.push_back(label_of(plan, comparison, writer));
  }
  for (const Json& hero : encounter.overrides()["heroes"].items()) {
    report.heroes.push_back(hero.text());
  }
  if (const auto level = encounter.overrides()["difficulty"].integer()) {
    report.difficulty = static_cast<int>(*level);
  }
  if (report.tally.runs) {
    name_run_tally(*report.tally.runs, encounter, writer);
  }
  if (plan.breakdown) {
    name_credits(report.tally.credits, encounter, writer);
  }
  return report;
}

}  // namespace cardtree::sim
