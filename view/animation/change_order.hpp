#pragma once

#include <cstdint>
#include <vector>

#include "view/animation/animation_tree.hpp"

namespace cardtree::view {

/// What the walk must wait for, so that overlapping animations cannot reorder what the rules did.
///
/// A change follows the previous change to the same value, and the arrival of its unit or card. A
/// death follows the unit's HP, and a result follows everything. The change still appears at its
/// node's `show`: it is the node that starts later. A node only ever waits for nodes that come
/// before it in preorder, so the walk cannot get stuck.
class ChangeOrder {
 public:
  /// Lasts until `offset` ms after a change has appeared. A node whose `show` is 100 ms into it has
  /// an offset of -100.
  struct Wait {
    std::uint32_t change = 0;
    Millis offset = 0;
  };
  using Waits = std::vector<Wait>;

  ChangeOrder(const ActionTree& actions, const AnimationTree& animations);

  /// What must be over before the node starts. This covers the nodes that would start at the same
  /// moment and have no clip of their own to hold meanwhile, such as the hits in a `batch`.
  [[nodiscard]] const Waits& before_node(NodeIndex node) const { return before_node_[node]; }
  /// Empty, unless the change follows a change of its own node's descendants, as a result does. Its
  /// node cannot wait for those, so such a change appears when these waits are over.
  [[nodiscard]] const Waits& before_change(std::uint32_t change) const {
    return before_change_[change];
  }
  /// In order.
  [[nodiscard]] const std::vector<std::uint32_t>& changes_of(NodeIndex node) const {
    return changes_of_[node];
  }

 private:
  std::vector<Waits> before_node_;
  std::vector<Waits> before_change_;
  std::vector<std::vector<std::uint32_t>> changes_of_;
};

}  // namespace cardtree::view
