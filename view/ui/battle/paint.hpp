#pragma once

#include "view/ui/battle/layout.hpp"

namespace cardtree::gui {

/// All that one frame of the battle screen is painted from.
struct Easel {
  Painter& painter;
  const Moment& moment;
  const HudState& hud;
  const BattleLayout& layout;
  Captions& captions;

  [[nodiscard]] Canvas& canvas() const { return painter.canvas(); }
  [[nodiscard]] const Snapshot& shown() const { return moment.shown(); }
  [[nodiscard]] const Looks& looks() const { return moment.animator.looks(); }
};

// The layers of the picture, from the back.

/// The background, then the actors and effects, which are posed by `actors`.
void paint_stage(Painter& painter, const view::DrawList& stage, const Pose& actors = {});
/// Health, block, statuses, intents and the marks of aiming.
void paint_units(const Easel& easel);
void paint_floating_texts(const Easel& easel);
/// The top bar, resources, piles and End Turn.
void paint_hud(const Easel& easel);
/// The hand, cards on their way, and the arrow.
void paint_cards(const Easel& easel);
/// Banners, a picker or the result, and notices.
void paint_overlays(const Easel& easel);
void paint_tooltips(const Easel& easel);

// Parts that several layers use.

void paint_button(const Easel& easel, const Region& region);
/// An icon, or if there is none a disc with the name's first letter.
void paint_emblem(Painter& painter, const view::SpriteFrame* icon, std::string_view name,
                  const Rect& rect);
/// A glow behind a relic or status while its rule plays. Returns its strength, from 0 to 1.
float paint_highlight(const Easel& easel, const Region& region);
/// A few lines on a plate, centred, from `y` down.
void paint_message(Painter& painter, const std::string& text, float y, Rgba line);
/// Four corners round a unit.
void paint_reticle(Canvas& canvas, const Rect& rect, Rgba color, float width);
/// A number or a tick on a disc.
void paint_badge(Painter& painter, Vec2 centre, std::string_view text, Rgba color);

}  // namespace cardtree::gui
