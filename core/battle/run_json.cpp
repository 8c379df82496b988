#include <fmt/core.h>

#include "core/battle/state_json.hpp"
#include "core/rules/keys.hpp"

namespace cardtree::rules {
namespace {

constexpr std::array<std::string_view, 3> kLastingWords{"granted", "revoked", "joined"};

Kind kind_of(LastingChange::Is is) {
  return is == LastingChange::Is::joined ? Kind::card_def : Kind::keyword;
}

/// The place among `count` things whose word is the string.
template <typename Word>
Value place_named(const Json& json, Value count, Word word) {
  for (Value place = 0; place < count; ++place) {
    if (word(place) == json.text()) {
      return place;
    }
  }
  unsound(json);
}

/// The items of a list that must have this many.
const std::vector<Json>& tuple_of(const Json& json, std::size_t size) {
  if (json.items().size() != size) {
    unsound(json);
  }
  return json.items();
}

std::uint16_t named_or_none(const Program& program, Kind kind, const Json& key) {
  return static_cast<std::uint16_t>(key.text().empty() ? 0 : value_named(program, kind, key));
}

Map map_from_json(const Program& program, const Json& json) {
  Map map;
  const auto small = [](const Json& number, Value least, Value most) {
    return static_cast<std::int16_t>(
        number_between(number, least, std::min<Value>(most, INT16_MAX)));
  };
  for (const Json& node : json["nodes"].items()) {
    const std::vector<Json>& parts = tuple_of(node, 5);
    map.nodes.push_back({small(parts[0], 1, kMaxMapPlaces), small(parts[1], 0, kMaxMapPlaces),
                         static_cast<std::uint16_t>(value_named(program, Kind::room, parts[2])),
                         named_or_none(program, Kind::battle, parts[3]),
                         parts[4].boolean().value_or(false)});
  }
  for (const Json& edge : json["edges"].items()) {
    const std::vector<Json>& ends = tuple_of(edge, 2);
    const std::int16_t from = small(ends[0], kBeforeMap, map.nodes.count() - 1);
    map.edges.push_back({from, small(ends[1], from + 1, map.nodes.count() - 1)});
  }
  std::ranges::sort(map.edges);
  return map;
}

}  // namespace

Json run_to_json(const Program& program, const RunState& run, Secrets secrets) {
  Json nodes = Json::array();
  for (const MapNode& node : run.map.nodes) {
    nodes.push(Json::array({node.floor, node.column, key_of(program, Kind::room, node.room),
                            key_of(program, Kind::battle, node.battle), node.visited}));
  }
  Json edges = Json::array();
  for (const MapEdge& edge : run.map.edges) {
    edges.push(Json::array({edge.from, edge.to}));
  }
  Json lasting = Json::array();
  for (const LastingChange& change : run.lasting) {
    lasting.push(
        Json::array({int{change.card}, kLastingWords.at(static_cast<std::size_t>(change.is)),
                     key_of(program, kind_of(change.is), change.index)}));
  }
  Json json = Json::object({{"act", run.act},
                            {"battle", key_of(program, Kind::battle, run.battle)},
                            {"battles_begun", run.battles_begun},
                            {"edges", std::move(edges)},
                            {"lasting", std::move(lasting)},
                            {"node", run.node},
                            {"nodes", std::move(nodes)},
                            {"room", key_of(program, Kind::room, run.room)},
                            {"stage", to_string(run.stage)}});
  if (run.result != Outcome::win) {
    json.set("result", to_string(run.result));
  }
  // A battle is picked as its room is entered, and the players meet it only once it begins.
  if (secrets == Secrets::kept) {
    json.set("next_battle", key_of(program, Kind::battle, run.next_battle));
    Json& picks = json.set("picks", Json::array());
    for (const PoolPick& pick : run.picks) {
      const Pool& pool = program.pools[pick.pool];
      picks.push(Json::array({pool.definition->full_id, key_of(program, pool.kind, pick.item)}));
    }
    json.set("seeds", fmt::format("{:016x}", run.seeds.state()));
  }
  return json;
}

RunState run_from_json(const Program& program, const State& state, const Json& json) {
  RunState run{.map = map_from_json(program, json)};
  run.stage = static_cast<RunStage>(
      place_named(json["stage"], static_cast<Value>(RunStage::victory) + 1,
                  [](Value place) { return to_string(static_cast<RunStage>(place)); }));
  run.act = number_between(json["act"], 0, program.run->acts.count() - 1);
  run.node = number_between(json["node"], kBeforeMap, run.map.nodes.count() - 1);
  run.room = named_or_none(program, Kind::room, json["room"]);
  run.battle = named_or_none(program, Kind::battle, json["battle"]);
  run.next_battle = named_or_none(program, Kind::battle, json["next_battle"]);
  run.battles_begun = static_cast<int>(number_between(json["battles_begun"], 0, kMaxNumber - 1));
  for (const Outcome result : {Outcome::draw, Outcome::fled}) {
    run.result = json["result"].text() == to_string(result) ? result : run.result;
  }
  run.seeds = generator_from(json["seeds"]);
  for (const Json& pick : json["picks"].items()) {
    const std::vector<Json>& parts = tuple_of(pick, 2);
    const Value pool = 1 + place_named(parts[0], program.pools.count() - 1, [&](Value place) {
                         return program.pools[place + 1].definition->full_id;
                       });
    run.picks.push_back({static_cast<std::uint16_t>(pool),
                         named_or_none(program, program.pools[pool].kind, parts[1])});
  }
  for (const Json& change : json["lasting"].items()) {
    const std::vector<Json>& parts = tuple_of(change, 3);
    const auto is = static_cast<LastingChange::Is>(place_named(
        parts[1], std::ssize(kLastingWords), [](Value place) { return kLastingWords.at(place); }));
    run.lasting.push_back(
        {as_card(number_between(parts[0], 1, state.cards.count() - 1)), is,
         static_cast<std::uint16_t>(value_named(program, kind_of(is), parts[2]))});
  }
  if (run.stage == RunStage::map && run.ways().empty()) {
    unsound(json["node"]);
  }
  return run;
}

}  // namespace cardtree::rules
