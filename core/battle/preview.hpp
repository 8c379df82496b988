#pragma once

#include <map>

#include "core/battle/match.hpp"

namespace cardtree::rules {

struct Forecast {
  Preview preview{};
  /// No roll, draw or choice comes before its last effect, so it must come true to the letter.
  bool is_sure = false;
};

/// The damage that a hero takes if the turn is ended now, before the next decision.
struct Incoming {
  Value damage = 0;
  /// The part of it that block does not stop.
  Value unblocked = 0;
  /// A roll or a choice may add to it.
  bool may_grow = false;
};

struct TurnForecast {
  std::map<Unit, Forecast> moves{};
  std::map<Unit, Incoming> incoming{};
};

/// Plays the card on a copy that shares no secret with the battle. A card that is waiting on a
/// choice is played again from its start, with the answers so far.
Forecast forecast_play(const Match& match, Card card, Unit target, Picks picks = {});
/// Ends the turn for every hero on such a copy, and follows the moves of `actors`.
TurnForecast forecast_turn(const Match& match, Mask actors = kEveryone);

/// A copy of the battle in which the hero holds a new copy of a card that is on offer, and that
/// card; nothing if it cannot be made.
std::optional<std::pair<Battle, CardId>> with_offered_card(const Battle& battle, int hero,
                                                           const Definition& card);

}  // namespace cardtree::rules
