#include "view/ui/battle_picture.hpp"

#include "view/ui/battle/paint.hpp"

namespace cardtree::gui {

void BattlePicture::paint(Painter& painter, const Moment& moment, const HudState& hud) {
  paint(painter, moment, hud, lay_out(moment, hud));
}

BattleLayout BattlePicture::lay_out(const Moment& moment, const HudState& hud) {
  captions_.follow(moment);
  return gui::lay_out(moment, hud, captions_);
}

void BattlePicture::paint(Painter& painter, const Moment& moment, const HudState& hud,
                          const BattleLayout& layout) {
  painter.use(moment.animator.looks());
  const Easel easel{painter, moment, hud, layout, captions_};
  paint_stage(painter, moment.stage);
  if (!hud.picker || !hud.picker->covers_stage()) {
    paint_units(easel);
    paint_hud(easel);
    paint_floating_texts(easel);
    paint_cards(easel);
  }
  paint_overlays(easel);
  paint_tooltips(easel);
}

}  // namespace cardtree::gui
