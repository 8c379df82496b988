#pragma once

#include <span>
#include <vector>

#include "cardtree/timeline.hpp"

namespace cardtree::test {

/// A tree's times by plain recursion over the pack's JSON, sharing no code with the view. It knows
/// `ms`, `cue`, `show`, `stagger` and `hold`, the waits that keep a cause before its effect, and
/// only the last pack's `action_animations`. It knows no pace.
struct PlainTimes {
  struct Node {
    Millis start = 0;
    Millis end = 0;
    Millis show = 0;
    std::vector<Millis> part_starts{};
    std::vector<Millis> part_ends{};
  };

  PlainTimes(const Content& content, const ActionTree& tree);

  /// When a change appears.
  Millis shown_at(std::size_t change);

  std::vector<Node> nodes;
  int held_cues = 0;
  /// Children that started late after their cue had come.
  int delayed_children = 0;
  /// Waits that were shorter because the node's `show` is not at its start.
  int head_starts = 0;

 private:
  [[nodiscard]] const std::vector<Json>& parts_of(NodeIndex node) const;
  [[nodiscard]] Millis own_length(NodeIndex node) const;
  [[nodiscard]] Millis time_to_show(NodeIndex node) const;
  [[nodiscard]] bool takes_time(NodeIndex node) const;
  /// The children that each cue starts. An animation with no cue has one group.
  [[nodiscard]] std::vector<std::vector<NodeIndex>> groups_of(NodeIndex node) const;
  [[nodiscard]] std::vector<const Json*> cued_parts(NodeIndex node) const;
  Millis follows(std::size_t change, std::size_t earlier);
  Millis earliest(std::span<const NodeIndex> group, const Json& stagger, NodeIndex placed);
  Millis place(NodeIndex node, Millis start);
  Millis release(std::span<const NodeIndex> group, const Json& stagger, Millis start);

  const Content& content_;
  const ActionTree& tree_;
  /// For each change, the earlier ones that it follows, and the last node that it depends on.
  std::vector<std::vector<std::size_t>> earlier_;
  std::vector<NodeIndex> last_node_;
  std::vector<Millis> shown_at_;
};

}  // namespace cardtree::test
