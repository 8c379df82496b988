#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/output/explain.hpp"
#include "view/stage/stage.hpp"
#include "view/workbench/bench.hpp"

/// The panels beside and below the stage. Each `draw` fills the room that is left.
namespace cardtree::gui::bench {

/// The buttons that step and play, and the whole battle as one bar.
void draw_scrubber(Bench& bench);
void toggle_loop(Bench& bench);

/// Each value as it is shown now, beside what the command will leave.
void draw_values(Bench& bench);

/// The legal commands at the playhead, and a line to type any other.
class PlayPanel {
 public:
  void draw(Bench& bench);

 private:
  std::array<char, 1024> typed_{};
};

class WhyPanel {
 public:
  void draw(Bench& bench);

 private:
  void draw_action(Bench& bench, NodeIndex selected);

  /// The revision and tree that `explanations_` are for.
  std::pair<int, std::size_t> explained_{-1, 0};
  std::vector<Explanation> explanations_;
};

class SandboxPanel {
 public:
  void draw(Bench& bench);

 private:
  void draw_search(Bench& bench);
  void draw_save(Bench& bench);

  std::array<char, 128> query_{};
  std::array<char, 128> test_name_{};
  int count_ = 1;
  /// The content and query that `found_` is for.
  std::pair<int, std::string> searched_{-1, ""};
  std::vector<const Definition*> found_;
};

void draw_actors(Bench& bench, view::Stage& stage);

class SheetPanel {
 public:
  void draw(Bench& bench);

 private:
  const view::SpriteFrame& choose_frame(const view::Sheet& sheet);

  std::string sheet_;
  /// "" for all frames.
  std::string clip_;
  int step_ = 0;
  Framebuffer framebuffer_;
};

}  // namespace cardtree::gui::bench
