#include "core/text/secret_clauses.hpp"

#include "core/base/members.hpp"

namespace cardtree::text {
namespace {

/// Such as "each enemy's hand".
Phrase secret_phrase(const StringTable& strings, const Json::Member& entry,
                     const std::string& whose) {
  constexpr std::string_view kOrder = ".order";
  Arguments arguments{{"whose", strings.say("whose." + whose)}};
  if (entry.key == "intent") {
    return strings.say("secret.intent", arguments);
  }
  const bool is_order = entry.key.ends_with(kOrder);
  const std::string id = entry.key.substr(0, entry.key.size() - (is_order ? kOrder.size() : 0));
  for (const Section section : {Section::variables, Section::zones}) {
    if (const Definition* thing = strings.content().find(section, id, entry.where)) {
      arguments["thing"] = strings.mention(*thing);
    }
  }
  return strings.say(is_order ? "secret.order" : "secret.thing", arguments);
}

}  // namespace

std::vector<Phrase> secret_clauses(const StringTable& strings, const Definition& definition) {
  std::vector<Phrase> clauses;
  if (definition.body["face_down"].boolean().value_or(false)) {
    clauses.push_back(strings.say("card.face_down"));
  }
  for (const Json::Member* entry : members_by_key(definition.body["sees"])) {
    clauses.push_back(
        strings.say("sees", {{"what", secret_phrase(strings, *entry, entry->value.text())}}));
  }
  if (definition.section == Section::battles || definition.section == Section::runs) {
    return clauses;
  }
  for (const Json::Member* entry : members_by_key(definition.body["visible_to"])) {
    clauses.push_back(strings.say("visible." + entry->value.text(),
                                  {{"what", secret_phrase(strings, *entry, "holder")}}));
  }
  return clauses;
}

}  // namespace cardtree::text
