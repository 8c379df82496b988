#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <vector>

#include "cardtree/animator.hpp"
#include "cardtree/replay.hpp"
#include "cardtree/text.hpp"

namespace cardtree::gui {

/// What has been shown so far, in words. It keeps the trees of the latest commands, so that it can
/// tell them again in another language.
class BattleLog {
 public:
  static constexpr std::size_t kMostCommands = 200;
  static constexpr std::size_t kMostLines = 1000;

  struct Line {
    std::string text{};
    /// How many of the lines above it are its causes.
    int depth = 0;
    bool heading = false;
    /// Its command was undone.
    bool taken_back = false;
  };

  /// Forgets all else, and tells the commands that were played before the screen opened.
  void start_from(const Recording& past, const Writer& writer);
  /// Adds the lines of the actions that have begun since the last call.
  void catch_up(const Animator& animator, const Writer& writer);
  /// Adds all that the animator has yet to show. The next `catch_up` is with a new animator.
  void finish(const Animator& animator, const Writer& writer);
  /// Marks the last command that still stands. Call it after `finish`.
  void take_back(const Writer& writer);
  /// Writes every line again.
  void reword(const Writer& writer);

  [[nodiscard]] const std::deque<Line>& lines() const { return lines_; }

 private:
  /// One command.
  struct Entry {
    ActionTree tree{};
    Snapshot after{};
    /// How many of its nodes are in the log.
    NodeIndex written = 0;
    bool taken_back = false;
  };

  void follow(const Animator& animator, Millis until, const Writer& writer);
  void begin_entry(ActionTree tree, Snapshot after);
  /// Adds the lines of the entry's nodes before `end`.
  void write(Entry& entry, NodeIndex end, const Writer& writer);
  void add_line(Line line);

  std::deque<Entry> entries_;
  std::deque<Line> lines_;
  /// How many of the animator's trees have an entry, and how many are written in full.
  std::size_t begun_ = 0;
  std::size_t done_ = 0;
  /// For each ancestor of the next node that has a line, where its subtree ends.
  std::vector<NodeIndex> open_;
};

}  // namespace cardtree::gui
