#pragma once

#include "core/rules/machine.hpp"

namespace cardtree::rules {

/// The standing units at which the card can be aimed.
Mask targets_of(Machine& machine, Card card);
/// The `place`th unit of a set, counting the heroes' row and then the enemies' from the front.
Unit nth_unit(const State& state, Mask units, Value place);

/// What keeps a card's owner from playing it, if anything.
enum class Obstacle : std::uint8_t { none, forbidden, cooling_down, too_costly, no_target };
Obstacle obstacle_to(Machine& machine, Card card);

/// The same as `obstacle_to(...) == none`, and quick for the usual card.
inline bool is_playable(Machine& machine, Card card, Mask modifiers) {
  const State& state = machine.state;
  const CardPlace place = state.cards[card];
  const CardDef& def = machine.program->cards[place.def];
  if (def.plain && modifiers == 0) {
    return def.base_cost <= state.unit(place.owner, def.resource_slot);
  }
  return obstacle_to(machine, card) == Obstacle::none;
}

/// The start of `play_card`: moves the card, pays, and lets the rules react.
void announce_play(Machine& machine, Event& play);
/// Fills the frame in which a `cast` event's effects run.
void enter_cast(Frame& frame, Machine& machine, const Event& cast);

// The verbs of `play_card` and `cast`.
void play_card(Machine& machine, Event& event, const Frame& caller);
void cast(Machine& machine, Event& event, const Frame& caller);

}  // namespace cardtree::rules
