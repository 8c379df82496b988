#pragma once

#include "core/battle/match.hpp"
#include "core/rules/sight.hpp"

/// The Battle that holds one viewer's share. core/share follows it from command to command.
namespace cardtree::rules {

/// Whether the battle holds something that a viewer may not be shown.
bool holds_secrets(const Battle& battle);

/// Whether the viewer sees what the waiting choice asks, and so how it is answered.
bool sees_choice(const Battle& whole, Viewer viewer);

/// Whether the viewer sees enough to give the seat's next command.
bool can_stand_in(const Battle& whole, Viewer viewer, int seat);

/// Like a battle read from a seen state, it cannot answer a choice. `numbers` is as in Cut.
Battle shared_battle(const Battle& whole, Viewer viewer, std::span<const Card> numbers = {});

/// Gives a waiting command other answers in place of the earlier ones that the viewer did not see,
/// if it finds some that look the same to the viewer.
void guess_unseen_answers(Battle& whole, std::uint64_t seed, Viewer viewer);

/// Takes what the viewer does not see of a unit, a card or the battle out of its variables.
void drop_hidden(Variables& variables, const Program& program, const UnitSight& sight, On on);

/// Corrects the snapshot of a share: it lacks hidden variables, and has each order that is known.
void fit_to_share(Snapshot& snapshot, const Program& program, const State& share);

}  // namespace cardtree::rules
