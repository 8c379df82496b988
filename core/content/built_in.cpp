#include "core/content/built_in.hpp"

namespace cardtree {
namespace {

// The verbs in core/rules read parameters, then results, by their place in these lists. A result
// holds its type here, where a pack's own action would hold an expression.
constexpr std::string_view kEngineDefinitions = R"({
"actions": {
  "attack": { "to": "target", "params": [{ "name": "amount", "min": 0 }], "results": {
    "hp_lost": "int", "blocked": "int", "overkill": "int", "prevented": "int", "felled": "int" } },
  "damage": { "to": "target", "params": [{ "name": "amount", "min": 0 }], "results": {
    "hp_lost": "int", "blocked": "int", "overkill": "int", "prevented": "int", "felled": "int" } },
  "lose_hp": { "params": [{ "name": "amount", "min": 0 }], "results": {
    "hp_lost": "int", "blocked": "int", "overkill": "int", "prevented": "int", "felled": "int" } },
  "hp_loss": { "params": [{ "name": "amount", "min": 0 }, { "name": "by", "type": "action" }] },
  "heal": { "to": "source", "params": [{ "name": "amount", "min": 0 }],
    "results": { "healed": "int" } },
  "block": { "to": "source", "params": [{ "name": "amount", "min": 0 }] },
  "apply": { "params": [{ "name": "status", "type": "status" }, { "name": "stacks", "default": 1 }],
    "results": { "before": "int", "after": "int" } },
  "remove": { "params": [{ "name": "status", "type": "status" },
    { "name": "stacks", "default": 2147483647, "min": 0 }], "results": { "removed": "int" } },
  "set": { "to": "none", "params": [{ "name": "variable", "type": "variable" }, "value",
    { "name": "card", "type": "card", "default": "none" }], "results": { "before": "int" } },
  "change": { "to": "none", "params": [{ "name": "variable", "type": "variable" }, "by",
    { "name": "card", "type": "card", "default": "none" }], "results": { "before": "int" } },

  "draw": { "to": "source", "params": [{ "name": "amount", "min": 0 }],
    "results": { "count": "int", "cards": "cards" } },
  "draw_card": { "to": "source", "params": [{ "name": "card", "type": "card" }] },
  "reshuffle": { "to": "source" },
  "shuffle": { "to": "source", "params": [{ "name": "zone", "type": "zone" }] },
  "move_card": { "to": "none", "params": [{ "name": "card", "type": "card" },
    { "name": "zone", "type": "zone" }, { "name": "depth", "default": 0, "min": 0 },
    { "name": "shuffled", "type": "bool", "default": false }] },
  "create": { "to": "source", "params": [{ "name": "card_def", "type": "card_def" },
    { "name": "count", "default": 1, "min": 0 },
    { "name": "zone", "type": "zone", "default": "none" },
    { "name": "depth", "default": 0, "min": 0 },
    { "name": "shuffled", "type": "bool", "default": false },
    { "name": "level", "default": 0, "min": 0 }], "results": { "card": "card", "cards": "cards" } },
  "copy": { "to": "none", "params": [{ "name": "card", "type": "card" },
    { "name": "count", "default": 1, "min": 0 },
    { "name": "zone", "type": "zone", "default": "none" },
    { "name": "depth", "default": 0, "min": 0 },
    { "name": "shuffled", "type": "bool", "default": false }],
    "results": { "made": "card", "cards": "cards" } },
  "upgrade": { "to": "none", "params": [{ "name": "card", "type": "card" },
    { "name": "levels", "default": 1, "min": 0 },
    { "name": "permanent", "type": "bool", "default": false }] },
  "grant": { "to": "none",
    "params": [{ "name": "keyword", "type": "keyword" }, { "name": "card", "type": "card" }] },
  "revoke": { "to": "none",
    "params": [{ "name": "keyword", "type": "keyword" }, { "name": "card", "type": "card" }] },
  "join": { "to": "none",
    "params": [{ "name": "card_def", "type": "card_def" }, { "name": "card", "type": "card" }] },

  "play_card": { "to": "none", "params": [{ "name": "card", "type": "card" },
    { "name": "free", "type": "bool", "default": true }], "results": { "paid": "int", "x": "int" } },
  "cast": { "to": "none", "params": [{ "name": "card", "type": "card" }, { "name": "x", "default": 0, "min": 0 },
    { "name": "move", "type": "move", "default": "none" }] },
  "act": { "to": "source" },
  "plan": { "to": "source", "params": [{ "name": "again", "type": "bool", "default": false }] },
  "intend": { "to": "source", "params": [{ "name": "move", "type": "move" }] },

  "summon": { "to": "none", "params": [{ "name": "unit_def", "type": "unit_def" },
    { "name": "hp", "default": 0, "min": 0 }, { "name": "place", "default": 64, "min": 0 },
    { "name": "side", "type": "side", "default": "none" }], "results": { "unit": "unit" } },
  "move_unit": { "params": [{ "name": "place", "min": 0 }] },
  "leave": { "to": "source" },
  "die": {},
  "revive": { "params": [{ "name": "hp", "min": 1 }] },
  "end_turn": { "to": "source" },
  "next_turn": { "to": "none" },

  "trigger": { "params": [{ "name": "times", "min": 0 }, { "name": "by", "type": "action" }] },
  "command": { "to": "none" },
  "batch": { "to": "none" },
  "resize": {}
},
"values": {
  "cost": { "on": "card", "min": 0 },
  "playable": { "on": "card", "min": 0 },
  "targetable": { "on": "unit", "min": 0 },
  "max_hp": { "on": "unit", "min": 1 }
}})";

}  // namespace

Json engine_definitions() { return *parse_json(kEngineDefinitions, "<engine>"); }

Json native_definitions(std::span<const NativeAction> natives) {
  Json actions = Json::object();
  for (const NativeAction& native : natives) {
    Json results = Json::object();
    for (const std::string& result : native.results) {
      results.set(result, "int");
    }
    const Json params = Json::array({native.params.begin(), native.params.end()});
    actions.members().push_back(
        {native.id, Json::object({{"params", params}, {"results", results}})});
  }
  const std::string text = to_string(Json::object({{"actions", actions}}), JsonLayout::readable);
  Result<Json> located = parse_json(text, "<game>", {.allow_repeated_keys = true});
  return located ? *std::move(located) : Json::object();
}

}  // namespace cardtree
