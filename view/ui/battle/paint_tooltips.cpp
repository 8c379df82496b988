#include <algorithm>

#include "view/ui/battle/paint.hpp"
#include "view/ui/battle/tooltips.hpp"
#include "view/ui/theme.hpp"

namespace cardtree::gui {
namespace {

constexpr float kTipWidth = 250;
constexpr float kTipPadding = 11;
constexpr float kTipTitle = 25;
constexpr float kTipGap = 5;
constexpr Rect kTipArea{8, kTopBarHeight + 8, kStage.w - 16, kStage.h - kTopBarHeight - 16};

struct TipBox {
  const Tip* tip = nullptr;
  Paragraph lines{};
  /// From the top left of the first column.
  Rect rect{};
};

/// Downwards, then in further columns.
std::vector<TipBox> stack_tips(Fonts& fonts, const std::vector<Tip>& tips) {
  std::vector<TipBox> boxes;
  Vec2 next;
  for (const Tip& tip : tips) {
    Paragraph lines = wrap_within(fonts, styled(tip.text),
                                  {.size = 14.5F, .width = kTipWidth - 2 * kTipPadding}, 560);
    const float height = lines.height + (tip.title.empty() ? 0 : kTipTitle) + 2 * kTipPadding - 4;
    if (next.y + height > kTipArea.h) {
      next = {next.x + kTipWidth + kTipGap, 0};
    }
    boxes.push_back({&tip, std::move(lines), {next.x, next.y, kTipWidth, height}});
    next.y += height + kTipGap;
  }
  return boxes;
}

/// What the tooltip must not cover.
Rect tip_anchor(const Easel& easel, const Region& region) {
  const auto& cards = easel.layout.cards;
  if (region.spot.kind == Spot::Kind::card && cards.back().card == region.spot.card) {
    return Rect::around(cards.back().pose.position, kCardSize * cards.back().pose.scale).grown(4);
  }
  return region.rect.grown(region.spot.kind == Spot::Kind::option ? 6 : 0);
}

/// Below the top bar, above the bottom corners, and beside anything else.
Vec2 tip_corner(const Region& region, const Rect& anchor, Vec2 size) {
  Vec2 corner{anchor.centre().x - size.x / 2, anchor.bottom() + 10};
  if (region.row == kHandRow && region.spot.kind != Spot::Kind::card) {
    corner.y = anchor.y - 10 - size.y;
  } else if (region.row != kBarRow) {
    // An enemy's goes towards the middle of the stage, where it is least in the way.
    const bool of_enemy =
        region.spot.unit.side == Side::enemy && anchor.x - 10 - size.x > kTipArea.x;
    const bool goes_right = !of_enemy && anchor.right() + 10 + size.x <= kTipArea.right();
    // A card's stays in the hand, so that the units' health can be read beside it.
    corner = {goes_right ? anchor.right() + 10 : anchor.x - 10 - size.x,
              region.spot.kind == Spot::Kind::card ? kHandTop : anchor.y};
  }
  return {std::max(kTipArea.x, std::min(corner.x, kTipArea.right() - size.x)),
          std::max(kTipArea.y, std::min(corner.y, kTipArea.bottom() - size.y))};
}

void paint_tip(Painter& painter, const TipBox& box) {
  const Tip& tip = *box.tip;
  painter.box(box.rect.moved({0, 3}), {.fill = kBlack.faded(0.5F), .radius = 10, .blur = 12});
  painter.box(box.rect, {.fill = theme::kPanel,
                         .to = theme::kInk,
                         .radius = 9,
                         .border = 1.2F,
                         .line = theme::kEdge});
  Vec2 pen{box.rect.x + kTipPadding, box.rect.y + kTipPadding - 2};
  if (!tip.title.empty()) {
    const float indent = tip.icon != nullptr ? 28 : 0;
    if (tip.icon != nullptr) {
      painter.icon(*tip.icon, {pen.x - 1, pen.y - 1, 24, 24});
    }
    painter.label(
        tip.title, pen + Vec2{indent, 11},
        {.size = 16, .color = theme::kGold, .width = kTipWidth - 2 * kTipPadding - indent});
    pen.y += kTipTitle;
  }
  draw_paragraph(painter.canvas(), box.lines, pen);
}

}  // namespace

void paint_tooltips(const Easel& easel) {
  const Region* region = easel.layout.region_of(easel.hud.focus);
  if (region == nullptr || easel.hud.held) {
    return;
  }
  const std::vector<Tip> tips = tips_for(easel.moment, easel.hud, easel.captions);
  const std::vector<TipBox> boxes = stack_tips(easel.painter.fonts(), tips);
  Vec2 size;
  for (const TipBox& box : boxes) {
    size = {std::max(size.x, box.rect.right()), std::max(size.y, box.rect.bottom())};
  }
  const Canvas::Layer layer{easel.canvas(),
                            {tip_corner(*region, tip_anchor(easel, *region), size)}};
  for (const TipBox& box : boxes) {
    paint_tip(easel.painter, box);
  }
}

}  // namespace cardtree::gui
