#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "cardtree/timeline.hpp"

namespace cardtree::view {

/// The rows that a tree shows, with some nodes folded. Each question about a row takes constant or
/// logarithmic time, so a panel pays only for the rows on the screen.
class Outline {
 public:
  Outline() = default;
  /// With `hide_idle`, an action with no time, no change and no such descendant has no row.
  Outline(const ActionTree& tree, const Timeline& timeline, bool hide_idle);

  /// In preorder.
  [[nodiscard]] const std::vector<NodeIndex>& rows() const { return rows_; }
  [[nodiscard]] std::optional<std::size_t> row_of(NodeIndex node) const;
  [[nodiscard]] int depth(NodeIndex node) const { return nodes_[node].depth; }
  [[nodiscard]] bool has_children(NodeIndex node) const { return nodes_[node].has_children; }
  [[nodiscard]] bool folded(NodeIndex node) const { return nodes_[node].folded; }
  /// Places in `ActionTree::changes`.
  [[nodiscard]] std::span<const std::size_t> changes(NodeIndex node) const;

  void toggle(NodeIndex node);
  /// Gives the node a row, by unfolding what is above it.
  void reveal(NodeIndex node);

 private:
  struct Entry {
    NodeIndex parent = kNoNode;
    NodeIndex end = 0;
    int depth = 0;
    std::size_t first_change = 0;
    std::size_t change_count = 0;
    bool shown = false;
    bool has_children = false;
    bool folded = false;
  };

  void show(NodeIndex node);
  void list_rows();

  std::vector<Entry> nodes_;
  std::vector<std::size_t> changes_;
  std::vector<NodeIndex> rows_;
};

}  // namespace cardtree::view
