#include "core/text/terms_of_play.hpp"

#include <algorithm>

#include "core/base/members.hpp"

namespace cardtree::text {
namespace {

/// "card" or "tile" for a list of those, and "unit" for any other.
std::string_view sort_of_items(const Term& list, const Content& content) {
  if (list.text.ends_with("tiles") || list.text == "tile_at" || list.text == "forward" ||
      (list.text == "tile" && list.kind == Term::Kind::member)) {
    return "tile";
  }
  if (list.kind == Term::Kind::member && content.find(Section::zones, list.text, list.where)) {
    return "card";
  }
  return list.operands.empty() || list.text == "units"
             ? "unit"
             : sort_of_items(list.operands.front(), content);
}

}  // namespace

std::optional<Phrase> targets_clause(const StringTable& strings, const Json& card, Scope& scope) {
  std::vector<Phrase> picks;
  std::vector<std::string> kinds;
  bool has_target = false;
  for (const Json& entry : card["targets"].items()) {
    const Term list = scope.read(entry["of"]);
    // Where a unit is put down goes without saying.
    if (list.is_name("free_tiles")) {
      scope.bind(entry["as"].text(), Term::name("free_tile"));
      continue;
    }
    const Phrase items = value_phrase(strings, list);
    picks.push_back(strings.say("card.pick", {{"list", items}}));
    const auto kind = items.forms.find("kind");
    kinds.push_back(kind != items.forms.end() ? cardtree::to_string(kind->second) : "");
    const auto alike = std::ranges::count(kinds, kinds.back());
    Term name = alike > 1 ? Term::call("chosen", {list, Term::number({alike})})
                          : Term::call("that", {list});
    if (!has_target && sort_of_items(list, strings.content()) == "unit") {
      has_target = true;
      name = card["targets"].items().size() == 1 ? Term::name("target") : name;
      scope.bind("target", name);
    }
    scope.bind(entry["as"].text(), name);
  }
  if (picks.empty()) {
    return std::nullopt;
  }
  return strings.say("card.targets", {{"picks", joined(strings, picks, "join.nouns")}});
}

std::vector<Phrase> cost_clauses(const StringTable& strings, const Json& card, const Scope& scope) {
  std::vector<Phrase> clauses;
  if (!card["costs"].members().empty()) {
    clauses.push_back(
        strings.say("card.costs", {{"costs", amounts_phrase(strings, card["costs"], scope)}}));
  }
  if (card["limit"].integer()) {
    const std::string per = card["per"].is_null() ? "turn" : card["per"].text();
    clauses.push_back(strings.say("card.limit." + per,
                                  {{"n", amount_phrase(strings, scope.read(card["limit"]))}}));
  }
  return clauses;
}

Phrase amounts_phrase(const StringTable& strings, const Json& amounts, const Scope& scope) {
  std::vector<Phrase> items;
  for (const Json::Member* entry : members_by_key(amounts)) {
    Term name = Term::quoted(entry->key.substr(entry->key.rfind('.') + 1));
    name.where = entry->where;
    items.push_back(strings.say("variable.amount",
                                {{"n", amount_phrase(strings, scope.read_amount(entry->value))},
                                 {"name", value_phrase(strings, name)}}));
  }
  return joined(strings, items, "join.nouns");
}

}  // namespace cardtree::text
