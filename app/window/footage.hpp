#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/cli/playthrough.hpp"
#include "view/ui/battle/feed.hpp"
#include "view/ui/battle_picture.hpp"

namespace cardtree::app {

/// A battle that has been played, to be painted at any of its moments with nobody at the controls.
class Footage {
 public:
  Footage(const Playthrough& played, const Looks& looks, const std::string& language);

  /// Where the clock may be moved.
  [[nodiscard]] Animator& animator() { return feed_.animator(); }
  /// Paints the present moment on a canvas that has been begun.
  void paint(gui::Painter& painter);

 private:
  gui::Feed feed_;
  gui::BattlePicture picture_;
  /// For each tree, the hero who gave its command.
  std::vector<int> speakers_{0};
};

}  // namespace cardtree::app
