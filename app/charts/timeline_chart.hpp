#pragma once

#include <string>

#include "cardtree/snapshot.hpp"
#include "cardtree/timeline.hpp"

namespace cardtree::app {

/// A line for each action: its label, its times, a bar on the tree's time axis, its parts and its
/// changes. In a bar `=` is the action's own parts, `.` waiting for children and `|` an instant.
/// Actions that take no time and change nothing are left out.
std::string timeline_chart(const ActionTree& tree, const Timeline& timeline, const Snapshot& after);

}  // namespace cardtree::app
