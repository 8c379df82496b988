#pragma once

#include "view/ui/hud/layout.hpp"

namespace cardtree::gui {

/// All that one frame of the battle screen is painted from.
struct PaintContext {
  Painter& painter;
  const Scene& scene;
  const HudState& hud;
  const BattleLayout& layout;
  HudCache& cache;
  const view::Theme& theme = scene.theme();

  [[nodiscard]] Canvas& canvas() const { return painter.canvas(); }
  [[nodiscard]] const Snapshot& shown() const { return scene.shown(); }
  [[nodiscard]] const Looks& looks() const { return scene.animator.looks(); }
};

// Pieces that several widgets paint.

/// A ring round the region, if its widget has the focus.
void paint_focus_ring(const PaintContext& context, const Region& region);
/// An icon, or if there is none a disc with the name's first letter.
void paint_emblem(Painter& painter, const view::SpriteFrame* icon, std::string_view name,
                  const Rect& rect);
/// A glow behind a relic or status while its rule plays. Returns its strength, from 0 to 1.
float paint_highlight(const PaintContext& context, const Region& region);
/// A few lines on a plate, centred in the area and from its top down.
void paint_message(Painter& painter, const std::string& text, const Rect& area, Rgba tint);
/// Four corners round a unit.
void paint_reticle(Painter& painter, const Rect& rect, Rgba color, float width);
/// Large letters, centred in the area, on a plate that is as wide as they are.
void paint_heading(Painter& painter, std::string_view text, const Rect& area,
                   const view::Label& label, const view::Plate& plate, Rgba tint);
/// The theme's `heading`, in the middle of the stage at this height.
void paint_heading(Painter& painter, std::string_view text, float y);
/// A coin, and an amount of gold to its right. `at` is the middle of its left end.
void paint_gold(Painter& painter, Vec2 at, int amount, Rgba color);
/// The target's place among those that the held card has so far, if it is one of them.
void paint_pick_number(const PaintContext& context, const Target& target, Vec2 centre);
/// A number or a tick on a disc.
void paint_badge(Painter& painter, Vec2 centre, std::string_view text, Rgba color);

}  // namespace cardtree::gui
