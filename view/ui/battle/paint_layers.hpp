#pragma once

#include "view/ui/hud/paint.hpp"

namespace cardtree::gui {

// The parts of a battle's picture that are not widgets, from the back.

/// The background, then the actors and part effects, to which `actors` is applied.
void paint_stage(Painter& painter, const view::DrawList& stage, const Transform& actors = {});
/// The top bar with the turn and the battle's name or the run's figures, and the shade behind the
/// hand.
void paint_hud_backing(const PaintContext& context);
void paint_floating_texts(const PaintContext& context);
/// The part effects that lie over the HUD.
void paint_top_layer(Painter& painter, const view::DrawList& stage);
/// Banners, a picker or the result with its widgets, and notices.
void paint_overlays(const PaintContext& context);
void paint_tooltips(const PaintContext& context);

}  // namespace cardtree::gui
