#include "core/compiler/built_in.hpp"

#include "core/compiler/signatures.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::compiler {
namespace {

constexpr std::string_view kEngineValues = R"({
  "cost": { "on": "card", "min": 0 },
  "playable": { "on": "card", "min": 0 },
  "targetable": { "on": "unit", "min": 0 },
  "max_hp": { "on": "unit", "min": 1 }
})";

Json parameter_json(const VerbSlot& param) {
  Json json = Json::object({{"name", param.name}});
  if (param.type != Type{Kind::integer}) {
    json.set("type", type_key(param.type));
  }
  if (!param.fallback.empty()) {
    json.set("default", *parse_json(param.fallback, "<engine>"));
  }
  if (param.min) {
    json.set("min", *param.min);
  }
  return json.members().size() == 1 ? Json{param.name} : json;
}

/// A result holds its type here, where a pack's own action would hold an expression.
Json verb_json(const Verb& verb) {
  Json json = Json::object();
  if (verb.aim != Aim::either) {
    json.set("to", aim_key(verb.aim));
  }
  if (!verb.params.all().empty()) {
    Json& params = json.set("params", Json::array());
    for (const VerbSlot& param : verb.params.all()) {
      params.push(parameter_json(param));
    }
  }
  if (!verb.results.all().empty()) {
    Json& results = json.set("results", Json::object());
    for (const VerbSlot& result : verb.results.all()) {
      results.set(std::string{result.name}, type_key(result.type));
    }
  }
  return json;
}

}  // namespace

const Json& engine_definitions() {
  static const Json kDocument = [] {
    Json actions = Json::object();
    for (const Verb& verb : verbs::kTable) {
      actions.set(std::string{verb.id}, verb_json(verb));
    }
    const Json document =
        Json::object({{"actions", actions}, {"values", *parse_json(kEngineValues, "<engine>")}});
    // Read back from text, since a definition's place says which pack it belongs to.
    return *parse_json(to_string(document, JsonLayout::readable), "<engine>");
  }();
  return kDocument;
}

}  // namespace cardtree::compiler
