#pragma once

#include "core/battle/match.hpp"

namespace cardtree::rules {

/// Tries a play, or with no card the unit's intent, on copies that share no secret with the battle.
Preview preview(const Match& match, Unit unit, Card card, Unit target);

}  // namespace cardtree::rules
