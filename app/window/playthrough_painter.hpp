#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/cli/playthrough.hpp"
#include "view/ui/battle/battle_painter.hpp"
#include "view/ui/battle/scene_player.hpp"

namespace cardtree::app {

/// Paints a battle that has been played, at any time of its animation, with no input.
class PlaythroughPainter {
 public:
  PlaythroughPainter(const Playthrough& played, const Looks& looks, const std::string& language);

  /// Seek or advance this to choose the time.
  [[nodiscard]] Animator& animator() { return player_.animator(); }
  /// Paints the scene at that time. Call `Canvas::begin` first.
  void paint(gui::Painter& painter);

 private:
  gui::ScenePlayer player_;
  gui::BattlePainter painter_;
  /// For each tree, the seat that is shown. All are on one side.
  std::vector<int> heroes_{0};
  Side side_ = Side::hero;
};

}  // namespace cardtree::app
