#pragma once

#include "core/battle/match.hpp"

namespace cardtree::rules {

/// The order that a command asks for, or why it is refused. For `choose` and `cancel` only the
/// refusal matters.
Result<Order> check_command(Match& match, const Command& command);

std::vector<Command> legal_commands(Match& match, int hero);

/// The `play` for this copy at this target, or at none.
Command play_command(const Match& match, Card card, Unit target, const Picks& picks = {});

/// The `go` that takes this way. It names the way only if there are several.
Command go_command(const Match& match, int hero, int way);

}  // namespace cardtree::rules
