#pragma once

#include "cardtree/looks.hpp"
#include "core/testing/showing.hpp"

namespace cardtree::app {

/// Plays each tree through the real animation walk, with no window.
Projector make_projector(const Looks& looks);

}  // namespace cardtree::app
