#pragma once

#include "view/ui/hud/layout.hpp"
#include "view/ui/hud/scene.hpp"

namespace cardtree::gui {

/// Paints a whole battle: stage, HUD and hand. It caches the texts that it has written, so
/// make a new one for another language or battle, or after a command has been replaced.
class BattlePainter {
 public:
  explicit BattlePainter(Writer writer) : cache_(std::move(writer)) {}

  /// Lays out and paints. With the default `hud`, the picture depends on the scene alone.
  void paint(Painter& painter, const Scene& scene, const HudState& hud = {});

  /// The same in two steps, for a screen that reads input by the layout and eases its cards.
  BattleLayout lay_out(const Scene& scene, const HudState& hud);
  void paint(Painter& painter, const Scene& scene, const HudState& hud, const BattleLayout& layout);

  [[nodiscard]] HudCache& cache() { return cache_; }

 private:
  HudCache cache_;
};

}  // namespace cardtree::gui
