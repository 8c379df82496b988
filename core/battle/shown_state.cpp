#include "core/battle/shown_state.hpp"

#include <algorithm>
#include <utility>

namespace cardtree::rules {

ShownState::ShownState(const compiler::TreeExpressions& linked, Snapshot snapshot, State& state)
    : linked_(linked), program_(linked.program()), snapshot_(std::move(snapshot)), state_(state) {
  state_.reset(program_);
}

void ShownState::apply(const Change& change) {
  snapshot_.apply(change);
  const bool renumbers =
      change.kind == Change::Kind::arrival || change.kind == Change::Kind::unit_move;
  units_loaded_ = units_loaded_ && change.card.has_value();
  cards_loaded_ = cards_loaded_ && !change.card && !renumbers;
}

Unit ShownState::unit(std::optional<UnitId> id) const {
  if (!id) {
    return kNoUnit;
  }
  const bool is_enemy = id->side == Side::enemy;
  const std::vector<UnitId>& row = is_enemy ? snapshot_.enemy_row : snapshot_.hero_row;
  const auto found = std::ranges::find(row, *id);
  if (found == row.end()) {
    return kNoUnit;
  }
  const std::size_t place =
      (is_enemy ? snapshot_.hero_row.size() : 0) + static_cast<std::size_t>(found - row.begin());
  return place < kMaxUnits ? as_unit(static_cast<Value>(place) + 1) : kNoUnit;
}

Card ShownState::card(std::optional<CardId> id) const {
  const bool known =
      id && snapshot_.card(*id) != nullptr && static_cast<std::size_t>(*id) < kMaxCards;
  return known ? as_card(static_cast<Value>(*id) + 1) : kNoCard;
}

Value ShownState::move(std::string_view name) const {
  const auto found = std::ranges::find(program_.move_names, name, &MoveName::text);
  return found == program_.move_names.end() ? 0 : found - program_.move_names.begin();
}

Value ShownState::zone(std::string_view name) const {
  for (Value index = 1; index < program_.zones.count(); ++index) {
    const Definition& definition = *program_.zones[index].definition;
    if (definition.id == name || definition.full_id == name) {
      return index;
    }
  }
  return 0;
}

void ShownState::load_units() {
  if (std::exchange(units_loaded_, true)) {
    return;
  }
  const std::size_t count =
      std::min(snapshot_.hero_row.size() + snapshot_.enemy_row.size(), kMaxUnits);
  while (std::cmp_less_equal(state_.unit_count, count)) {
    state_.add_unit(program_);
  }
  state_.turn = snapshot_.turn;
  state_.fallen = kNobody;
  state_.rows = {};
  load_variables(On::battle, 0, snapshot_.variables);
  for (const auto* row : {&snapshot_.hero_row, &snapshot_.enemy_row}) {
    for (const UnitId id : *row) {
      if (unit(id) != kNoUnit) {
        load_unit(id, *snapshot_.unit(id));
      }
    }
  }
}

void ShownState::load_unit(UnitId id, const Snapshot::Unit& shown) {
  const Unit which = unit(id);
  Row& row = state_.rows[id.side == Side::enemy ? 1 : 0];
  if (!has_bit(row.members, which)) {
    row.units[row.size++] = which;
    row.members |= bit(which);
  }
  state_.fallen |= shown.hp <= 0 || shown.gone ? bit(which) : 0;
  std::fill_n(&state_.unit(which, 0), state_.unit_width, 0);
  const auto set = [&](Slot slot, Value value) {
    state_.unit(which, slot) = static_cast<std::int32_t>(value);
  };
  set(kHp, shown.hp);
  set(kMaxHp, shown.max_hp);
  set(kBlock, shown.block);
  set(kDead, shown.dead ? 1 : 0);
  set(kGone, shown.gone ? 1 : 0);
  set(kEnded, shown.ended ? 1 : 0);
  set(kIntent, move(shown.intent));
  set(kSide, id.side == Side::hero ? kHeroSide : kEnemySide);
  set(kUnitDef, linked_.number_of(shown.definition, Kind::unit_def));
  for (const Snapshot::Status& status : shown.statuses) {
    if (const Value index = linked_.number_of(status.definition, Kind::status)) {
      set(program_.statuses[index].slot, status.stacks);
    }
  }
  load_variables(On::unit, which, shown.variables);
}

void ShownState::load_variables(On on, Value which, const Variables& shown) {
  for (const Variable& variable : program_.variables) {
    if (variable.on == on && variable.definition != nullptr) {
      // A snapshot uses the key where two variables have one name.
      auto found = shown.find(variable.key);
      found = found != shown.end() ? found : shown.find(variable.shown_as);
      state_.cell(variable, which) = found != shown.end() ? found->second : 0;
    }
  }
}

void ShownState::load_cards() {
  assert(units_loaded_);
  if (std::exchange(cards_loaded_, true)) {
    return;
  }
  state_.cards.truncate(1);
  state_.card_values.truncate(state_.card_width);
  state_.piles.clear();
  state_.piles.extend(state_.first_zone_pile + state_.unit_count * state_.zone_count);
  for (std::size_t index = 0; index < std::min(snapshot_.cards.size(), kMaxCards); ++index) {
    const Snapshot::Card& shown = snapshot_.cards[index];
    const Card which =
        state_.add_card(program_, linked_.number_of(shown.definition, Kind::card_def));
    state_.cards[which].owner = unit(shown.owner);
    state_.cards[which].zone = static_cast<std::uint8_t>(zone(shown.zone));
    state_.card(which, kLevel) = shown.level;
    for (const Definition* keyword : shown.keywords) {
      const Keyword& linked = program_.keywords[linked_.number_of(keyword, Kind::keyword)];
      state_.card(which, linked.slot) |= linked.flag;
    }
    load_variables(On::card, which, shown.variables);
  }
  for (const auto* row : {&snapshot_.hero_row, &snapshot_.enemy_row}) {
    for (const UnitId id : *row) {
      if (unit(id) == kNoUnit) {
        continue;
      }
      for (const auto& [name, cards] : snapshot_.unit(id)->zones) {
        const Value pile = state_.pile(unit(id), zone(name));
        for (const CardId each : cards) {
          state_.piles.push(pile, card(each));
        }
      }
    }
  }
}

}  // namespace cardtree::rules
