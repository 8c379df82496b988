#include "view/looks/art.hpp"
#include "view/ui/battle/paint.hpp"
#include "view/ui/battle/tooltips.hpp"
#include "view/ui/theme.hpp"

namespace cardtree::gui {
namespace {

void paint_hud_backing(const Easel& easel) {
  Painter& painter = easel.painter;
  const Rect all = easel.canvas().bounds().grown(2);
  painter.box({all.x, kHandTop, all.w, all.bottom() - kHandTop},
              {.fill = theme::kInk.faded(0), .to = theme::kInk.faded(0.8F)});
  painter.box({all.x, all.y, all.w, kTopBarHeight - all.y},
              {.fill = theme::kInk.faded(0.92F), .to = theme::kPanel.faded(0.86F)});
  painter.box({all.x, kTopBarHeight, all.w, 1.5F}, {.fill = theme::kBronze});
  painter.box({all.x, kTopBarHeight + 1.5F, all.w, 14},
              {.fill = kBlack.faded(0.3F), .to = kBlack.faded(0)});

  painter.label(easel.captions.turn(), {18, kTopBarHeight / 2},
                {.size = 20, .color = theme::kGold, .typeface = Typeface::title, .width = 80});
  const std::string& caption = easel.hud.caption;
  painter.label(
      easel.captions.title() + (caption.empty() ? "" : "  ·  " + caption), {18, kTopBarHeight + 18},
      {.size = 14, .color = theme::kCream, .outline = theme::kInk.faded(0.7F), .width = 420});
}

void paint_focus_ring(const Easel& easel, const Region& region) {
  if (easel.hud.focus == region.spot) {
    easel.painter.box(region.rect.grown(3), {.radius = 12, .border = 2, .line = theme::kCream});
  }
}

void paint_item(const Easel& easel, const Region& region) {
  const CardId item = region.spot.card;
  const Snapshot::Card& card = *easel.shown().card(item);
  const bool usable = easel.hud.in_control && easel.captions.playable(easel.moment, item);
  const bool hinted = easel.hud.hint && easel.hud.hint->copy == item;
  const bool taken = easel.hud.holds(item) || easel.hud.is_queued(item);
  if (usable || card.zone == "potions") {
    const Rgba line = usable ? theme::kReady.faded(0.7F) : theme::kEdge;
    easel.painter.box(region.rect.grown(1), {.fill = theme::kRaised,
                                             .radius = 10,
                                             .border = taken || hinted ? 3.F : 1.F,
                                             .line = taken ? theme::kGold : line});
  }
  const Rect rect = region.rect.grown(5 * paint_highlight(easel, region) - 1);
  paint_emblem(easel.painter, view::icon_of(easel.looks(), *card.definition),
               easel.captions.name(*card.definition), rect);
  for (const Json::Member& variable : card.definition->body["vars"].members()) {
    if (const auto value = card.variables.find(variable.key); value != card.variables.end()) {
      easel.painter.label(std::to_string(value->second), {rect.right() + 1, rect.bottom() - 5},
                          {.size = 13, .align = Align::right, .outline = theme::kInk});
      break;
    }
  }
  paint_focus_ring(easel, region);
}

void paint_energy(const Easel& easel, const Rect& rect, int amount) {
  Painter& painter = easel.painter;
  const Rgba glow = Rgba::hex(0xF0A030);
  if (amount > 0) {
    easel.canvas().disc(rect.centre(), rect.w * 0.46F, {.fill = glow.faded(0.5F), .blur = 30});
  }
  if (const view::SpriteFrame* gem = view::icon_named(easel.looks(), "energy")) {
    painter.icon(*gem, rect,
                 {.tint = amount > 0 ? kWhite : theme::kMuted, .grey = amount > 0 ? 0 : 0.8F});
  } else {
    easel.canvas().disc(rect.centre(), rect.w * 0.44F,
                        {.fill = amount > 0 ? glow : theme::kEdge,
                         .to = theme::kPanel,
                         .border = 3,
                         .line = theme::kGold});
  }
  painter.label(
      std::to_string(amount), rect.centre(),
      {.size = 40, .align = Align::centre, .outline = theme::kInk, .width = rect.w * 0.7F});
}

void paint_resource(const Easel& easel, const Region& region) {
  const Definition& resource = *region.spot.subject;
  const Rect& rect = region.rect;
  const int amount = resource_amount(easel.shown(), easel.moment.hero_id(), resource);
  if (resource.id == "energy") {
    paint_energy(easel, rect, amount);
  } else {
    easel.painter.box(
        rect,
        {.fill = theme::kPanel.faded(0.9F), .radius = 14, .border = 1.5F, .line = theme::kArcane});
    easel.painter.label(easel.captions.name(resource), {rect.x + 11, rect.centre().y},
                        {.size = 13, .color = theme::kCream, .width = rect.w - 44});
    easel.painter.label(std::to_string(amount), {rect.right() - 10, rect.centre().y},
                        {.size = 18, .color = kWhite, .align = Align::right, .width = 24});
  }
  paint_focus_ring(easel, region);
}

void paint_pile(const Easel& easel, const Region& region) {
  const Definition& zone = *region.spot.subject;
  const Rect& rect = region.rect;
  const view::SpriteFrame* icon = view::icon_named(easel.looks(), zone.id);
  const std::string& name = easel.captions.name(zone);
  paint_emblem(easel.painter, icon != nullptr ? icon : view::icon_named(easel.looks(), "pile"),
               name, Rect::around(rect.centre() - Vec2{0, 7}, {48, 48}));
  const std::size_t count = easel.shown().unit(easel.moment.hero_id())->zone(zone.id).size();
  paint_badge(easel.painter, {rect.right() - 7, rect.y + 35}, std::to_string(count), theme::kCream);
  easel.painter.label(name, {rect.centre().x, rect.bottom() - 5},
                      {.size = 11.5F,
                       .color = theme::kCream,
                       .align = Align::centre,
                       .outline = theme::kInk,
                       .width = rect.w + 6});
  paint_focus_ring(easel, region);
}

}  // namespace

void paint_hud(const Easel& easel) {
  paint_hud_backing(easel);
  for (const Region& region : std::span{easel.layout.regions}.first(easel.layout.first_overlay)) {
    switch (region.spot.kind) {
      case Spot::Kind::item:
        paint_item(easel, region);
        break;
      case Spot::Kind::resource:
        paint_resource(easel, region);
        break;
      case Spot::Kind::pile:
        paint_pile(easel, region);
        break;
      case Spot::Kind::button:
        paint_button(easel, region);
        break;
      default:
        break;
    }
  }
}

}  // namespace cardtree::gui
