#pragma once

#include <vector>

#include "cardtree/timeline.hpp"

namespace cardtree::test {

/// A tree's times by plain recursion over the pack's JSON, sharing no code with the view. It knows
/// `ms`, `cue`, `show`, `stagger` and `hold`, and only the last pack's `action_animations`.
struct PlainTimes {
  struct Node {
    Millis start = 0;
    Millis end = 0;
    Millis show = 0;
    std::vector<Millis> part_starts{};
  };

  PlainTimes(const Content& content, const ActionTree& tree);

  std::vector<Node> nodes;

 private:
  [[nodiscard]] const std::vector<Json>& parts_of(NodeIndex node) const;
  Millis place(NodeIndex node, Millis start);
  Millis release(const std::vector<NodeIndex>& children, const Json& stagger, Millis start);
  std::vector<NodeIndex> take_through_next_timed(std::vector<NodeIndex>& waiting);

  const Content& content_;
  const ActionTree& tree_;
};

}  // namespace cardtree::test
