#include "core/output/write_battle.hpp"

#include "cardtree/output.hpp"

namespace cardtree::output {
namespace {

Json card_ids_json(const Snapshot& snapshot, const std::vector<CardId>& cards) {
  Json json = Json::array();
  for (const CardId card : cards) {
    json.push(snapshot.card(card)->definition->id);
  }
  return json;
}

Json unit_json(const Snapshot& snapshot, const Snapshot::Unit& unit, bool holds_cards) {
  Json json = Json::object({{"id", unit.definition != nullptr ? Json{unit.definition->id} : Json{}},
                            {"hp", unit.hp},
                            {"max_hp", unit.max_hp},
                            {"block", unit.block}});
  if (holds_cards) {
    json.set("energy", unit.variable("energy"));
    json.set("hand", card_ids_json(snapshot, unit.zone("hand")));
    json.set("ended", unit.ended);
  }
  Json& statuses = json.set("statuses", Json::object());
  for (const auto& [status, stacks] : unit.statuses) {
    // Two packs may each have a status with this id.
    statuses.set(statuses.find(status->id) == nullptr ? status->id : status->full_id, stacks);
  }
  json.set("dead", unit.dead);
  json.set("gone", unit.gone);
  json.set("intent", unit.intent.empty() ? Json{} : Json{unit.intent});
  json.set("variables", variables_json(unit.variables));
  Json& zones = json.set("zones", Json::object());
  for (const auto& [zone, cards] : unit.zones) {
    zones.set(zone, card_ids_json(snapshot, cards));
  }
  return json;
}

Json option_json(const Choice::Option& option) {
  Json json = Json::object({{"label", option.label}});
  if (option.card) {
    json.set("card", static_cast<int>(*option.card));
  }
  if (option.unit) {
    json.set("unit", to_string(*option.unit));
  }
  if (option.tile) {
    json.set("tile", Json::array({option.tile->row, option.tile->column}));
  }
  if (option.definition != nullptr) {
    json.set("full_id", option.definition->full_id);
  }
  return json;
}

Json run_status_json(const RunStatus& run, const Snapshot& snapshot) {
  Json map = Json::array();
  for (const RunStatus::Place& place : run.map) {
    map.push(Json::object({{"floor", place.floor},
                           {"column", place.column},
                           {"room", id_json(place.room)},
                           {"battle", id_json(place.battle)},
                           {"visited", place.visited},
                           {"next", Json::array({place.next.begin(), place.next.end()})}}));
  }
  return Json::object({{"stage", to_string(run.stage)},
                       {"act", run.act + 1},
                       {"floors", run.floors},
                       {"room", id_json(snapshot.room)},
                       {"battle", id_json(snapshot.battle)},
                       {"place", run.place ? Json{*run.place} : Json{}},
                       {"ways", Json::array({run.ways.begin(), run.ways.end()})},
                       {"map", std::move(map)}});
}

Json choice_json(const Choice& choice) {
  Json json = Json::object({{"hero", choice.hero},
                            {"min", choice.min},
                            {"max", choice.max},
                            {"asker", id_json(choice.asker)},
                            {"prompt", choice.prompt},
                            {"can_cancel", choice.can_cancel}});
  Json& options = json.set("options", Json::array());
  for (const Choice::Option& option : choice.options) {
    options.push(option_json(option));
  }
  return json;
}

}  // namespace

Json id_json(const Definition* definition) {
  return definition != nullptr ? Json{definition->id} : Json{};
}

Json variables_json(const Variables& variables) {
  Json json = Json::object();
  for (const auto& [name, value] : variables) {
    json.set(name, value);
  }
  return json;
}

Json side_json(const Snapshot& snapshot, Side side, const std::function<bool(UnitId)>& is_seat) {
  Json json = Json::array();
  const std::vector<UnitId>& row = side == Side::hero ? snapshot.hero_row : snapshot.enemy_row;
  for (const Snapshot::Unit& unit : side == Side::hero ? snapshot.heroes : snapshot.enemies) {
    const UnitId id{side, static_cast<std::uint16_t>(json.items().size())};
    Json entry = unit_json(snapshot, unit, side == Side::hero || is_seat(id));
    const auto place = std::ranges::find(row, id);
    entry.set("place", place != row.end() ? Json{place - row.begin()} : Json{});
    json.push(std::move(entry));
  }
  return json;
}

}  // namespace cardtree::output

namespace cardtree {

Json to_json(const Battle& battle, std::string_view hash) {
  const Snapshot snapshot = battle.snapshot();
  const auto is_seat = [&](UnitId unit) {
    const std::optional<int> seat = battle.commander(unit);
    return seat && battle.encounter().seat(*seat) == unit;
  };
  Json json = Json::object({{"result", to_string(battle.outcome())},
                            {"turn", snapshot.turn},
                            {"hash", hash},
                            {"heroes", output::side_json(snapshot, Side::hero, is_seat)},
                            {"enemies", output::side_json(snapshot, Side::enemy, is_seat)},
                            {"variables", output::variables_json(snapshot.variables)}});
  if (const std::optional<RunStatus> run = battle.run()) {
    json.set("run", output::run_status_json(*run, snapshot));
  }
  if (const Choice* choice = battle.choice()) {
    json.set("choice", output::choice_json(*choice));
  }
  return json;
}

}  // namespace cardtree
