#include <fmt/core.h>

#include <set>

#include "core/base/members.hpp"
#include "core/compiler/expressions.hpp"
#include "core/compiler/run_compiler.hpp"
#include "core/content/rule_schemas.hpp"

namespace cardtree::compiler {
namespace {

/// A room's id, a battle's id, or an object with `room` and `battle`. A battle alone stands in
/// std's room `fight`.
MapNode read_node(Linker& linker, const Json& json) {
  if (!json.is_string()) {
    check_schema(json, map_node_schema(), linker.faults);
  }
  const bool names_battle = json.is_string() &&
                            linker.find(Section::rooms, json.text(), json.where()) == nullptr &&
                            linker.find(Section::battles, json.text(), json.where()) != nullptr;
  const Json& battle = names_battle ? json : json["battle"];
  const Json& room = json.is_string() && !names_battle ? json : json["room"];
  if (room.is_null() && battle.is_null()) {
    linker.error(json.where(), "a place on a map needs a 'room' or a 'battle'");
  }
  const Value index = room.is_null() ? linker.require_in_std(Section::rooms, "fight")
                                     : linker.require(Section::rooms, room);
  return {.room = static_cast<std::uint16_t>(index),
          .battle = static_cast<std::uint16_t>(linker.require(Section::battles, battle))};
}

Map read_list(Linker& linker, const Json& list) {
  Map map;
  for (const Json& json : list.items()) {
    const auto node = static_cast<std::int16_t>(map.nodes.count());
    map.nodes.push_back(read_node(linker, json));
    map.nodes.back().floor = static_cast<std::int16_t>(node + 1);
    map.edges.push_back({static_cast<std::int16_t>(node - 1), node});
    if (const Json* next = json.find("next")) {
      linker.error(next->where(), "in a list, each room leads to the one after it",
                   R"(for branches, name the places: {"places": {"gate": {...}}})");
    }
  }
  return map;
}

/// Reads named places, each with its `next`. A place's floor is the length of the longest way to
/// it.
class GraphReader {
 public:
  GraphReader(Linker& linker, const Json& places)
      : linker_(linker),
        places_(places.members()),
        next_(places_.size()),
        floors_(places_.size(), 1) {
    std::map<std::string_view, std::size_t> numbers;
    std::vector<std::string_view> names;
    for (const Json::Member& place : places_) {
      numbers.emplace(names.emplace_back(place.key), numbers.size());
    }
    for (std::size_t from = 0; from < places_.size(); ++from) {
      for (const Json& name : places_[from].value["next"].items()) {
        if (const auto found = numbers.find(name.text()); found != numbers.end()) {
          next_[from].insert(found->second);
        } else {
          linker.error(name.where(), fmt::format("this map has no place '{}'", name.text()),
                       suggest(name.text(), names));
        }
      }
    }
  }

  Map read() && {
    const std::vector<std::size_t> order = by_floor();
    Map map;
    std::vector<std::int16_t> nodes(places_.size());
    for (const std::size_t place : order) {
      MapNode node = read_node(linker_, places_[place].value);
      node.floor = floors_[place];
      const bool has_neighbour = !map.nodes.empty() && map.nodes.back().floor == node.floor;
      node.column = static_cast<std::int16_t>(has_neighbour ? map.nodes.back().column + 1 : 0);
      nodes[place] = static_cast<std::int16_t>(map.nodes.count());
      map.nodes.push_back(node);
    }
    for (const std::size_t place : order) {
      if (floors_[place] == 1) {
        map.edges.push_back({kBeforeMap, nodes[place]});
      }
      for (const std::size_t next : next_[place]) {
        map.edges.push_back({nodes[place], nodes[next]});
      }
      const Json::Member& member = places_[place];
      if (next_[place].empty() && floors_[place] < map.nodes.back().floor &&
          member.value.find("next") == nullptr) {
        linker_.error(member.where, fmt::format("there is no way on from '{}'", member.key),
                      R"(give it a "next", or "next": [] if the act is meant to end there)");
      }
    }
    std::ranges::sort(map.edges);
    return map;
  }

 private:
  /// The places that are in no circle and behind none, by floor and then as written.
  std::vector<std::size_t> by_floor() {
    std::vector<int> ways_in(places_.size());
    for (const std::set<std::size_t>& next : next_) {
      for (const std::size_t place : next) {
        ++ways_in[place];
      }
    }
    std::vector<std::size_t> order;
    for (std::size_t place = 0; place < places_.size(); ++place) {
      if (ways_in[place] == 0) {
        order.push_back(place);
      }
    }
    for (std::size_t done = 0; done < order.size(); ++done) {
      for (const std::size_t next : next_[order[done]]) {
        floors_[next] =
            std::max(floors_[next], static_cast<std::int16_t>(floors_[order[done]] + 1));
        if (--ways_in[next] == 0) {
          order.push_back(next);
        }
      }
    }
    if (const auto stuck = std::ranges::find_if(ways_in, [](int ways) { return ways > 0; });
        stuck != ways_in.end()) {
      const Json::Member& member = places_[static_cast<std::size_t>(stuck - ways_in.begin())];
      linker_.error(
          member.where,
          fmt::format("this map has no way through: it goes round in a circle at or before '{}'",
                      member.key));
    }
    std::ranges::sort(order, {},
                      [&](std::size_t place) { return std::pair{floors_[place], place}; });
    return order;
  }

  Linker& linker_;
  const std::vector<Json::Member>& places_;
  std::vector<std::set<std::size_t>> next_;
  std::vector<std::int16_t> floors_;
};

Value read_size(Linker& linker, const Json& map, std::string_view key, Value otherwise,
                Value most) {
  const Value size = map[key].integer().value_or(otherwise);
  if (size < 1 || size > most) {
    linker.error(map[key].where(),
                 fmt::format("'{}' must be from 1 to the limit of {}", key, most));
  }
  return std::clamp<Value>(size, 1, most);
}

/// `given` is what the map says of the room: a share, true, or keys that replace the room's own.
Placement read_placement(Linker& linker, const Definition& room, const Json& given, Value floors) {
  const Layers keys{given, room.body["on_map"]};
  const auto floor_of = [&](const Json& number, Value otherwise) {
    const Value floor = number.integer().value_or(otherwise);
    return floor < 0 ? floors + 1 + floor : floor;
  };
  static const Json kNoShare{0};
  const bool is_share = !given.is_null() && !given.is_object() && !given.boolean();
  const Json& share = is_share ? given : keys["share"];
  const Host nothing;
  Scope scope{.linker = linker, .host = nothing, .is_pure = true};
  Placement placement{.room = linker.number(room),
                      .share = compile_weight(scope, share.is_null() ? &kNoShare : &share),
                      .from = floor_of(keys["from"], 1),
                      .to = floor_of(keys["to"], floors),
                      .alone = keys["alone"].boolean().value_or(false)};
  for (const Json& floor : keys["fills"].items()) {
    placement.fills.push_back(floor_of(floor, 0));
  }
  for (const Json& id : keys["not_after"].items()) {
    placement.not_after.push_back(linker.require(Section::rooms, id));
  }
  return placement;
}

/// Reports the first floor on which no room may stand, whichever rooms' conditions hold.
void check_way_through(Linker& linker, const MapDef& map) {
  std::vector<Value> earlier;
  for (Value floor = 1; floor <= map.floors; ++floor) {
    std::vector<Value> rooms;
    for (const Placement& each : map.placements) {
      const bool may_follow = floor == 1 || std::ranges::any_of(earlier, [&](Value room) {
                                return std::ranges::count(each.not_after, room) == 0;
                              });
      const Expr* share = is_failed(each.share) ? nullptr : each.share->first;
      const bool has_share = share == nullptr || !is_constant(share) || share->value != 0;
      if (std::ranges::count(each.fills, floor) > 0 ||
          (may_follow && has_share && floor >= each.from && floor <= each.to)) {
        rooms.push_back(each.room);
      }
    }
    if (rooms.empty()) {
      linker.error(map.where,
                   fmt::format("this map has no way through: no room may stand on floor {}", floor),
                   R"(give some room a "share" there, with no "not_after" that bars it)");
      return;
    }
    earlier = std::move(rooms);
  }
}

void read_generated(Linker& linker, const Json& json, MapDef& map) {
  constexpr Value kUsualWidth = 5;
  map.floors = read_size(linker, json, "floors", 1, kMaxFloors);
  map.width = read_size(linker, json, "width", kUsualWidth, kMaxMapWidth);
  map.paths = read_size(linker, json, "paths", map.width, kMaxMapPaths);
  if (json.find("floors") == nullptr) {
    linker.error(json.where(), "a map needs 'floors', or 'places'");
  }
  std::map<std::string_view, std::pair<const Definition*, const Json*>> rooms;
  for (const Definition* room : linker.program.content.all(Section::rooms)) {
    if (json.find("rooms") == nullptr && room->body.find("on_map") != nullptr) {
      rooms[room->full_id] = {room, &kNoKeys};
    }
  }
  for (const Json::Member& member : json["rooms"].members()) {
    if (const Definition* room = linker.find(Section::rooms, member.key, member.where)) {
      rooms[room->full_id] = {room, &member.value};
    } else {
      linker.require(sections_of(Kind::room), member.key, member.where);
    }
  }
  for (const auto& [id, entry] : rooms) {
    if (entry.second->boolean() != false) {
      map.placements.push_back(read_placement(linker, *entry.first, *entry.second, map.floors));
    }
  }
  // Where two rooms would fill one floor, the one that the map names wins, and then the one that
  // stands alone.
  std::ranges::stable_sort(map.placements, {}, [&](const Placement& each) {
    const Json& given = *rooms.at(linker.program.rooms[each.room].definition->full_id).second;
    return std::pair{given.find("fills") == nullptr, !each.alone};
  });
  check_way_through(linker, map);
}

}  // namespace

MapDef compile_map(Linker& linker, const Json& map) {
  MapDef linked{.where = map.where()};
  if (!map.is_array()) {
    check_schema(map, map_schema(), linker.faults);
  }
  const Json* places = map.find("places");
  if (!map.is_array() && places == nullptr) {
    read_generated(linker, map, linked);
    return linked;
  }
  const std::size_t count = places != nullptr ? places->members().size() : map.items().size();
  if (count == 0 || count > kMaxMapPlaces) {
    linker.error(map.where(),
                 fmt::format("a map needs from 1 to the limit of {} rooms", kMaxMapPlaces));
  } else if (places != nullptr && map.members().size() > 1) {
    linker.error(map.where(), "a map with 'places' is written out, and takes no other key");
  } else {
    linked.written =
        places != nullptr ? GraphReader{linker, *places}.read() : read_list(linker, map);
  }
  return linked;
}

}  // namespace cardtree::compiler
