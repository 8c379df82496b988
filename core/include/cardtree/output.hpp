#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "cardtree/battle.hpp"

namespace cardtree {

/// A `JsonOptions::max_depth` that admits the deepest tree that the rules can make.
inline constexpr int kTreeJsonDepth = 2200;

/// Lets a caller add fields of its own, such as times. Either may be empty.
struct TreeNotes {
  /// Sees each node's object before its `changes` and `children` are added.
  std::function<void(NodeIndex, Json&)> node{};
  /// Sees each change's object, with its place in `ActionTree::changes`.
  std::function<void(std::size_t, Json&)> change{};
};

/// The root, with its descendants nested in `children`; null for a tree with no nodes.
Json to_json(const ActionTree& tree, const TreeNotes& notes = {});

/// Reads what `to_json` wrote, losing only what points into files: `Node::site` and each `where`.
/// Safe on any input: in the result every index is in range and every id is one of `content`'s.
Result<ActionTree> tree_from_json(const Json& json, const Content& content);

/// `result`, `turn`, `hash`, `heroes`, `enemies` and, while one is pending, `choice`. It holds no
/// secret. `hash` is the battle's `hash()`, or its `seen_hash()`.
Json to_json(const Battle& battle, std::string_view hash);

}  // namespace cardtree
