#include "cardtree/snapshot.hpp"

#include <algorithm>

namespace cardtree {
namespace {

void store(Variables& variables, std::string_view name, int value) {
  if (value != 0) {
    variables.insert_or_assign(std::string{name}, value);
  } else if (const auto found = variables.find(name); found != variables.end()) {
    variables.erase(found);
  }
}

void change_unit_value(Snapshot::Unit& unit, const Change& change) {
  if (change.field == "hp") {
    unit.hp = change.to;
  } else if (change.field == "max_hp") {
    unit.max_hp = change.to;
  } else if (change.field == "block") {
    unit.block = change.to;
  } else if (change.field == "dead") {
    unit.dead = change.to != 0;
  } else if (change.field == "gone") {
    unit.gone = change.to != 0;
  } else if (change.field == "ended") {
    unit.ended = change.to != 0;
  } else {
    store(unit.variables, change.field, change.to);
  }
}

void change_unit(Snapshot::Unit& unit, const Change& change) {
  if (change.kind == Change::Kind::unit_value) {
    change_unit_value(unit, change);
  } else if (change.kind == Change::Kind::intent) {
    unit.intent = change.to_name;
    unit.aim = change.to;
  } else if (change.subject != nullptr) {
    std::erase_if(unit.statuses, [&](auto& status) { return status.definition == change.subject; });
    if (change.to != 0) {
      const auto place = std::ranges::find_if(unit.statuses, [&](const Snapshot::Status& status) {
        return status.definition->full_id > change.subject->full_id;
      });
      unit.statuses.insert(place, {change.subject, change.to});
    }
  }
}

void change_card(Snapshot::Card& card, const Change& change) {
  if (change.kind == Change::Kind::card_face) {
    card = {change.subject != nullptr ? change.subject : &hidden_card(), card.owner, card.zone};
  } else if (change.kind == Change::Kind::card_value) {
    if (change.field == "level") {
      card.level = change.to;
    } else {
      store(card.variables, change.field, change.to);
    }
  } else if (change.subject != nullptr && change.kind == Change::Kind::card_part) {
    card.parts.push_back(change.subject);
  } else if (change.subject != nullptr) {
    std::erase(card.keywords, change.subject);
    if (change.to != 0) {
      card.keywords.push_back(change.subject);
      std::ranges::sort(card.keywords, {}, &Definition::full_id);
    }
  }
}

std::vector<Snapshot::Unit>& side_of(Snapshot& snapshot, UnitId unit) {
  return unit.side == Side::hero ? snapshot.heroes : snapshot.enemies;
}

void put_in_row(Snapshot& snapshot, UnitId unit, int place) {
  std::vector<UnitId>& row = unit.side == Side::hero ? snapshot.hero_row : snapshot.enemy_row;
  std::erase(row, unit);
  if (place >= 0) {
    row.insert(row.begin() + std::min<std::ptrdiff_t>(place, std::ssize(row)), unit);
  }
}

bool has_departed(const Snapshot& snapshot, UnitId unit) {
  const std::vector<UnitId>& row = unit.side == Side::hero ? snapshot.hero_row : snapshot.enemy_row;
  return snapshot.unit(unit)->gone && std::ranges::find(row, unit) == row.end();
}

void move_unit(Snapshot& snapshot, const Change& change) {
  put_in_row(snapshot, *change.unit, change.to);
  if (change.to < 0) {
    // Its cards leave by their own changes.
    Snapshot::Unit& unit = side_of(snapshot, *change.unit)[change.unit->index];
    unit = {.definition = unit.definition,
            .gone = true,
            .zones = std::move(unit.zones),
            .name = std::move(unit.name)};
  }
}

void arrive(Snapshot& snapshot, const Change& change) {
  std::vector<Snapshot::Unit>& side = side_of(snapshot, *change.unit);
  if (change.unit->index == side.size()) {
    side.push_back({.definition = change.subject});
    put_in_row(snapshot, *change.unit, change.to);
  }
}

void move_card(Snapshot& snapshot, const Change& change) {
  const auto index = static_cast<std::size_t>(*change.card);
  if (index == snapshot.cards.size() && change.subject != nullptr) {
    snapshot.cards.push_back({.definition = change.subject, .owner = *change.unit});
  }
  if (index >= snapshot.cards.size()) {
    return;
  }
  Snapshot::Card& card = snapshot.cards[index];
  auto& old_zones = side_of(snapshot, card.owner).at(card.owner.index).zones;
  if (const auto old = old_zones.find(card.zone); old != old_zones.end()) {
    std::erase(old->second, *change.card);
    if (old->second.empty()) {
      old_zones.erase(old);
    }
  }
  card.owner = *change.unit;
  card.zone = change.to_name;
  if (card.zone.empty()) {
    return;
  }
  std::vector<CardId>& pile = side_of(snapshot, card.owner)[card.owner.index].zones[card.zone];
  pile.insert(change.to < 0 ? std::ranges::lower_bound(pile, *change.card)
                            : pile.begin() + std::min<std::ptrdiff_t>(change.to, std::ssize(pile)),
              *change.card);
}

void change_battle(Snapshot& snapshot, const Change& change) {
  if (change.field == "turn") {
    snapshot.turn = change.to;
  } else if (change.field == "result") {
    snapshot.outcome =
        static_cast<Outcome>(std::clamp(change.to, 0, static_cast<int>(Outcome::fled)));
  } else {
    store(snapshot.variables, change.field, change.to);
  }
}

void change_scene(Snapshot& snapshot, const Change& change) {
  if (change.field == "clear") {
    snapshot = {.room = snapshot.room};
  } else {
    (change.field == "room" ? snapshot.room : snapshot.battle) = change.subject;
  }
}

}  // namespace

const Definition& hidden_card() {
  static const Pack kStd{.id = "std"};
  static const Definition kHidden{Section::cards, &kStd, "?", "std:?",
                                  Json::object({{"playable", false}})};
  return kHidden;
}

int Snapshot::Unit::variable(std::string_view name) const {
  const auto found = variables.find(name);
  return found == variables.end() ? 0 : found->second;
}

int Snapshot::Unit::stacks(std::string_view status_id) const {
  const auto found = std::ranges::find_if(statuses, [&](const Status& status) {
    return status.definition->id == status_id || status.definition->full_id == status_id;
  });
  return found == statuses.end() ? 0 : found->stacks;
}

const std::vector<CardId>& Snapshot::Unit::zone(std::string_view id) const {
  static const std::vector<CardId> kEmpty;
  const auto found = zones.find(id);
  return found == zones.end() ? kEmpty : found->second;
}

const Snapshot::Unit* Snapshot::unit(UnitId id) const {
  const std::vector<Unit>& side = id.side == Side::hero ? heroes : enemies;
  return id.index < side.size() ? &side[id.index] : nullptr;
}

const Snapshot::Card* Snapshot::card(CardId id) const {
  const auto index = static_cast<std::size_t>(id);
  return index < cards.size() ? &cards[index] : nullptr;
}

void Snapshot::apply(const Change& change) {
  const bool has_unit = change.unit && unit(*change.unit) != nullptr;
  switch (change.kind) {
    case Change::Kind::unit_value:
    case Change::Kind::status:
    case Change::Kind::intent:
      if (has_unit && !has_departed(*this, *change.unit)) {
        change_unit(side_of(*this, *change.unit)[change.unit->index], change);
      }
      break;
    case Change::Kind::arrival:
      if (change.unit) {
        arrive(*this, change);
      }
      break;
    case Change::Kind::unit_move:
      if (has_unit) {
        move_unit(*this, change);
      }
      break;
    case Change::Kind::card_move:
      if (has_unit && change.card) {
        move_card(*this, change);
      }
      break;
    case Change::Kind::card_value:
    case Change::Kind::card_keyword:
    case Change::Kind::card_part:
    case Change::Kind::card_face:
      if (change.card && card(*change.card) != nullptr) {
        change_card(cards[static_cast<std::size_t>(*change.card)], change);
      }
      break;
    case Change::Kind::battle_value:
      change_battle(*this, change);
      break;
    case Change::Kind::scene:
      change_scene(*this, change);
      break;
  }
}

}  // namespace cardtree
