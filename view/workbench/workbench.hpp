#pragma once

#include "view/ui/screen.hpp"
#include "view/workbench/panels.hpp"
#include "view/workbench/tree_panel.hpp"
#include "view/workbench/viewport.hpp"

namespace cardtree::gui::bench {

/// Lays the panels out around a editor, and gives them the keys.
class Workbench final : public Screen {
 public:
  Workbench(view::Editor& editor, Desk& desk);
  ~Workbench() override;

  void handle(const Input& input) override;
  Pace update(Millis elapsed) override;
  void draw() override;
  [[nodiscard]] bool finished() const override { return finished_; }
  [[nodiscard]] Json describe() const override;

 private:
  /// Catches up with a editor that has a new Take.
  void follow_session();
  void press(const Input& key);
  void save_retimings();
  void leave();

  void draw_toolbar();
  void draw_status();
  void draw_tabs();

  Bench bench_;
  Viewport viewport_;
  TreePanel trees_;
  WhyPanel why_;
  PlayPanel play_;
  SandboxPanel sandbox_;
  SheetPanel sheets_;
  ImGuiConfigFlags outer_flags_;
  int revision_ = -1;
  int reloads_ = 0;
  /// ImGui settles over a few frames after each input.
  int frames_due_ = 0;
  bool warned_unsaved_ = false;
  bool finished_ = false;
};

}  // namespace cardtree::gui::bench
