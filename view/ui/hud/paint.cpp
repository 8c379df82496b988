#include "view/ui/hud/paint.hpp"

#include <algorithm>
#include <array>

#include "core/base/utf8.hpp"

namespace cardtree::gui {

void paint_emblem(Painter& painter, const view::SpriteFrame* icon, std::string_view name,
                  const Rect& rect) {
  if (icon != nullptr) {
    painter.icon(*icon, rect);
    return;
  }
  std::string_view rest = name;
  if (!rest.empty()) {
    take_character(rest);
  }
  const view::Theme& theme = painter.theme();
  const float size = std::min(rect.w, rect.h) * 0.92F;
  painter.plate(theme.plates.no_icon, Rect::around(rect.centre(), {size, size}));
  painter.label(name.substr(0, name.size() - rest.size()), rect.centre(),
                {.size = rect.h * 0.5F, .color = theme.colors.text, .align = Align::centre});
}

float paint_highlight(const PaintContext& context, const Region& region) {
  const Widget& widget = region.widget;
  float strength = 0;
  for (const view::Highlight& highlight : context.scene.stage.highlights) {
    if (widget.kind == Widget::Kind::item || widget.kind == Widget::Kind::ability
            ? highlight.card == widget.card
            : highlight.subject == widget.subject && highlight.owner == widget.unit &&
                  (widget.kind != Widget::Kind::status ||
                   highlight.card.value_or(widget.card) == widget.card)) {
      strength = std::max(strength, highlight.strength);
    }
  }
  if (strength > 0) {
    context.canvas().disc(region.rect.centre(), region.rect.w * 0.7F,
                          {.fill = context.theme.colors.accent.faded(strength), .blur = 22});
  }
  return strength;
}

void paint_message(Painter& painter, const std::string& text, const Rect& area, Rgba tint) {
  const TextStyle style = text_style(painter.theme().labels.message, Align::centre, area.w, tint);
  const std::array runs{TextRun{text, style.color}};
  const Paragraph lines = wrap_within(painter.fonts(), runs, style, area.h);
  painter.plate(
      painter.theme().plates.message,
      {area.centre().x - lines.width / 2 - 18, area.y, lines.width + 36, lines.height + 14}, tint);
  draw_paragraph(painter.canvas(), lines, {area.x, area.y + 7});
}

void paint_reticle(Painter& painter, const Rect& rect, Rgba color, float width) {
  const float arm = std::min({20.F, rect.w / 4, rect.h / 4});
  for (const bool shadow : {true, false}) {
    for (const Vec2 side : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
      const Vec2 corner = rect.centre() + Vec2{side.x * rect.w / 2, side.y * rect.h / 2};
      for (const Vec2 along : {Vec2{side.x * arm, 0}, Vec2{0, side.y * arm}}) {
        painter.canvas().line(corner, corner - along, shadow ? width + 3 : width,
                              shadow ? painter.theme().colors.outline.faded(0.6F) : color);
      }
    }
  }
}

void paint_heading(Painter& painter, std::string_view text, const Rect& area,
                   const view::Label& label, const view::Plate& plate, Rgba tint) {
  const TextStyle style = text_style(label, Align::centre, area.w, tint);
  const float width = std::min(style.width, label_width(painter.fonts(), text, style));
  painter.plate(plate, Rect::around(area.centre(), {width, style.size * 1.5F}), tint);
  painter.label(text, area.centre(), style);
}

void paint_heading(Painter& painter, std::string_view text, float y) {
  const view::Theme& theme = painter.theme();
  paint_heading(painter, text, Rect::around({kStage.centre().x, y}, {900, 0}), theme.labels.heading,
                theme.plates.heading, theme.colors.accent);
}

void paint_gold(Painter& painter, Vec2 at, int amount, Rgba color) {
  painter.plate(painter.theme().plates.coin, Rect::around(at + Vec2{9, 0}, {18, 18}));
  painter.label(std::to_string(amount), at + Vec2{23, 0},
                text_style(painter.theme().labels.money, Align::left, 46, color));
}

void paint_badge(Painter& painter, Vec2 centre, std::string_view text, Rgba color) {
  const TextStyle style = text_style(painter.theme().labels.badge, Align::centre, 0, color);
  const float width = std::max(24.F, label_width(painter.fonts(), text, style) + 14);
  painter.plate(painter.theme().plates.badge, Rect::around(centre, {width, 24}), color);
  painter.label(text, centre, style);
}

void paint_pick_number(const PaintContext& context, const Target& target, Vec2 centre) {
  if (!context.hud.held) {
    return;
  }
  const std::vector<Target>& picked = context.hud.held->picked;
  if (const auto found = std::ranges::find(picked, target); found != picked.end()) {
    paint_badge(context.painter, centre, std::to_string(found - picked.begin() + 1),
                context.theme.colors.accent);
  }
}

void paint_focus_ring(const PaintContext& context, const Region& region) {
  if (context.hud.focus == region.widget) {
    context.painter.plate(context.theme.plates.focus_ring, region.rect);
  }
}

}  // namespace cardtree::gui
