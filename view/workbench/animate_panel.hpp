#pragma once

#include <array>

#include "view/workbench/editing/animation_edits.hpp"
#include "view/workbench/inspector.hpp"

namespace cardtree::gui::workbench {

/// The tab that picks, creates and previews an animation, above the inspector.
class AnimatePanel {
 public:
  void draw(PanelContext& context);

  [[nodiscard]] Inspector& inspector() { return inspector_; }

 private:
  void draw_new(PanelContext& context);

  Inspector inspector_;
  std::array<char, 64> new_id_{};
};

}  // namespace cardtree::gui::workbench
