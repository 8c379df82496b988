#include "view/ui/hud/paint.hpp"

#include <algorithm>
#include <array>

#include "core/base/utf8.hpp"
#include "view/ui/theme.hpp"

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
  painter.canvas().disc(
      rect.centre(), std::min(rect.w, rect.h) * 0.46F,
      {.fill = theme::kEdge, .to = theme::kPanel, .border = 1.5F, .line = theme::kGold});
  painter.label(name.substr(0, name.size() - rest.size()), rect.centre(),
                {.size = rect.h * 0.5F, .color = theme::kCream, .align = Align::centre});
}

float paint_highlight(const PaintContext& context, const Region& region) {
  const Widget& widget = region.widget;
  float strength = 0;
  for (const view::Highlight& highlight : context.scene.stage.highlights) {
    if (widget.kind == Widget::Kind::item
            ? highlight.card == widget.card
            : highlight.subject == widget.subject && highlight.owner == widget.unit &&
                  (widget.kind != Widget::Kind::status ||
                   highlight.card.value_or(widget.card) == widget.card)) {
      strength = std::max(strength, highlight.strength);
    }
  }
  if (strength > 0) {
    context.canvas().disc(region.rect.centre(), region.rect.w * 0.7F,
                          {.fill = theme::kGold.faded(strength), .blur = 22});
  }
  return strength;
}

void paint_message(Painter& painter, const std::string& text, float y, Rgba line) {
  constexpr float kWidth = 720;
  const float middle = kStage.centre().x;
  const std::array runs{TextRun{text, theme::kCream}};
  const Paragraph lines =
      wrap_within(painter.fonts(), runs, {.size = 16, .align = Align::centre, .width = kWidth}, 84);
  const Rect plate{middle - lines.width / 2 - 18, y, lines.width + 36, lines.height + 14};
  painter.box(plate, {.fill = theme::kInk.faded(0.9F), .radius = 17, .border = 1.2F, .line = line});
  draw_paragraph(painter.canvas(), lines, {middle - kWidth / 2, y + 7});
}

void paint_reticle(Canvas& canvas, const Rect& rect, Rgba color, float width) {
  const float arm = std::min({20.F, rect.w / 4, rect.h / 4});
  for (const bool shadow : {true, false}) {
    for (const Vec2 side : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
      const Vec2 corner = rect.centre() + Vec2{side.x * rect.w / 2, side.y * rect.h / 2};
      for (const Vec2 along : {Vec2{side.x * arm, 0}, Vec2{0, side.y * arm}}) {
        canvas.line(corner, corner - along, shadow ? width + 3 : width,
                    shadow ? theme::kInk.faded(0.6F) : color);
      }
    }
  }
}

void paint_heading(Painter& painter, std::string_view text, float y, float size, Rgba color) {
  const float middle = kStage.centre().x;
  const TextStyle style{.size = size,
                        .color = color,
                        .align = Align::centre,
                        .typeface = Typeface::title,
                        .outline = theme::kInk,
                        .width = 900};
  const float half = std::min(style.width, label_width(painter.fonts(), text, style)) / 2;
  painter.box(Rect::around({middle, y}, {2 * half + 260, size * 1.5F}),
              {.fill = theme::kInk.faded(0.72F), .radius = size, .blur = size * 1.1F});
  painter.label(text, {middle, y}, style);
  for (const float side : {-1.F, 1.F}) {
    const Vec2 inner{middle + side * (half + 26), y};
    painter.canvas().line(inner, inner + Vec2{side * 84, 0}, 1.5F, color.faded(0.7F));
    const Canvas::Layer turned{painter.canvas(), {inner, kPi / 4}};
    painter.box(Rect::around({}, {8, 8}), {.fill = color});
  }
}

void paint_gold(Painter& painter, Vec2 at, int amount, Rgba color) {
  const Vec2 coin = at + Vec2{9, 0};
  painter.canvas().disc(
      coin, 9, {.fill = theme::kGold, .to = theme::kBronze, .border = 1, .line = theme::kInk});
  painter.canvas().disc(coin, 5.5F, {.border = 1.2F, .line = theme::kBronze});
  painter.label(std::to_string(amount), at + Vec2{23, 0},
                {.size = 17, .color = color, .outline = theme::kInk, .width = 46});
}

void paint_badge(Painter& painter, Vec2 centre, std::string_view text, Rgba color) {
  const TextStyle style{.size = 15, .color = theme::kInk, .align = Align::centre};
  const float width = std::max(24.F, label_width(painter.fonts(), text, style) + 14);
  painter.box(Rect::around(centre, {width, 24}),
              {.fill = color, .radius = 12, .border = 2, .line = theme::kInk});
  painter.label(text, centre, style);
}

void paint_focus_ring(const PaintContext& context, const Region& region) {
  if (context.hud.focus == region.widget) {
    context.painter.box(region.rect.grown(3), {.radius = 12, .border = 2, .line = theme::kCream});
  }
}

}  // namespace cardtree::gui
