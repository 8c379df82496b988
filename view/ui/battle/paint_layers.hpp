#pragma once

#include <functional>
#include "view/ui/hud/paint.hpp"

namespace cardtree::gui {

// The parts of a battle's picture that are not widgets, from the back.

/// The background, then the tiles, actors and part effects, to which `actors` is applied.
/// `on_ground`, if set, paints what lies between the tiles and the actors.
void paint_stage(Painter& painter, const view::DrawList& stage, const Transform& actors = {},
                 const std::function<void()>& on_ground = {});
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
