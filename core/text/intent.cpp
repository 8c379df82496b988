#include "core/text/intent.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "core/text/grammar.hpp"

namespace cardtree {
namespace {

using text::Told;

constexpr std::array<std::string_view, 7> kIntentKindNames{"attack", "defend", "buff", "debuff",
                                                           "summon", "escape", "other"};

std::optional<Intent::Kind> intent_kind(const Told& told) {
  if (told.action == nullptr || told.action->pack->id != "std" || told.times == 0) {
    return std::nullopt;
  }
  const std::string& id = told.action->id;
  if ((id == "attack" || id == "damage") && !told.friendly) {
    return Intent::Kind::attack;
  }
  if (id == "block") {
    return Intent::Kind::defend;
  }
  if (id == "apply" || id == "heal" || id == "revive" || id == "gain_max_hp" || id == "remove") {
    return told.friendly ? Intent::Kind::buff : Intent::Kind::debuff;
  }
  if (id == "create" || id == "discard" || id == "exhaust" || (id == "lose_hp" && !told.friendly)) {
    return Intent::Kind::debuff;
  }
  if (id == "summon" || id == "leave") {
    return id == "summon" ? Intent::Kind::summon : Intent::Kind::escape;
  }
  return std::nullopt;
}

struct Volley {
  std::optional<Span> amount{};
  std::optional<int> times{};
};

/// Equal hits in a row are one volley. Hits that may or may not all come are just "?".
Text badge(const std::vector<Volley>& hits) {
  std::vector<Volley> volleys;
  for (const Volley& hit : hits) {
    Volley* last = volleys.empty() ? nullptr : &volleys.back();
    if (last != nullptr && hit.amount && last->amount == hit.amount && last->times && hit.times) {
      last->times = *last->times + *hit.times;
    } else {
      volleys.push_back(hit);
    }
  }
  if (volleys.size() > 1 &&
      !std::ranges::all_of(volleys, [](const Volley& each) { return each.times.has_value(); })) {
    return text::plain("?");
  }
  Text amount;
  for (const Volley& volley : volleys) {
    text::append(amount, text::plain(amount.empty() ? "" : "+"));
    text::append(amount, volley.amount.value_or(Span{.text = "?"}));
    if (volley.times != 1) {
      text::append(amount, text::plain("x" + (volley.times ? std::to_string(*volley.times) : "?")));
    }
  }
  return amount;
}

}  // namespace

std::string_view to_string(Intent::Kind kind) {
  return kIntentKindNames.at(static_cast<std::size_t>(kind));
}

Intent text::intent_of(const Phrasebook& book, const Subject& move, const Preview* preview) {
  if (move.move.empty()) {
    return {};
  }
  Narrator narrator(book, preview);
  Intent intent{.name = book.move_name(*move.definition, move.move),
                .text = describe(narrator, move)};
  std::set<Intent::Kind> kinds;
  std::vector<Volley> hits;
  for (const Told& told : narrator.told()) {
    if (const std::optional<Intent::Kind> kind = intent_kind(told)) {
      kinds.insert(*kind);
      if (kind == Intent::Kind::attack) {
        hits.push_back({told.amount, told.times});
      }
    }
  }
  intent.kinds =
      kinds.empty() ? std::vector{Intent::Kind::other} : std::vector(kinds.begin(), kinds.end());
  intent.amount = badge(hits);
  if (intent.text.empty()) {
    intent.text = book.say("intent.nothing").text;
  }
  return intent;
}

}  // namespace cardtree
