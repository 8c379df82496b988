#include "app/bindings/c/state_json.hpp"

#include <algorithm>

#include "app/bindings/c/errors.hpp"
#include "cardtree/output.hpp"
#include "core/output/write_battle.hpp"

namespace cardtree::c_api {
namespace {

Json full_id_json(const Definition* definition) {
  return definition != nullptr ? Json{definition->full_id} : Json{};
}

Json copy_json(const Snapshot::Card& card) {
  Json keywords = Json::array();
  for (const Definition* keyword : card.keywords) {
    keywords.push(keyword->id);
  }
  const Definition* definition = card.definition;
  return Json::object(
      {{"id", output::id_json(definition)},
       {"full_id", full_id_json(definition)},
       {"section", definition != nullptr ? Json{to_string(definition->section)} : Json{}},
       {"type", definition != nullptr ? definition->body["type"] : Json{}},
       {"owner", to_string(card.owner)},
       {"zone", card.zone},
       {"level", card.level},
       {"keywords", std::move(keywords)},
       {"variables", output::variables_json(card.variables)}});
}

void add_copies_of_side(Json& units, const Snapshot& snapshot, Side side) {
  UnitId id{side, 0};
  for (Json& json : units.items()) {
    const Snapshot::Unit& unit = *snapshot.unit(id);
    json.set("unit", to_string(id));
    json.set("full_id", full_id_json(unit.definition));
    Json& copies = json.set("copies", Json::object());
    for (const auto& [zone, cards] : unit.zones) {
      Json& numbers = copies.set(zone, Json::array());
      for (const CardId card : cards) {
        numbers.push(static_cast<int>(card));
      }
    }
    ++id.index;
  }
}

void add_copies(Json& state, const Snapshot& snapshot) {
  add_copies_of_side(*state.find("heroes"), snapshot, Side::hero);
  add_copies_of_side(*state.find("enemies"), snapshot, Side::enemy);
  Json& cards = state.set("cards", Json::array());
  for (const Snapshot::Card& card : snapshot.cards) {
    cards.push(copy_json(card));
  }
}

}  // namespace

Json state_json(const Battle& battle, std::string_view hash, std::size_t step) {
  Json json = to_json(battle, hash);
  add_copies(json, battle.snapshot());
  json.set("step", step);
  Json& seats = json.set("seat_units", Json::array());
  for (int seat = 0; seat < battle.encounter().seats(); ++seat) {
    seats.push(to_string(battle.encounter().seat(seat)));
  }
  const std::optional<int> next = battle.next_hero();
  json.set("next_seat", next ? Json{*next} : Json{});
  return json;
}

Json shown_json(const Snapshot& shown, const Encounter& encounter) {
  const auto is_seat = [&](UnitId unit) {
    for (int seat = 0; seat < encounter.seats(); ++seat) {
      if (encounter.seat(seat) == unit) {
        return true;
      }
    }
    return false;
  };
  Json json = Json::object({{"result", to_string(shown.outcome)},
                            {"turn", shown.turn},
                            {"heroes", output::side_json(shown, Side::hero, is_seat)},
                            {"enemies", output::side_json(shown, Side::enemy, is_seat)},
                            {"variables", output::variables_json(shown.variables)},
                            {"room", output::id_json(shown.room)},
                            {"battle", output::id_json(shown.battle)}});
  add_copies(json, shown);
  return json;
}

void require_stack_for(const ActionTree& tree) {
  constexpr std::size_t kStackForOneNode = 2048;
  // The least stack of any call covers a tree as deep as this.
  constexpr std::size_t kOrdinaryDepth = 64;
  std::vector<std::size_t> depths(tree.nodes.size());
  std::size_t deepest = kOrdinaryDepth;
  for (std::size_t node = 1; node < tree.nodes.size(); ++node) {
    depths[node] = depths[tree.nodes[node].parent] + 1;
    deepest = std::max(deepest, depths[node]);
  }
  require_stack((deepest - kOrdinaryDepth) * kStackForOneNode);
}

}  // namespace cardtree::c_api
