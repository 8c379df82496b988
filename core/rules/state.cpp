#include "core/rules/state.hpp"

#include <algorithm>

namespace cardtree::rules {

void Piles::grow(Run& run) {
  constexpr unsigned kFirstCapacity = 16;
  run.capacity = static_cast<std::uint16_t>(std::max(kFirstCapacity, run.capacity * 2U));
  if (items_.size() < used_ + run.capacity) {
    items_.resize(used_ + run.capacity);
  }
  std::copy_n(items_.begin() + run.start, run.size, items_.begin() + used_);
  run.start = used_;
  used_ += run.capacity;
}

Piles& Piles::operator=(const Piles& other) {
  if (this != &other) {
    runs_ = other.runs_;
    used_ = other.used_;
    if (items_.size() < used_) {
      items_.resize(used_);
    }
    std::copy_n(other.items_.begin(), used_, items_.begin());
  }
  return *this;
}

void Piles::sink_top(Value pile, Value depth) {
  const std::span<Card> items = (*this)[pile];
  std::rotate(items.end() - 1 - depth, items.end() - 1, items.end());
}

void State::reset(const Program& program) {
  fallen = kNobody;
  present = kAlwaysPresent;
  seats = 0;
  unit_count = 1;
  unit_width = program.unit_row.count();
  card_width = program.card_row.count();
  zone_count = program.zones.count();
  first_zone_pile = program.rule_set_count;
  turn = 0;
  cards_played = 0;
  last_original = 0;
  outcome = Outcome::ongoing;
  rows = {};
  unit_values.assign(program.unit_row.size(), 0);
  card_values.assign(program.card_row.size(), 0);
  battle_values = program.battle_row;
  cards.assign(1, {});
  holders.assign(static_cast<std::size_t>(program.rule_set_count), 0);
  holders[0] = kNobody;
  piles.clear();
  piles.extend(first_zone_pile + zone_count);
  joined_cards.clear();
  departed.clear();
  history.clear();
  viewer.reset();
}

Unit State::add_unit(const Program& program) {
  unit_values.insert(unit_values.end(), program.unit_row.begin(), program.unit_row.end());
  piles.extend(zone_count);
  return as_unit(unit_count++);
}

Card State::add_card(const Program& program, Value def) {
  card_values.add_all(program.card_row);
  cards.add({static_cast<std::uint16_t>(def)});
  return as_card(cards.count() - 1);
}

void State::adopt_newcomers(const State& later) {
  if (cards.size() == later.cards.size() && unit_count == later.unit_count &&
      departed.size() == later.departed.size()) {
    return;
  }
  const auto catch_up = [](auto& own, const auto& theirs) {
    own.insert(own.end(), theirs.begin() + own.count(), theirs.end());
  };
  catch_up(unit_values, later.unit_values);
  catch_up(card_values, later.card_values);
  catch_up(cards, later.cards);
  piles.extend((later.unit_count - unit_count) * zone_count);
  unit_count = later.unit_count;
  ids = later.ids;
}

std::size_t State::bytes() const {
  const auto size_of = [](const auto&... tables) {
    return (std::span{tables.data(), tables.size()}.size_bytes() + ...);
  };
  return sizeof(State) + piles.bytes() +
         size_of(unit_values, card_values, battle_values, cards, holders, joined_cards, departed,
                 history);
}

Unit State::find(UnitId id) const {
  for (Unit member = kFirstUnit; member < as_unit(unit_count); ++member) {
    if (public_id(member) == id) {
      return member;
    }
  }
  return kNoUnit;
}

}  // namespace cardtree::rules
