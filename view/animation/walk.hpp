#pragma once

#include <vector>

#include "cardtree/timeline.hpp"
#include "view/animation/animation_tree.hpp"

namespace cardtree::view {

/// Later than any tree can end, and small enough to add to.
inline constexpr Millis kForever = Millis{1} << 60U;

/// All the times that the walk of one tree gave, counted from the tree's start.
struct Walk {
  /// In order of time, and a cause before its effect. The last is the end of the root.
  std::vector<Marker> markers{};
  /// When each of `AnimationTree::steps` ended.
  std::vector<Millis> step_ends{};
};

/// Walks an animation tree in preorder, as coroutines on a virtual clock of their own.
Walk walk_tree(const ActionTree& actions, const AnimationTree& animations);

/// The same times, arranged by node, part and change.
Timeline build_timeline(const ActionTree& actions, const AnimationTree& animations,
                        const Walk& walk);

}  // namespace cardtree::view
