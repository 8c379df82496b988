#include "app/bindings/python/environment/layout.hpp"

#include <fmt/core.h>

#include <set>

#include "core/rules/keys.hpp"

namespace cardtree::environment {
namespace {

using rules::Kind;
using rules::Program;
using rules::Value;
using Names = std::vector<std::string>;

constexpr int kSlotsOfAnOpenSide = 6;
constexpr int kSlotsOnABoard = 12;
constexpr std::size_t kTileNumbers = tile_number({kMaxBoardSide, kMaxBoardSide}) + 1;

Index add(Names& names, std::string name) {
  names.push_back(std::move(name));
  return static_cast<Index>(names.size()) - 1;
}

/// Adds a name for each of `count` things that has one, in the order of the names, so that the
/// order in which they were linked does not show. Gives each thing's index.
template <typename NameOf>
rules::Array<Index> add_sorted(Names& names, Value count, std::string_view prefix, NameOf name_of) {
  std::multimap<std::string, Value> sorted;
  for (Value thing = 1; thing < count; ++thing) {
    if (const std::string name = name_of(thing); !name.empty()) {
      sorted.emplace(std::string{prefix} + name, thing);
    }
  }
  rules::Array<Index> indexes(static_cast<std::size_t>(count), kAbsent);
  Index last = kAbsent;
  for (const auto& [name, thing] : sorted) {
    last = last != kAbsent && names.back() == name ? last : add(names, name);
    indexes[thing] = last;
  }
  return indexes;
}

/// Adds the names of a block once for each prefix.
Entries::Blocks add_blocks(Names& names, const Names& prefixes, const Names& block) {
  const Entries::Blocks blocks{static_cast<Index>(names.size()), static_cast<int>(block.size())};
  for (const std::string& prefix : prefixes) {
    for (const std::string& name : block) {
      add(names, fmt::format("{} {}", prefix, name));
    }
  }
  return blocks;
}

/// Those of all the encounter's boards.
std::set<TileId> all_tiles(const Program& program) {
  std::set<TileId> tiles;
  const auto add_board = [&](const Board& board) {
    for (const Board::Tile& tile : board.tiles) {
      tiles.insert(tile.id);
    }
  };
  add_board(program.settings.board);
  for (const rules::BattleDef& battle : program.battles) {
    add_board(battle.settings.board);
  }
  return tiles;
}

std::string card_name(const Program& program, Value def) {
  const Definition* definition = program.cards[def].definition;
  return definition->section != Section::statuses ? rules::key_of(*definition) : "";
}

/// Lists the branches of each `choose_one` in it, and says whether it holds any choice.
bool find_choices(const Json& json, std::vector<const Json*>& branches) {
  bool found = false;
  for (const Json::Member& member : json.members()) {
    if (member.key == "choose_one") {
      for (const Json& branch : member.value.items()) {
        branches.push_back(&branch);
      }
    }
    found = find_choices(member.value, branches) || found || member.key == "choose" ||
            member.key == "choose_one";
  }
  for (const Json& item : json.items()) {
    found = find_choices(item, branches) || found;
  }
  return found;
}

/// Adds the whole numbers and conditions that a snapshot shows of units, cards or the battle.
std::vector<Entries::Number> add_variables(Names& names, const Program& program, rules::On on) {
  std::map<std::string, Entries::Number> sorted;
  for (Value index = rules::kKeptLevelVariable + 1; index < program.variables.count(); ++index) {
    const rules::Variable& variable = program.variables[index];
    if (variable.on == on && !variable.shown_as.empty() &&
        (variable.type == Kind::integer || variable.type == Kind::boolean)) {
      sorted[variable.key] = {variable.slot, index};
    }
  }
  std::vector<Entries::Number> numbers;
  for (const auto& [name, number] : sorted) {
    add(names, on == rules::On::card ? "own " + name : name);
    numbers.push_back(number);
  }
  return numbers;
}

void add_units(Entries& entries, const Program& program, const Actions& actions) {
  Names block{"present", "hp", "max_hp", "block", "seat", "aim"};
  for (const Value index : program.statuses_in_order) {
    add(block, rules::key_of(program, Kind::status, index));
    entries.unit_numbers.push_back({program.statuses[index].slot});
  }
  std::ranges::copy(add_variables(block, program, rules::On::unit),
                    std::back_inserter(entries.unit_numbers));
  const std::set<TileId> tiles = all_tiles(program);
  if (!tiles.empty()) {
    entries.unit_tile = add(block, "row");
    add(block, "column");
  }
  entries.unit_defs = add_sorted(block, program.units.count(), "", [&](Value def) {
    const Value identity = program.units[def].identity;
    return program.units[identity != 0 ? identity : def].key;
  });
  entries.intents = add_sorted(block, program.move_names.count(), "intent ", [&](Value move) {
    return std::string{program.move_names[move].text};
  });
  const auto first = actions.names.begin() + actions.first_unit[0];
  const Names slots{first, first + actions.unit_slots[0] + actions.unit_slots[1]};
  entries.units = add_blocks(entries.names, slots, block);

  entries.tiles.assign(kTileNumbers, kAbsent);
  for (const TileId tile : tiles) {
    entries.tiles[tile_number(tile)] = add(entries.names, to_string(tile) + " allies");
    add(entries.names, to_string(tile) + " foes");
  }
}

/// Whether copies of the definition are counted in that zone.
bool is_counted(const Program& program, Value def, Value zone) {
  const rules::CardDef& card = program.cards[def];
  if (card.definition->section != Section::cards) {
    return zone == card.home_zone || zone == program.run_built_ins.offers;
  }
  return def != program.visibility.hidden_card && zone != program.built_ins.relics &&
         zone != program.built_ins.potions && zone != program.abilities_zone;
}

void add_cards(Entries& entries, const Program& program, Side agent) {
  std::map<std::string_view, Value> zones;
  for (Value zone = 1; zone < program.zones.count(); ++zone) {
    if (zone != program.built_ins.status_instances && zone != program.built_ins.spent_instances &&
        program.zones[zone].definition->full_id != "std:removed") {
      zones[program.zones[zone].shown_as] = zone;
    }
  }
  Names block;
  entries.zones.assign(program.zones.size(), kAbsent);
  entries.cards.assign(program.zones.size() * program.cards.size(), kAbsent);
  for (const auto& named : zones) {
    const std::string prefix = fmt::format("{} ", named.first);
    const Value zone = named.second;
    entries.zones[zone] = add(block, prefix + "count");
    add(block, prefix + "levels");
    const auto name_of = [&](Value def) {
      return is_counted(program, def, zone) ? card_name(program, def) : "";
    };
    std::ranges::copy(add_sorted(block, program.cards.count(), prefix, name_of),
                      entries.cards.begin() + zone * program.cards.count());
  }
  const auto own_seats = std::ranges::count(program.seats, agent, &UnitId::side);
  const std::array are_there{true, own_seats > 1, own_seats < std::ssize(program.seats)};
  constexpr std::array kHolders{"own", "allied", "opposing"};
  for (std::size_t holder = 0; holder < kHolders.size(); ++holder) {
    if (are_there.at(holder)) {
      entries.holders.at(holder) = add_blocks(entries.names, {kHolders.at(holder)}, block).first;
    }
  }
  entries.first_card_number = static_cast<Index>(entries.names.size());
  entries.card_numbers = add_variables(entries.names, program, rules::On::card);
}

/// The rooms that a map can hold, as opposed to the pages of events.
std::set<Value> rooms_on_maps(const rules::RunDef& run) {
  std::set<Value> rooms;
  for (const rules::ActDef& act : run.acts) {
    for (const rules::MapNode& node : act.map.written.nodes) {
      rooms.insert(node.room);
    }
    for (const rules::Placement& placement : act.map.placements) {
      rooms.insert(placement.room);
    }
  }
  return rooms;
}

void add_question(Entries& entries, const Program& program, const Actions& actions) {
  Names& names = entries.names;
  entries.first_picked = add_blocks(names, {"picked"}, actions.names).first;

  Names block{"value"};
  const std::set<Value> rooms = program.run ? rooms_on_maps(*program.run) : std::set<Value>{};
  Names room_names;
  entries.way_rooms = add_sorted(room_names, program.rooms.count(), "", [&](Value room) {
    return rooms.contains(room) ? rules::key_of(program, Kind::room, room) : "";
  });
  for (Index& index : entries.way_rooms) {
    index = index != kAbsent ? 1 + 2 * index : kAbsent;
  }
  for (const std::string& room : room_names) {
    block.insert(block.end(), {room, "then " + room});
  }
  const auto first = actions.names.begin() + Actions::kFirstPlace;
  entries.places = add_blocks(names, {first, first + Actions::kPlaces}, block);

  if (actions.askers.empty()) {
    return;
  }
  // A card asks through any action that it calls, so each card may ask.
  std::map<std::string, const Definition*> askers;
  for (const Definition* definition : actions.askers) {
    askers[rules::key_of(*definition)] = definition;
  }
  for (Value def = 1; def < program.cards.count(); ++def) {
    askers[rules::key_of(*program.cards[def].definition)] = program.cards[def].definition;
  }
  for (const auto& [name, definition] : askers) {
    entries.askers[definition] = add(names, "asker " + name);
  }
  for (const Definition* definition : program.definitions) {
    if (definition->section == Section::actions) {
      entries.purposes[definition->full_id] = add(names, "purpose " + definition->full_id);
    }
  }
}

}  // namespace

UnitSlots usual_unit_slots(const Program& program, Side agent) {
  std::size_t enemies = 0;
  bool is_counted_by_a_rule = false;
  const auto count = [&](const std::vector<rules::LineUpEntry>& line_up) {
    enemies = std::max(enemies, line_up.size());
    for (const rules::LineUpEntry& entry : line_up) {
      is_counted_by_a_rule = is_counted_by_a_rule || entry.count != nullptr;
    }
  };
  count(program.enemies);
  for (const rules::BattleDef& battle : program.battles) {
    count(battle.enemies);
  }
  const bool can_join = std::ranges::any_of(program.definitions, [](const Definition* definition) {
    return definition->section == Section::actions &&
           (definition->full_id == "std:summon" || definition->full_id == "std:change_side");
  });
  const int room = all_tiles(program).empty() ? kSlotsOfAnOpenSide : kSlotsOnABoard;
  const int heroes = std::max(static_cast<int>(program.heroes.size()), can_join ? room : 1);
  const int others =
      std::max(static_cast<int>(enemies), can_join || is_counted_by_a_rule ? room : 1);
  return agent == Side::hero ? UnitSlots{heroes, others} : UnitSlots{others, heroes};
}

Actions::Actions(const Program& program, UnitSlots slots) : unit_slots(slots) {
  add(names, "stop");
  for (int place = 0; place < kPlaces; ++place) {
    add(names, fmt::format("option {}", place));
  }
  for (std::size_t side = 0; side < slots.size(); ++side) {
    first_unit.at(side) = static_cast<Index>(names.size());
    for (int slot = 0; slot < slots.at(side); ++slot) {
      add(names, fmt::format("{} {}", side == 0 ? "ally" : "foe", slot));
    }
  }
  tiles.assign(kTileNumbers, kAbsent);
  for (const TileId tile : all_tiles(program)) {
    tiles[tile_number(tile)] = add(names, to_string(tile));
  }
  cards = add_sorted(names, program.cards.count(), "",
                     [&](Value def) { return card_name(program, def); });

  const auto add_branches = [&](const Json& body, const std::string& owner) {
    std::vector<const Json*> found;
    const bool asks = find_choices(body, found);
    for (std::size_t number = 0; number < found.size(); ++number) {
      branches[found[number]] = add(names, fmt::format("{} branch {}", owner, number));
    }
    return asks;
  };
  for (const Definition* definition : program.definitions) {
    const Json& body = definition == program.battle ? program.setup : definition->body;
    if (add_branches(body, rules::key_of(*definition))) {
      askers.push_back(definition);
    }
  }
}

Entries::Entries(const Program& program, const Actions& actions, Side agent)
    : names{"turn",        "allies",   "foes",       "asks command", "asks target",
            "asks choice", "asks way", "choice min", "choice max"} {
  first_battle_number = static_cast<Index>(names.size());
  battle_numbers = add_variables(names, program, rules::On::battle);
  add_units(*this, program, actions);
  add_cards(*this, program, agent);
  if (program.run) {
    run = add(names, "floor");
    for (const RunStage stage :
         {RunStage::room, RunStage::map, RunStage::battle, RunStage::victory}) {
      add(names, fmt::format("stage {}", to_string(stage)));
    }
    rooms = add_sorted(names, program.rooms.count(), "in ",
                       [&](Value room) { return rules::key_of(program, Kind::room, room); });
  }
  add_question(*this, program, actions);
}

}  // namespace cardtree::environment
