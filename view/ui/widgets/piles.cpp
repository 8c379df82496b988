#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "view/looks/art.hpp"
#include "view/ui/theme.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

constexpr Vec2 kPileSize{56, 62};
constexpr std::size_t kMostNamesInPile = 8;

void paint_pile(const PaintContext& context, const Region& region) {
  const Definition& zone = *region.widget.subject;
  const Rect& rect = region.rect;
  const view::SpriteFrame* icon = view::icon_named(context.looks(), zone.id);
  const std::string& name = context.cache.name(zone);
  paint_emblem(context.painter, icon != nullptr ? icon : view::icon_named(context.looks(), "pile"),
               name, Rect::around(rect.centre() - Vec2{0, 7}, {48, 48}));
  const std::size_t count = context.shown().unit(context.scene.hero_id())->zone(zone.id).size();
  paint_badge(context.painter, {rect.right() - 7, rect.y + 35}, std::to_string(count),
              theme::kCream);
  context.painter.label(name, {rect.centre().x, rect.bottom() - 5},
                        {.size = 11.5F,
                         .color = theme::kCream,
                         .align = Align::centre,
                         .outline = theme::kInk,
                         .width = rect.w + 6});
  paint_focus_ring(context, region);
}

}  // namespace

/// The draw pile and a pack's own zones at the left; the piles of spent cards at the right.
/// All but the two main piles appear only once they hold a card.
void place_piles(BattleLayout& layout, const LayoutContext& context) {
  const Snapshot::Unit* hero = context.hero();
  if (hero == nullptr || !context.shows_hand()) {
    return;
  }

  const auto own = static_cast<float>(context.cache.piles().size()) - 3;
  const float step = std::min(62.F, 124 / std::max(1.F, own));
  float next_own = 18 + 62;
  for (const Definition* zone : context.cache.piles()) {
    const bool is_main = zone->id == "draw_pile" || zone->id == "discard_pile";
    if ((hero->zone(zone->id).empty() && !is_main) || zone->full_id == "std:deck") {
      continue;
    }
    float x = 18;
    if (zone->id == "discard_pile") {
      x = kStage.w - 18 - kPileSize.x;
    } else if (zone->id == "exhaust_pile") {
      x = kStage.w - 86 - kPileSize.x;
    } else if (zone->id != "draw_pile") {
      x = std::exchange(next_own, next_own + step);
    }
    layout.regions.push_back({{.kind = Widget::Kind::pile, .subject = zone},
                              {x, 648, kPileSize.x, kPileSize.y},
                              kHandRow});
  }
}

void paint_piles(const PaintContext& context) {
  for (const Region& region : context.layout.regions_of(Widget::Kind::pile)) {
    paint_pile(context, region);
  }
}

void pile_tooltip(TooltipBuilder& tips, const Widget& widget) {
  const Definition& zone = *widget.subject;
  const std::vector<CardId>& cards = tips.shown().unit(tips.scene.hero_id())->zone(zone.id);
  std::string text = tips.writer().ui("ui.tip.pile", {{"n", std::to_string(cards.size())}});
  if (zone.pack->id != "std" && cards.size() <= kMostNamesInPile) {
    for (const CardId card : cards) {
      text += "\n· " + tips.writer().name(*tips.shown().card(card));
    }
  }
  tips.add({tips.cache.name(zone), plain_text(text)});
}

HudEvent browse_pile(const Widget& widget, HudState& /*hud*/, std::optional<Vec2> /*pressed_at*/) {
  return hud_event::Browse{widget.subject};
}

std::string pile_name(const Widget& widget, const Snapshot& /*shown*/) {
  return "pile " + widget.subject->id;
}

}  // namespace cardtree::gui
