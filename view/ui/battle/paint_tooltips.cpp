#include <algorithm>

#include "view/ui/battle/paint_layers.hpp"
#include "view/ui/widgets/widget_table.hpp"

namespace cardtree::gui {
namespace {

constexpr float kTipWidth = 250;
constexpr float kTipPadding = 11;
constexpr float kTipTitle = 25;
constexpr float kTipGap = 5;
/// Where there is room, a finger gets larger tooltips, since its screen is most often a phone's.
constexpr float kTouchTipScale = 1.5F;

struct TipBox {
  const Tip* tip = nullptr;
  Paragraph lines{};
  /// From the top left of the first column.
  Rect rect{};
};

/// Downwards, then in further columns.
std::vector<TipBox> stack_tips(Painter& painter, const std::vector<Tip>& tips) {
  const view::Theme& theme = painter.theme();
  const TextStyle style =
      text_style(theme.labels.tooltip, Align::left, kTipWidth - 2 * kTipPadding);
  std::vector<TipBox> boxes;
  Vec2 next;
  for (const Tip& tip : tips) {
    Paragraph lines =
        wrap_within(painter.fonts(), styled(tip.text, theme.colors, style.color), style, 560);
    const float body = tip.card != nullptr ? kCardSize.y + 12 : lines.height;
    const float height = body + (tip.title.empty() ? 0 : kTipTitle) + 2 * kTipPadding - 4;
    if (next.y + height > theme.places.tooltips.h) {
      next = {next.x + kTipWidth + kTipGap, 0};
    }
    boxes.push_back({&tip, std::move(lines), {next.x, next.y, kTipWidth, height}});
    next.y += height + kTipGap;
  }
  return boxes;
}

void paint_tip(Painter& painter, const TipBox& box) {
  const Tip& tip = *box.tip;
  painter.plate(painter.theme().plates.tooltip, box.rect);
  Vec2 pen{box.rect.x + kTipPadding, box.rect.y + kTipPadding - 2};
  if (!tip.title.empty()) {
    const float indent = tip.icon != nullptr ? 28 : 0;
    if (tip.icon != nullptr) {
      painter.icon(*tip.icon, {pen.x - 1, pen.y - 1, 24, 24});
    }
    painter.label(tip.title, pen + Vec2{indent, 11},
                  text_style(painter.theme().labels.tooltip_title, Align::start,
                             kTipWidth - 2 * kTipPadding - indent));
    pen.y += kTipTitle;
  }
  draw_paragraph(painter.canvas(), box.lines, pen);
  if (tip.card != nullptr) {
    const Canvas::Layer layer{painter.canvas(),
                              {{box.rect.centre().x, pen.y + 8 + kCardSize.y / 2}}};
    paint_card(painter, *tip.card);
  }
}

}  // namespace

void paint_tooltips(const PaintContext& context) {
  const Region* region = context.layout.region_of(context.hud.focus);
  if (region == nullptr || (context.hud.held && !context.hud.reads_held())) {
    return;
  }
  const std::vector<Tip> tips = tips_for(context.scene, context.hud, context.cache);
  const std::vector<TipBox> boxes = stack_tips(context.painter, tips);
  Vec2 size;
  for (const TipBox& box : boxes) {
    size = {std::max(size.x, box.rect.right()), std::max(size.y, box.rect.bottom())};
  }
  const Rect& room = context.theme.places.tooltips;
  const float fitting =
      std::min(room.w / 2 / std::max(1.F, size.x), room.h / std::max(1.F, size.y));
  const float scale = context.hud.by_touch ? std::clamp(fitting, 1.F, kTouchTipScale) : 1;
  const Rect place = place_tooltip(context.layout, *region, size * scale);
  const Canvas::Layer layer{context.canvas(), {{place.x, place.y}, 0, scale}};
  for (const TipBox& box : boxes) {
    paint_tip(context.painter, box);
  }
}

}  // namespace cardtree::gui
