#pragma once

#include "cardtree/json.hpp"
#include "cardtree/timeline.hpp"

// Trees with their times, in the JSON of `cardtree timeline --json`.
namespace cardtree::view {

Json timed_part(const Timeline::Part& part);
/// Gives a node's object its `animation`, `start_ms` and `end_ms`.
void add_node_times(Json& json, const Timeline& timeline, NodeIndex node);
/// Gives a change's object its `at_ms`.
void add_change_time(Json& json, const Timeline& timeline, std::size_t change);

Json timed_tree(const ActionTree& tree, const Timeline& timeline);

}  // namespace cardtree::view
