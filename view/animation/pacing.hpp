#pragma once

#include <span>
#include <vector>

#include "view/animation/time_warp.hpp"
#include "view/animation/walk.hpp"
#include "view/parts/pace.hpp"

// How a pack's pace makes trees brisk. None of it changes the order in which anything happens.
namespace cardtree::view {

/// Before the walk: shortens the steps of repeats and of deep chains, and lets each run home
/// linger. `previous` is the tree of the command before, and may be null.
void speed_up(AnimationTree& animations, const ActionTree& actions, const Pace& pace,
              const AnimationTree* previous);

/// After the walk: if it took longer than the budget, runs its clock faster. The time is taken from
/// the rushed steps first, so the first hits and the end of a combo keep their speed. Moments that
/// were equal stay equal.
void fit_budget(Walk& walk, const AnimationTree& animations, Millis budget);

/// The most that these hit-stops and slow motion can add to a tree.
Millis lag_of(std::span<const TimeWarp::Slowdown> slowdowns);
/// Drops the earliest of them, until the rest add no more than `room`.
void fit_slowdowns(std::vector<TimeWarp::Slowdown>& slowdowns, Millis room);

}  // namespace cardtree::view
