#pragma once

#include "view/workbench/panel_context.hpp"

namespace cardtree::gui::workbench {

/// The top bar, after its first button: reloading, undo, saving and the status line.
class Toolbar {
 public:
  void draw(PanelContext& context);

  /// Asks first if that would override an animation of std. Call between frames.
  void save(PanelContext& context);
  /// Whether that question is open.
  [[nodiscard]] bool asking() const { return asking_; }
  void cancel() { asking_ = false; }

 private:
  void draw_question(PanelContext& context);

  bool asking_ = false;
};

/// Call these between frames.
void undo_edit(PanelContext& context);
void redo_edit(PanelContext& context);

}  // namespace cardtree::gui::workbench
