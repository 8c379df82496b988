#pragma once

#include "core/rules/interpreter.hpp"

/// Who takes commands, for which units, and with which cards.
namespace cardtree::rules {

/// The unit of the seat with this number; none if there is no such seat.
inline Unit seat_unit(const State& state, int seat) {
  for (const Unit unit : UnitsIn{state.seats}) {
    if (seat-- == 0) {
      return unit;
    }
  }
  return kNoUnit;
}

inline int seat_number(const State& state, Unit unit) {
  assert(has_bit(state.seats, unit));
  return std::popcount(state.seats & (bit(unit) - 1));
}

/// The heroes that the battle or run began with, a party's seat included. They are the first units.
inline Mask first_heroes(const Program& program) {
  return bit(std::ssize(program.heroes) + 1) - bit(kFirstUnit);
}

/// The heroes whose fall loses the battle.
inline Mask vital_heroes(const Program& program, const State& state) {
  return state.rows[0].members & (program.has_party ? first_heroes(program) : state.seats);
}

/// The seat that gives a unit its orders: itself, else its summoner's, else its side's first. None
/// if its side has no seat.
Unit commander_of(const Program& program, const State& state, Unit unit);

/// Whose resources pay for a card: its owner's, and for an ability its owner's commander's.
inline Unit payer_of(const Program& program, const State& state, Card card) {
  const CardPlace place = state.cards[card];
  if (!program.cards[place.def].is_ability) [[likely]] {
    return place.owner;
  }
  const Unit commander = commander_of(program, state, place.owner);
  return commander != kNoUnit ? commander : place.owner;
}

/// The source of a card's effects: its owner, or in a party the hero who brought it. It may have
/// fallen.
Unit user_of(const Program& program, const State& state, Card card);

/// Calls `visit(card)` for all that a seat might play: the cards of its playable zones, then the
/// abilities and playable relics of the standing units that it commands.
template <typename Visit>
void for_each_card_at_hand(const Program& program, const State& state, Unit seat, Visit visit) {
  for (const Value zone : program.playable_zones) {
    std::ranges::for_each(state.piles[state.pile(seat, zone)], visit);
  }
  if (program.abilities_zone == 0) {
    return;
  }
  for (Unit unit = kFirstUnit; unit < as_unit(state.unit_count); ++unit) {
    if (!state.standing(unit) || commander_of(program, state, unit) != seat) {
      continue;
    }
    for (const Value zone : {program.abilities_zone, program.built_ins.relics}) {
      const bool is_listed = unit == seat && program.zones[zone].playable;
      for (const Card card : state.piles[state.pile(unit, zone)]) {
        if (!is_listed && program.cards[state.cards[card].def].is_ability) {
          visit(card);
        }
      }
    }
  }
}

}  // namespace cardtree::rules
