#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/output/explain.hpp"
#include "view/animation/explain_pick.hpp"
#include "view/stage/stage.hpp"
#include "view/workbench/panel_context.hpp"

/// The panels beside and below the stage. Each `draw` fills the room that is left.
namespace cardtree::gui::workbench {

/// The buttons that step and play, and the whole battle as one bar.
void draw_scrubber(PanelContext& context);
void toggle_loop(PanelContext& context);

/// Each value as it is shown now, beside what the command will leave.
void draw_values(PanelContext& context);

/// The selected animation's variants, parts and effects, and the buttons that add and move them.
class PartsPanel {
 public:
  void draw(PanelContext& context);

 private:
  /// The selection that was last scrolled into view.
  view::ItemRef revealed_;
};

/// The legal commands at the playhead, and a line to type any other.
class PlayPanel {
 public:
  void draw(PanelContext& context);

 private:
  std::array<char, 1024> typed_{};
};

class WhyPanel {
 public:
  void draw(PanelContext& context);

 private:
  void draw_action(PanelContext& context, NodeIndex selected);
  void draw_pick(PanelContext& context, NodeIndex selected);

  /// The revision and tree that `explanations_` are for.
  std::pair<int, std::size_t> explained_{-1, 0};
  std::vector<Explanation> explanations_;
  /// The revision and action that `reasons_` are for.
  std::pair<int, view::ActionRef> picked_{-1, {}};
  std::vector<view::PickReason> reasons_;
};

class SandboxPanel {
 public:
  void draw(PanelContext& context);

 private:
  void draw_search(PanelContext& context);
  void draw_save(PanelContext& context);

  std::array<char, 128> query_{};
  std::array<char, 128> test_name_{};
  int count_ = 1;
  /// The content and query that `found_` is for.
  std::pair<int, std::string> searched_{-1, ""};
  std::vector<const Definition*> found_;
};

void draw_actors(PanelContext& context, view::Stage& stage);

class SheetPanel {
 public:
  void draw(PanelContext& context);

 private:
  const view::SpriteFrame& choose_frame(const view::Sheet& sheet);

  std::string sheet_;
  /// "" for all frames.
  std::string clip_;
  int step_ = 0;
  Framebuffer framebuffer_;
};

}  // namespace cardtree::gui::workbench
