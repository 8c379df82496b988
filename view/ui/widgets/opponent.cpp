#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "view/ui/hud/sides.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

constexpr float kOpponentHandHeight = 62;
constexpr float kCountHeight = 28;
constexpr int kCountsInRow = 3;
/// Of a larger zone, only so many cards are drawn or named.
constexpr std::size_t kMostCardsShown = 10;

/// A zone of a pack's own, such as one for traps, shows its cards and not only their count.
bool shows_cards(const Definition& zone, const view::Theme& theme) {
  return zone.section == Section::zones && (zone.id == theme.roles.hand || zone.pack->id != "std");
}

/// Side by side and centred, as tall as the rectangle: faces where they are known, and else backs.
void paint_small_cards(const PaintContext& context, const std::vector<CardId>& cards,
                       const Rect& rect, float curve) {
  const auto count = static_cast<float>(std::min(cards.size(), kMostCardsShown));
  const float scale = rect.h / kCardSize.y;
  const float width = kCardSize.x * scale;
  const float step = std::min(width * 0.7F, (rect.w - width) / std::max(1.F, count - 1));
  float place = (1 - count) / 2;
  for (const CardId card : std::span{cards}.first(static_cast<std::size_t>(count))) {
    const float out = place++ * step / (rect.w / 2);
    const Canvas::Layer layer{context.canvas(),
                              {rect.centre() + Vec2{out * rect.w / 2, -6 * curve * out * out},
                               -0.2F * curve * out, scale}};
    paint_card(context.painter, context.cache.printed(context.scene, *context.shown().card(card)));
  }
}

void paint_count(const PaintContext& context, const Region& region) {
  const Definition& subject = *region.widget.subject;
  const UnitId owner = region.widget.unit;
  const Rect& rect = region.rect;
  const view::SpriteFrame* icon = nullptr;
  Rgba color = context.theme.colors.edge;
  auto amount = static_cast<int>(context.shown().unit(owner)->zone(subject.id).size());
  if (subject.section == Section::zones) {
    icon = std::ranges::find(context.cache.piles(), &subject, &HudCache::Pile::zone)->style.icon;
  } else {
    const view::ResourceStyle& style =
        std::ranges::find(context.cache.resources(), &subject, &HudCache::Resource::variable)
            ->style;
    icon = style.icon;
    color = style.color;
    amount = resource_amount(context.shown(), owner, subject);
  }
  context.painter.plate(context.theme.plates.resource, rect, color);
  paint_emblem(context.painter, icon, context.cache.name(subject),
               {rect.x + 3, rect.y + 1, rect.h - 2, rect.h - 2});
  context.painter.label_in(std::to_string(amount),
                           {rect.x + rect.h, rect.y, rect.w - rect.h - 6, rect.h},
                           text_style(context.theme.labels.resource, Align::centre, 0, color));
}

void paint_opponents_zone(const PaintContext& context, const Region& region) {
  const Definition& zone = *region.widget.subject;
  const Rect& rect = region.rect;
  const std::vector<CardId>& cards = context.shown().unit(region.widget.unit)->zone(zone.id);
  if (zone.id == context.theme.roles.hand) {
    paint_small_cards(context, cards, rect.grown(-3), 1);
    paint_badge(context.painter, {rect.centre().x, rect.bottom() - 12},
                std::to_string(cards.size()), context.theme.colors.text);
    return;
  }
  context.painter.plate(context.theme.plates.resource, rect, context.theme.colors.special);
  context.painter.label_in(context.cache.name(zone) + " " + std::to_string(cards.size()),
                           {rect.x + 11, rect.y, rect.w / 2 - 8, rect.h},
                           text_style(context.theme.labels.resource_name));
  paint_small_cards(context, cards, {rect.centre().x, rect.y - 2, rect.w / 2 - 8, rect.h + 4}, 0);
}

}  // namespace

/// From the top: the hand, the counts of resources and piles, and then the pack's own zones.
void place_opponent(BattleLayout& layout, const LayoutContext& context) {
  const std::optional<UnitId> seat = opponent_of(context.scene);
  const view::Place& area = context.theme.places.opponent;
  if (!seat || !area.shown() || !context.shows_hand()) {
    return;
  }
  const auto add = [&](const Definition* subject, const Rect& rect) {
    layout.regions.push_back(
        {{.kind = Widget::Kind::opponent, .unit = *seat, .subject = subject}, rect, kBarRow});
  };
  if (const Definition* hand = context.scene.after.encounter().content().find(
          Section::zones, context.theme.roles.hand)) {
    add(hand, {area.x, area.y, area.w, kOpponentHandHeight});
  }
  std::vector<const Definition*> counts;
  std::vector<const Definition*> rows;
  for (const HudCache::Resource& resource : context.cache.resources()) {
    if (resource.variable->body["on"].text() != "battle") {
      counts.push_back(resource.variable);
    }
  }
  for (const auto& [zone, style] : context.cache.piles()) {
    if (style.always || !context.scene.shown().unit(*seat)->zone(zone->id).empty()) {
      (shows_cards(*zone, context.theme) ? rows : counts).push_back(zone);
    }
  }
  const float width = area.w / kCountsInRow;
  float y = area.y + kOpponentHandHeight + 4 - kCountHeight;
  for (int index = 0; const Definition* subject : counts) {
    const int column = index++ % kCountsInRow;
    y += column == 0 ? kCountHeight : 0;
    add(subject,
        {area.x + width * static_cast<float>(column) + 1.5F, y, width - 3, kCountHeight - 3});
  }
  for (const Definition* zone : rows) {
    y += kCountHeight + 4;
    add(zone, {area.x + 1.5F, y, area.w - 3, kCountHeight});
  }
}

void paint_opponent(const PaintContext& context) {
  for (const Region& region : context.layout.regions_of(Widget::Kind::opponent)) {
    if (shows_cards(*region.widget.subject, context.theme)) {
      paint_opponents_zone(context, region);
    } else {
      paint_count(context, region);
    }
    paint_focus_ring(context, region);
  }
}

void paint_opponents_card(const PaintContext& context) {
  const std::optional<view::PlayedCard>& played = context.scene.stage.played;
  const Snapshot::Card* card = played ? context.shown().card(played->card) : nullptr;
  if (card == nullptr || played->side == context.scene.hero_id().side) {
    return;
  }
  const Rect& area = context.theme.places.opponent_card;
  const Canvas::Layer layer{
      context.canvas(),
      {area.centre(), 0, area.h / kCardSize.y * mix(0.8F, 1, played->presence)},
      played->presence};
  paint_card(context.painter, context.cache.printed(context.scene, *card),
             {.glow = context.theme.colors.other_side});
}

void opponent_tooltip(TooltipBuilder& tips, const Widget& widget) {
  const Definition& subject = *widget.subject;
  if (subject.section == Section::variables) {
    add_resource_tip(tips, widget.unit, subject);
    return;
  }
  const std::vector<CardId>& cards = tips.shown().unit(widget.unit)->zone(subject.id);
  std::string text = tips.writer().ui("ui.tip.pile", {{"n", std::to_string(cards.size())}});
  if (shows_cards(subject, tips.scene.theme()) && cards.size() <= kMostCardsShown) {
    for (const CardId card : cards) {
      const Snapshot::Card& copy = *tips.shown().card(card);
      text += copy.is_hidden() ? "" : "\n· " + tips.writer().name(copy);
    }
  }
  tips.add({tips.cache.name(subject) + "  ·  " + tips.writer().name(tips.shown(), widget.unit),
            plain_text(text)});
}

HudEvent browse_opponent(const Widget& widget, HudState& /*hud*/,
                         std::optional<Vec2> /*pressed_at*/) {
  return widget.subject->section == Section::zones
             ? HudEvent{hud_event::Browse{widget.subject, widget.unit}}
             : HudEvent{};
}

std::string opponent_name(const Widget& widget, const Snapshot& /*shown*/) {
  return "opponent " + widget.subject->id;
}

}  // namespace cardtree::gui
