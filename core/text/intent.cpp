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
using text::LiveNumber;
using text::marked_number;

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
  const bool may_happen = described.live ? described.live->may_happen() : described.times != 0;
  if (described.action == nullptr || described.action->pack->id != "std" || !may_happen) {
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
  /// "X" if it is not known.
  Span amount{};
  std::optional<int> times{};
  bool by_chance = false;
  /// It falls together with the group before it, on another target.
  bool alongside = false;
};

void add_hits(std::vector<HitGroup>& hits, const DescribedEffect& attack, const Span& unknown) {
  if (!attack.live) {
    hits.push_back({attack.amount.value_or(unknown), attack.times});
    return;
  }
  for (const LiveNumber::Use& use : attack.live->uses) {
    const std::optional<int> written = attack.live->uses.size() == 1 ? attack.times : 1;
    // In a loop of unknown length it is the number of hits that is in doubt.
    const bool is_looped = use.by_chance && !written;
    hits.push_back({use.value ? marked_number(use.base, *use.value) : unknown,
                    use.by_chance ? written : std::optional{use.times}, use.by_chance && !is_looped,
                    use.alongside});
  }
}

/// Equal hits in a row form one group, such as "5x3".
Text badge(const std::vector<HitGroup>& hits) {
  constexpr std::size_t kMostGroups = 6;
  std::vector<HitGroup> groups;
  for (const HitGroup& hit : hits) {
    HitGroup* last = groups.empty() ? nullptr : &groups.back();
    if (last != nullptr && last->amount == hit.amount && last->times && hit.times &&
        !last->by_chance && !hit.by_chance && !last->alongside && !hit.alongside) {
      last->times = *last->times + *hit.times;
    } else {
      groups.push_back(hit);
    }
  }
  Text amount;
  for (const HitGroup& group : std::span{groups}.first(std::min(groups.size(), kMostGroups))) {
    if (!amount.empty()) {
      text::append(amount, text::plain(group.alongside ? "/" : "+"));
    }
    text::append(amount, group.amount);
    if (group.times != 1) {
      text::append(amount, text::plain("x" + (group.times ? std::to_string(*group.times) : "?")));
    }
    text::append(amount, text::plain(group.by_chance ? "?" : ""));
  }
  text::append(amount, text::plain(groups.size() > kMostGroups ? "+…" : ""));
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
  if (move.written_move != nullptr && move.written_move->find("name") != nullptr) {
    intent.name = strings.translate((*move.written_move)["name"]);
  }
  if (preview != nullptr) {
    intent.targets = preview->targets;
  }
  std::set<Intent::Kind> kinds;
  std::vector<HitGroup> hits;
  for (const DescribedEffect& described : clause_writer.described()) {
    if (const std::optional<Intent::Kind> kind = intent_kind(described)) {
      kinds.insert(*kind);
      if (kind == Intent::Kind::attack) {
        add_hits(hits, described, {.text = to_string(strings.say("unknown").text)});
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
