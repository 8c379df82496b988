#pragma once

#include <cstddef>

#include "cardtree/json.hpp"
#include "cardtree/tree.hpp"

// The pieces of a tree's JSON, for those who give one at a time.
namespace cardtree::output {

/// Its `id`, `full_id` and `section`.
Json definition_json(const Definition& definition);
/// A node without its changes and children.
Json node_json(const ActionTree& tree, NodeIndex index);
/// `order` is its place in `ActionTree::changes`.
Json change_json(const Change& change, std::size_t order);

}  // namespace cardtree::output
