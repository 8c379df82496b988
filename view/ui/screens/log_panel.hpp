#pragma once

#include "view/ui/battle/battle_log.hpp"
#include "view/ui/imgui_layer.hpp"

namespace cardtree::gui {

/// The log, beside the battle. It follows the newest line unless it has been scrolled back.
class LogPanel {
 public:
  static constexpr Rect kArea{8, 8, 290, kStage.h - 16};
  /// The battle shrinks to the room that is left, so that the log covers none of it.
  static constexpr float kBattleScale = (kStage.w - kArea.right() - 6) / kStage.w;
  static constexpr Transform kBattlePlace{
      {kStage.w * (1 - kBattleScale), kStage.h * (1 - kBattleScale) / 2}, 0, kBattleScale};

  /// A positive number scrolls towards older lines.
  void scroll(int pages) { pages_ += pages; }
  void draw(const ImGuiLayer& imgui, const BattleLog& log, const Writer& writer);

 private:
  int pages_ = 0;
};

}  // namespace cardtree::gui
