#include "core/sim/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace cardtree::sim {
namespace {

using DefinitionKey = std::pair<Section, std::string>;

Result<const Definition*> find_belonging(const Content& content, std::string_view id) {
  for (const Section section : {Section::cards, Section::relics, Section::potions}) {
    if (const Definition* found = content.find(section, id)) {
      return found;
    }
  }
  const auto card = content.require(Section::cards, Json{id});
  return Diagnostic{.message = fmt::format("there is no card, relic or potion \"{}\"", id),
                    .hint = card.errors().front().hint};
}

Result<Encounter> adjusted(const Encounter& encounter, const Definition& subject, int copies) {
  const Content& content = encounter.content();
  Json adjust = Json::object();
  std::int64_t total = copies;
  for (const Json::Member& entry : encounter.setup()["adjust"].members()) {
    if (content.find(subject.section, entry.key, entry.where) == &subject) {
      total += entry.value.integer().value_or(0);
    } else {
      adjust.members().push_back(entry);
    }
  }
  if (total != 0) {
    adjust.set(subject.full_id, total);
  }
  Json overrides = encounter.overrides();
  overrides.set("adjust", std::move(adjust));
  const Definition* battle = encounter.battle();
  return Encounter::link(content, battle != nullptr ? battle->full_id : "", overrides);
}

}  // namespace

Range shard(std::uint64_t battles, std::uint64_t index, std::uint64_t parts) {
  const auto edge = [&](std::uint64_t part) {
    return static_cast<BattleNumber>(Int128{battles} * part / parts);
  };
  return {.first = edge(index - 1), .end = edge(index)};
}

Plan second_opinion(const Plan& plan, std::uint64_t battles) {
  Plan second{.trial = plan.trial,
              .seed = plan.seed,
              .battles = std::min(battles, plan.battles),
              .opening = plan.opening};
  second.trial.bot.kind =
      plan.trial.bot.kind == BotKind::search ? BotKind::learned : BotKind::search;
  for (const Comparison& comparison : plan.comparisons) {
    if (comparison.kind != Comparison::Kind::bot) {
      second.comparisons.emplace_back(comparison).other.bot = second.trial.bot;
    }
  }
  return second;
}

Range share_of(const Plan& second, const Plan& plan, Range range) {
  const auto scaled = [&](BattleNumber battle) {
    return static_cast<BattleNumber>(Int128{second.battles} * battle / plan.battles);
  };
  return {.first = scaled(range.first), .end = scaled(range.end)};
}

Result<Comparison> compare_copies(const Trial& trial, Comparison::Kind kind, std::string_view id) {
  const auto subject = find_belonging(trial.encounter.content(), id);
  if (!subject) {
    return subject.errors();
  }
  if (kind == Comparison::Kind::without) {
    const auto brought = belongings(trial.encounter);
    if (!brought) {
      return brought.errors();
    }
    if (std::ranges::find(*brought, *subject) == brought->end()) {
      return Diagnostic{.message = fmt::format("no hero brings \"{}\" to this battle", id),
                        .hint = "to see what it would add, compare with it instead"};
    }
  }
  auto other = adjusted(trial.encounter, **subject, kind == Comparison::Kind::with ? 1 : -1);
  if (!other) {
    return other.errors();
  }
  return Comparison{.kind = kind,
                    .subject = *subject,
                    .other = {.encounter = *std::move(other), .bot = trial.bot}};
}

Result<std::vector<const Definition*>> belongings(const Encounter& encounter) {
  const auto opening = Battle::start(encounter, 0);
  if (!opening) {
    return opening.errors();
  }
  std::map<DefinitionKey, const Definition*> brought;
  for (const Snapshot::Card& card : opening->before.cards) {
    if (card.definition != nullptr && card.owner.side == Side::hero) {
      brought[{card.definition->section, card.definition->full_id}] = card.definition;
    }
  }
  std::vector<const Definition*> sorted;
  sorted.reserve(brought.size());
  for (const auto& [key, definition] : brought) {
    sorted.push_back(definition);
  }
  return sorted;
}

std::vector<std::string> edited_definitions(const Encounter& before, const Encounter& after) {
  std::map<DefinitionKey, const Json*> unmatched;
  for (const Definition* old : before.definitions()) {
    unmatched[{old->section, old->full_id}] = &old->body;
  }
  std::set<std::string> edited;
  for (const Definition* now : after.definitions()) {
    const auto old = unmatched.extract({now->section, now->full_id});
    if (old.empty() || *old.mapped() != now->body) {
      edited.insert(now->full_id);
    }
  }
  for (const auto& [key, body] : unmatched) {
    edited.insert(key.second);
  }
  return {edited.begin(), edited.end()};
}

}  // namespace cardtree::sim
