#pragma once

#include "view/ui/battle/battle_log.hpp"
#include "view/ui/imgui_layer.hpp"

namespace cardtree::gui {

/// The log, beside the battle. It follows the newest line unless it has been scrolled back.
class LogPanel {
 public:
  static constexpr Rect kArea{8, 80, 290, 420};

  /// A positive number scrolls towards older lines.
  void scroll(int pages) { pages_ += pages; }
  void draw(const ImGuiLayer& imgui, const BattleLog& log, const Writer& writer);

 private:
  int pages_ = 0;
};

}  // namespace cardtree::gui
