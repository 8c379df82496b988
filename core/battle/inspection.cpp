#include "core/battle/inspection.hpp"

#include <fmt/core.h>

#include <set>

#include "core/rules/changes.hpp"
#include "core/rules/seats.hpp"

namespace cardtree::rules {
namespace {

Variables shown_variables(const Program& program, const State& state, On on, Value which) {
  Variables shown;
  for (Value index = kKeptLevelVariable + 1; index < program.variables.count(); ++index) {
    const Variable& variable = program.variables[index];
    if (variable.on == on && !variable.shown_as.empty() && state.cell(variable, which) != 0 &&
        (on != On::card || shows_on_card(state, variable, as_card(which)))) {
      shown.emplace(variable.shown_as, state.cell(variable, which));
    }
  }
  return shown;
}

Snapshot::Unit shown_unit(const Program& program, const State& state, Unit unit) {
  const auto slot = [&](Slot which) { return static_cast<int>(state.unit(unit, which)); };
  const bool aims_at_opponent = has_bit(state.enemies_of(unit).members, slot(kAim));
  Snapshot::Unit shown{program.units[slot(kUnitDef)].definition,
                       slot(kHp),
                       slot(kMaxHp),
                       slot(kBlock),
                       slot(kDead) != 0,
                       slot(kGone) != 0,
                       slot(kEnded) != 0,
                       std::string{program.move_names[slot(kIntent)].text},
                       aims_at_opponent ? state.public_id(as_unit(slot(kAim))).index : -1};
  if (const Json* entry = program.units[slot(kUnitDef)].entry) {
    shown.name = (*entry)["name"];
  }
  for (const Value index : program.statuses_in_order) {
    if (const Status& status = program.statuses[index]; slot(status.slot) != 0) {
      shown.statuses.push_back({status.definition, slot(status.slot)});
    }
  }
  shown.variables = shown_variables(program, state, On::unit, unit);
  for (Value zone = 1; zone < state.zone_count; ++zone) {
    std::vector<CardId> cards;
    for (const Card card : state.piles[state.pile(unit, zone)]) {
      cards.push_back(public_id(card));
    }
    if (program.zones[zone].secret) {
      std::ranges::sort(cards);
    }
    if (!cards.empty()) {
      shown.zones.emplace(program.zones[zone].shown_as, std::move(cards));
    }
  }
  return shown;
}

Snapshot::Card shown_card(const Program& program, const State& state, Card card) {
  const CardPlace place = state.cards[card];
  Snapshot::Card shown{program.cards[place.def].definition, state.public_id(place.owner),
                       std::string{program.zones[place.zone].shown_as},
                       static_cast<int>(state.card(card, kLevel))};
  for (const Keyword& keyword : program.keywords) {
    if (state.has(card, keyword)) {
      shown.keywords.push_back(keyword.definition);
    }
  }
  std::ranges::sort(shown.keywords, {}, &Definition::full_id);
  for (const JoinedCard& joined : state.joined_cards) {
    if (joined.card == card) {
      shown.parts.push_back(program.cards[joined.def].definition);
    }
  }
  shown.variables = shown_variables(program, state, On::card, card);
  return shown;
}

/// The `vars` that last the run.
Json lasting_variables(const Program& program, const State& state, On on, Value which) {
  Json vars = Json::object();
  for (const Variable& variable : program.variables) {
    const bool is_number = variable.type == Kind::integer || variable.type == Kind::boolean;
    if (variable.on != on || variable.lasts != Variable::Lasts::run || !is_number) {
      continue;
    }
    if (variable.definition != nullptr) {
      vars.set(variable.definition->full_id, state.cell(variable, which));
    } else if (on == On::card ? variable.card_def == state.cards[which].def
                              : variable.unit_def ==
                                    program.units[state.unit(as_unit(which), kUnitDef)].identity) {
      vars.set(std::string{variable.shown_as}, state.cell(variable, which));
    }
  }
  return vars;
}

void carry_cards(const Program& program, const State& state, Unit hero, Json& entry) {
  for (const char* key : {"deck", "relics", "potions"}) {
    entry.set(key, Json::array());
  }
  for (Card card = kFirstCard; card < as_card(state.cards.count()); ++card) {
    const CardPlace place = state.cards[card];
    const CardDef& def = program.cards[place.def];
    const bool is_card = def.definition->section == Section::cards;
    // A deck comes back whole; relics and potions are those that are still held.
    if (place.owner != hero || def.definition->section == Section::abilities ||
        (is_card ? card > state.last_original : place.zone != def.home_zone)) {
      continue;
    }
    Json item = Json::object({{"id", def.definition->full_id}});
    if (const Value level = state.card(card, kKeptLevel); level != 0) {
      item.set("level", level);
    }
    if (Json vars = lasting_variables(program, state, On::card, card); !vars.members().empty()) {
      item.set("vars", std::move(vars));
    }
    entry.find(is_card ? "deck" : to_string(def.definition->section))
        ->push(item.members().size() == 1 ? item["id"] : item);
  }
}

/// Whether the units and the departed have each UnitId that was given out, once.
bool has_each_id_once(const State& state) {
  std::set<UnitId> ids;
  for (Unit unit = kFirstUnit; unit < as_unit(state.unit_count); ++unit) {
    ids.insert(state.public_id(unit));
  }
  for (const Departed& departed : state.departed) {
    ids.insert(departed.id);
  }
  return std::ssize(ids) == state.unit_count - 1 + state.departed.count() &&
         std::ssize(ids) == state.rows[0].arrivals + state.rows[1].arrivals &&
         std::ranges::all_of(ids, [&](UnitId id) {
           return id.index < state.rows[id.side == Side::enemy ? 1 : 0].arrivals;
         });
}

void check_units(const Program& program, const State& state, std::vector<std::string>& broken) {
  for (Unit unit = kFirstUnit; unit < as_unit(state.unit_count); ++unit) {
    const Value hp = state.unit(unit, kHp);
    const auto expect = [&](bool holds, std::string_view otherwise) {
      if (!holds) {
        broken.push_back(fmt::format("{} {}", to_string(state.public_id(unit)), otherwise));
      }
    };
    expect(hp >= 0 && hp <= state.unit(unit, kMaxHp), "has HP outside 0 and its maximum");
    expect(state.unit(unit, kBlock) >= 0, "has negative block");
    expect(state.standing(unit) == (hp > 0 && state.unit(unit, kGone) == 0),
           "stands or has fallen against what its HP says");
    expect(state.unit(unit, kDead) == 0 || hp == 0, "is dead with HP left");
    expect(std::ranges::count(state.allies_of(unit).all(), unit) ==
               (program.units[state.unit(unit, kUnitDef)].has_body ? 1 : 0),
           "is not once in its row");
  }
}

}  // namespace

Snapshot snapshot_of(const Program& program, const State& state) {
  Snapshot snapshot{state.turn, state.outcome};
  snapshot.heroes.resize(state.rows[0].arrivals);
  snapshot.enemies.resize(state.rows[1].arrivals);
  const auto entry_of = [&](UnitId id) -> Snapshot::Unit& {
    return (id.side == Side::enemy ? snapshot.enemies : snapshot.heroes)[id.index];
  };
  for (Unit unit = kFirstUnit; unit < as_unit(state.unit_count); ++unit) {
    entry_of(state.public_id(unit)) = shown_unit(program, state, unit);
  }
  for (const auto& [id, index] : state.departed) {
    const UnitDef& def = program.units[index];
    entry_of(id) = {.definition = def.definition,
                    .gone = true,
                    .name = def.entry != nullptr ? (*def.entry)["name"] : Json{}};
  }
  for (const Row& row : state.rows) {
    for (const Unit unit : row.all()) {
      (state.is_enemy(unit) ? snapshot.enemy_row : snapshot.hero_row)
          .push_back(state.public_id(unit));
    }
  }
  for (Card card = kFirstCard; card < as_card(state.cards.count()); ++card) {
    snapshot.cards.push_back(shown_card(program, state, card));
  }
  snapshot.variables = shown_variables(program, state, On::battle, 0);
  if (state.run) {
    const bool is_won = state.run->stage == RunStage::victory && state.outcome == Outcome::ongoing;
    snapshot.outcome = is_won ? state.run->result : state.outcome;
    snapshot.room = program.rooms[state.run->room].definition;
    snapshot.battle = program.battles[state.run->battle].definition;
  }
  return snapshot;
}

std::optional<RunStatus> run_status_of(const Program& program, const State& state) {
  if (!state.run) {
    return std::nullopt;
  }
  const RunState& run = *state.run;
  RunStatus status{run.stage, static_cast<int>(run.act), static_cast<int>(program.run->acts.size()),
                   static_cast<int>(state.cell(program.variables[program.run_built_ins.floor], 0))};
  for (const MapNode& node : run.map.nodes) {
    status.map.push_back({node.floor, node.column, program.rooms[node.room].definition,
                          program.battles[node.battle].definition, node.visited});
  }
  for (const MapEdge& edge : run.map.edges) {
    if (edge.from != kBeforeMap) {
      status.map[static_cast<std::size_t>(edge.from)].next.push_back(edge.to);
    }
  }
  if (run.node != kBeforeMap) {
    status.place = static_cast<int>(run.node);
  }
  for (const MapEdge& way : run.ways()) {
    status.ways.push_back(way.to);
  }
  return status;
}

Json survivors_of(const Program& program, const State& state) {
  Json heroes = Json::array();
  for (const Unit hero : UnitsIn{vital_heroes(program, state)}) {
    const UnitDef& def = program.units[state.unit(hero, kUnitDef)];
    Json& entry = heroes.push(def.entry != nullptr ? *def.entry : Json::object());
    if (def.definition != nullptr) {
      entry.set("id", def.definition->full_id);
    }
    entry.erase("piles");
    entry.set("hp", std::clamp(state.unit(hero, kHp), Value{1}, state.unit(hero, kBaseMaxHp)));
    entry.set("max_hp", state.unit(hero, kBaseMaxHp));
    carry_cards(program, state, hero, entry);
    const Json lasting = lasting_variables(program, state, On::unit, hero);
    for (const Json::Member& variable : lasting.members()) {
      Json& vars = entry.find("vars") != nullptr ? *entry.find("vars") : entry.set("vars", {});
      if (Json* declaration = vars.find(variable.key);
          declaration != nullptr && declaration->is_object()) {
        declaration->set("default", variable.value);
      } else {
        vars.erase(variable.key.substr(variable.key.find(':') + 1));
        vars.set(variable.key, variable.value);
      }
    }
  }
  return heroes;
}

std::vector<std::string> broken_invariants(const Program& program, const State& state) {
  std::vector<std::string> broken;
  Array<int> sightings(state.cards.size());
  for (Value pile = state.pile(kFirstUnit, 0); pile < state.piles.count(); ++pile) {
    for (const Card card : state.piles[pile]) {
      sightings[card] += state.pile_of(card) == pile ? 1 : 2;
    }
  }
  for (Card card = kFirstCard; card < as_card(state.cards.count()); ++card) {
    if (sightings[card] != 1) {
      broken.push_back(fmt::format("card {} is not in exactly one zone", card - 1));
    }
  }
  std::vector<UnitId> seats;
  for (const Unit seat : UnitsIn{state.seats}) {
    seats.push_back(state.public_id(seat));
  }
  if (seats != program.seats) {
    broken.emplace_back("the units that take commands are not the battle's seats");
  }
  if (!has_each_id_once(state)) {
    broken.emplace_back("a unit's id is missing, or is given twice");
  }
  check_units(program, state, broken);
  return broken;
}

}  // namespace cardtree::rules
