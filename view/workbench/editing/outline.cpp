#include "view/workbench/editing/outline.hpp"

#include <algorithm>
#include <numeric>

namespace cardtree::view {

Outline::Outline(const ActionTree& tree, const Timeline& timeline, bool hide_idle)
    : changes_(tree.changes.size()) {
  for (const Node& node : tree.nodes) {
    nodes_.push_back({node.parent, node.end, nodes_.empty() ? 0 : nodes_[node.parent].depth + 1});
  }
  std::iota(changes_.begin(), changes_.end(), 0);
  std::ranges::sort(changes_, {},
                    [&](std::size_t i) { return std::pair{tree.changes[i].node, i}; });
  for (std::size_t i = changes_.size(); i-- > 0;) {
    Entry& entry = nodes_[tree.changes[changes_[i]].node];
    entry.first_change = i;
    ++entry.change_count;
  }
  for (NodeIndex node = 0; node < nodes_.size(); ++node) {
    const bool takes_time = timeline.nodes[node].end > timeline.nodes[node].start;
    if (!hide_idle || node == 0 || takes_time || nodes_[node].change_count > 0) {
      show(node);
    }
  }
  list_rows();
}

std::optional<std::size_t> Outline::row_of(NodeIndex node) const {
  const auto row = std::ranges::lower_bound(rows_, node);
  if (row == rows_.end() || *row != node) {
    return std::nullopt;
  }
  return static_cast<std::size_t>(row - rows_.begin());
}

std::span<const std::size_t> Outline::changes(NodeIndex node) const {
  return std::span{changes_}.subspan(nodes_[node].first_change, nodes_[node].change_count);
}

void Outline::toggle(NodeIndex node) {
  nodes_[node].folded = !nodes_[node].folded;
  list_rows();
}

void Outline::reveal(NodeIndex node) {
  if (row_of(node)) {
    return;
  }
  show(node);
  for (NodeIndex above = nodes_[node].parent; above != kNoNode; above = nodes_[above].parent) {
    nodes_[above].folded = false;
  }
  list_rows();
}

void Outline::show(NodeIndex node) {
  for (; node != kNoNode && !nodes_[node].shown; node = nodes_[node].parent) {
    nodes_[node].shown = true;
    if (nodes_[node].parent != kNoNode) {
      nodes_[nodes_[node].parent].has_children = true;
    }
  }
}

void Outline::list_rows() {
  rows_.clear();
  for (NodeIndex node = 0; node < nodes_.size();) {
    const Entry& entry = nodes_[node];
    if (entry.shown) {
      rows_.push_back(node);
    }
    node = entry.shown && !entry.folded ? node + 1 : entry.end;
  }
}

}  // namespace cardtree::view
