#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "view/looks/art.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

constexpr std::size_t kMostNamesInPile = 8;

void paint_pile(const PaintContext& context, const Region& region) {
  const Definition& zone = *region.widget.subject;
  const Rect& rect = region.rect;
  const auto pile = std::ranges::find(context.cache.piles(), &zone, &HudCache::Pile::zone);
  const std::string& name = context.cache.name(zone);
  context.painter.plate(context.theme.plates.pile, rect);
  const Rect icon{rect.x + 4, rect.y, rect.w - 8, rect.h - 14};
  paint_emblem(context.painter, pile->style.icon, name, icon);
  const std::size_t count = context.shown().unit(context.scene.hero_id())->zone(zone.id).size();
  paint_badge(context.painter, {rect.right() - 7, icon.bottom() - 13}, std::to_string(count),
              context.theme.colors.text);
  context.painter.label(name, {rect.centre().x, rect.bottom() - 5},
                        text_style(context.theme.labels.pile, Align::centre, rect.w + 6));
  paint_focus_ring(context, region);
}

}  // namespace

/// Piles that have no place of their own share three steps of `other_piles`.
void place_piles(BattleLayout& layout, const LayoutContext& context) {
  const Snapshot::Unit* hero = context.hero();
  if (hero == nullptr || !context.shows_hand()) {
    return;
  }

  const auto others = std::ranges::count_if(
      context.cache.piles(), [](const HudCache::Pile& pile) { return !pile.style.at; });
  const float step = std::min(1.F, 2 / std::max(1.F, static_cast<float>(others)));
  float next = 0;
  for (const auto& [zone, style] : context.cache.piles()) {
    if (style.always || !hero->zone(zone->id).empty()) {
      const Rect rect =
          style.at ? *style.at
                   : context.theme.places.other_piles.nth(std::exchange(next, next + step));
      layout.regions.push_back({{.kind = Widget::Kind::pile, .subject = zone}, rect, kHandRow});
    }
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
