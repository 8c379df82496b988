#pragma once

#include <vector>

#include "view/ui/hud/layout.hpp"

namespace cardtree::gui {

/// Makes cards glide to where the layout puts them, in real time.
class CardEaser {
 public:
  /// Moves each card of the layout back to where it has got to. True while any is still on its way.
  bool ease(BattleLayout& layout, Millis elapsed);

 private:
  std::vector<PlacedCard> shown_;
};

}  // namespace cardtree::gui
