#pragma once

#include <functional>

#include "view/ui/screen.hpp"
#include "view/workbench/animate_panel.hpp"
#include "view/workbench/panels.hpp"
#include "view/workbench/toolbar.hpp"
#include "view/workbench/tree_panel.hpp"
#include "view/workbench/viewport.hpp"

namespace cardtree::gui::workbench {

/// The workbench as a screen: it owns the editor, lays the panels out, and handles the keys.
class WorkbenchScreen final : public Screen {
 public:
  /// When the player leaves, `on_leave` gets the packs as they last loaded, without any unsaved
  /// edit. It may change the stack.
  WorkbenchScreen(UiContext& ui, view::Editor editor, std::function<void(Content, Looks)> on_leave);
  ~WorkbenchScreen() override;

  void handle(const Input& input) override;
  Activity update(Millis elapsed) override;
  void draw() override;
  /// With unsaved edits, only when it is asked a second time.
  bool may_close() override;

  [[nodiscard]] Json describe() const override;

 private:
  /// Catches up with the editor after a reload or a new revision.
  void follow_editor();
  void press(const Input& key);

  void leave();

  void draw_stage_and_trees();
  void draw_tabs();

  view::Editor editor_;
  std::function<void(Content, Looks)> on_leave_;
  PanelContext context_;
  Viewport viewport_;
  TreePanel trees_;
  Toolbar toolbar_;
  WhyPanel why_;
  AnimatePanel animate_;
  PartsPanel parts_;
  PlayPanel play_;
  SandboxPanel sandbox_;
  SheetPanel sheets_;
  ImGuiConfigFlags outer_flags_;
  int revision_ = -1;
  int reloads_ = 0;
  /// ImGui settles over a few frames after each input.
  int frames_due_ = 0;
  bool typing_ = false;
  bool warned_unsaved_ = false;
  /// Whether the Animate tab is open. The parts then stand in place of the values.
  bool animating_ = false;
};

}  // namespace cardtree::gui::workbench
