#pragma once

#include <span>

#include "app/bindings/python/environment/decision.hpp"

namespace cardtree::environment {

// Both write into an observation that is all zeros. They read nothing that is hidden from the seat.

/// The units, the cards, the variables and the run.
void observe_battle(const Entries& entries, const Actions& actions, const View& view,
                    std::span<float> observation);
/// What is being asked, and what has been picked so far.
void observe_decision(const Entries& entries, const View& view, const Decision& decision,
                      std::span<float> observation);

}  // namespace cardtree::environment
