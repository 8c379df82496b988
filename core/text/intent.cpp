#include "core/text/intent.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "core/rules/verb_table.hpp"
#include "core/text/grammar.hpp"

namespace cardtree {
namespace {

using text::DescribedEffect;

constexpr std::array<std::string_view, 7> kIntentKindNames{"attack", "defend", "buff", "debuff",
                                                           "summon", "escape", "other"};

/// From the table of verbs; three of std's actions that are written in JSON give a hint too.
rules::IntentHint hint_of(const Definition& action) {
  if (const rules::Verb* verb = rules::find_verb(action.id)) {
    return verb->intent;
  }
  if (action.id == "discard" || action.id == "exhaust") {
    return rules::IntentHint::debuff;
  }
  return action.id == "gain_max_hp" ? rules::IntentHint::buff_or_debuff : rules::IntentHint::none;
}

std::optional<Intent::Kind> intent_kind(const DescribedEffect& described) {
  if (described.action == nullptr || described.action->pack->id != "std" || described.times == 0) {
    return std::nullopt;
  }
  using Kind = Intent::Kind;
  switch (hint_of(*described.action)) {
    case rules::IntentHint::none:
      break;
    case rules::IntentHint::attack:
      return described.friendly ? std::nullopt : std::optional{Kind::attack};
    case rules::IntentHint::defend:
      return Kind::defend;
    case rules::IntentHint::buff_or_debuff:
      return described.friendly ? Kind::buff : Kind::debuff;
    case rules::IntentHint::debuff:
      return Kind::debuff;
    case rules::IntentHint::harm:
      return described.friendly ? std::nullopt : std::optional{Kind::debuff};
    case rules::IntentHint::summon:
      return Kind::summon;
    case rules::IntentHint::escape:
      return Kind::escape;
  }
  return std::nullopt;
}

struct HitGroup {
  std::optional<Span> amount{};
  std::optional<int> times{};
};

/// Equal hits in a row form one group, such as "3 times 5". If the number of hits is uncertain, the
/// text is "?".
Text badge(const std::vector<HitGroup>& hits) {
  std::vector<HitGroup> groups;
  for (const HitGroup& hit : hits) {
    HitGroup* last = groups.empty() ? nullptr : &groups.back();
    if (last != nullptr && hit.amount && last->amount == hit.amount && last->times && hit.times) {
      last->times = *last->times + *hit.times;
    } else {
      groups.push_back(hit);
    }
  }
  if (groups.size() > 1 &&
      !std::ranges::all_of(groups, [](const HitGroup& each) { return each.times.has_value(); })) {
    return text::plain("?");
  }
  Text amount;
  for (const HitGroup& group : groups) {
    text::append(amount, text::plain(amount.empty() ? "" : "+"));
    text::append(amount, group.amount.value_or(Span{.text = "?"}));
    if (group.times != 1) {
      text::append(amount, text::plain("x" + (group.times ? std::to_string(*group.times) : "?")));
    }
  }
  return amount;
}

}  // namespace

std::string_view to_string(Intent::Kind kind) {
  return kIntentKindNames.at(static_cast<std::size_t>(kind));
}

Intent text::intent_of(const StringTable& strings, const Subject& move, const Preview* preview) {
  if (move.move.empty()) {
    return {};
  }
  ClauseWriter clause_writer(strings, preview);
  Intent intent{.name = strings.move_name(*move.definition, move.move),
                .text = describe(clause_writer, move)};
  std::set<Intent::Kind> kinds;
  std::vector<HitGroup> hits;
  for (const DescribedEffect& described : clause_writer.described()) {
    if (const std::optional<Intent::Kind> kind = intent_kind(described)) {
      kinds.insert(*kind);
      if (kind == Intent::Kind::attack) {
        hits.push_back({described.amount, described.times});
      }
    }
  }
  intent.kinds =
      kinds.empty() ? std::vector{Intent::Kind::other} : std::vector(kinds.begin(), kinds.end());
  intent.amount = badge(hits);
  if (intent.text.empty()) {
    intent.text = strings.say("intent.nothing").text;
  }
  return intent;
}

}  // namespace cardtree
