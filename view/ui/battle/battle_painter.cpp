#include "view/ui/battle/battle_painter.hpp"

#include "view/ui/battle/paint_layers.hpp"
#include "view/ui/widgets/widget_table.hpp"

namespace cardtree::gui {

void BattlePainter::paint(Painter& painter, const Scene& scene, const HudState& hud) {
  paint(painter, scene, hud, lay_out(scene, hud));
}

BattleLayout BattlePainter::lay_out(const Scene& scene, const HudState& hud) {
  cache_.follow(scene);
  return gui::lay_out({scene, hud, cache_});
}

void BattlePainter::paint(Painter& painter, const Scene& scene, const HudState& hud,
                          const BattleLayout& layout) {
  painter.use(scene.animator.looks());
  painter.fonts().set_language(cache_.writer());
  const PaintContext context{painter, scene, hud, layout, cache_};
  paint_stage(painter, scene.stage, {}, [&context] {
    paint_open_tiles(context);
    paint_ready_units(context);
  });
  if (!hud.picker || !hud.picker->covers_stage()) {
    paint_widgets(context, HudLayer::units);
    {
      const Canvas::Layer fading{painter.canvas(), {}, hud.overlay_opacity};
      paint_widgets(context, HudLayer::page);
    }
    paint_hud_backing(context);
    paint_widgets(context, HudLayer::panels);
    if (!hud.map && (!hud.page || !hud.page->has_cards())) {
      paint_floating_texts(context);
    }
    paint_widgets(context, HudLayer::cards);
    paint_top_layer(painter, scene.stage);
  }
  paint_overlays(context);
  paint_tooltips(context);
}

}  // namespace cardtree::gui
