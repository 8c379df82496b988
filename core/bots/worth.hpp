#pragma once

#include "core/rules/state.hpp"

// What `learned` and `search` play for.
namespace cardtree::bots {

/// Each order takes this little off what follows it, so that nothing is put off without a reason.
inline constexpr float kPatience = 0.9997F;

/// What a battle that is over, or given up, is worth to one side: from 1 to 2 for a win, by the HP
/// left; about half of that for a draw or a flight; else up to 0.3, by the harm done.
float battle_worth(const rules::Program& program, const rules::State& state, bool to_enemies);

/// What it would be worth to win with the HP that the side has now.
float worth_of_winning(const rules::Program& program, const rules::State& state, bool to_enemies);

/// What the battle that has just ended adds to the worth of a run. The HP left counts after every
/// battle, which shows what a reward is good for much sooner than the end of the run does.
float step_of_run_worth(const rules::Program& program, const rules::State& state);
/// What its end adds.
float end_of_run_worth(const rules::State& state);

/// Whether a battle is being fought, and is not over.
inline bool is_fighting(const rules::State& state) {
  return state.outcome == Outcome::ongoing && state.in_battle();
}

/// After an order: whether it ended a battle, or the whole run.
inline bool has_ended_a_battle(const rules::State& state) {
  return state.outcome != Outcome::ongoing || (state.run && state.run->stage == RunStage::victory);
}

}  // namespace cardtree::bots
