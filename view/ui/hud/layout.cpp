#include "view/ui/hud/layout.hpp"

#include <algorithm>
#include <ranges>

namespace cardtree::gui {

Widget BattleLayout::widget_at(Vec2 point) const {
  for (const Region& region : std::views::reverse(live())) {
    if (region.contains(point)) {
      return region.widget;
    }
  }
  return {};
}

const Region* BattleLayout::region_of(const Widget& widget) const {
  const auto found = std::ranges::find(regions, widget, &Region::widget);
  return found == regions.end() ? nullptr : &*found;
}

bool shows_result(const Scene& scene) {
  return scene.shown().outcome != Outcome::ongoing && !scene.animator.busy() && !scene.stage.moving;
}

std::vector<Button> result_buttons(const Scene& scene, const HudState& hud) {
  if (scene.after.outcome() != Outcome::ongoing) {
    return hud.info.result_buttons;
  }
  // A run goes on after this battle.
  return hud.in_control ? std::vector{Button::proceed} : std::vector<Button>{};
}

}  // namespace cardtree::gui
