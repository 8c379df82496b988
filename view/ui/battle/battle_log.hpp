#pragma once

#include <deque>
#include <string>

#include "cardtree/animator.hpp"
#include "cardtree/text.hpp"

namespace cardtree::gui {

/// What has been shown so far, in words. It keeps the latest `kLength` lines.
class BattleLog {
 public:
  static constexpr std::size_t kLength = 400;

  struct Line {
    std::string text{};
    /// How many of the lines above it are its causes.
    int depth = 0;
    bool heading = false;
  };

  /// Adds the lines of the actions that have begun since the last call.
  void catch_up(const Animator& animator, const Writer& writer);
  /// Call before the first `catch_up` with another animator. The heading marks the break.
  void start_over(std::string heading);

  [[nodiscard]] const std::deque<Line>& lines() const { return lines_; }

 private:
  void add(Line line);

  std::deque<Line> lines_;
  std::size_t tree_ = 0;
  NodeIndex node_ = 0;
  /// For each ancestor of `node_` that has a line, where its subtree ends.
  std::vector<NodeIndex> open_;
};

}  // namespace cardtree::gui
