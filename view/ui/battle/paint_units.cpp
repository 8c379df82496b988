#include <fmt/core.h>

#include <algorithm>

#include "view/looks/art.hpp"
#include "view/ui/battle/paint.hpp"
#include "view/ui/battle/tooltips.hpp"
#include "view/ui/battle/unit_layout.hpp"
#include "view/ui/theme.hpp"

namespace cardtree::gui {
namespace {

constexpr TextStyle kUnitNumber{
    .size = 15, .color = kWhite, .align = Align::centre, .outline = theme::kInk};

/// The HP up to which the bar is pale: what it had, draining to what it has.
float lingering_hp(const Easel& easel, UnitId id, int hp) {
  constexpr Millis kDrainMs = 600;
  const Animator& animator = easel.moment.animator;
  auto most = static_cast<float>(hp);
  for (const Captions::Wound& wound : easel.captions.wounds()) {
    const Millis age = animator.now() - wound.at;
    if (wound.unit == id && age >= 0 && age < std::min(kDrainMs, animator.end() - wound.at)) {
      const float drained = static_cast<float>(age) /
                            static_cast<float>(std::min(kDrainMs, animator.end() - wound.at));
      most = std::max(
          most, mix(static_cast<float>(wound.from), static_cast<float>(hp), drained * drained));
    }
  }
  return most;
}

void paint_health(const Easel& easel, const UnitFrame& frame, UnitId id) {
  const Snapshot::Unit& unit = *easel.shown().unit(id);
  const Canvas::Layer layer{easel.canvas(), {frame.health.centre(), 0, frame.scale}};
  const Rect bar = Rect::around({}, frame.health.size() * (1 / frame.scale));
  Painter& painter = easel.painter;
  const bool blocking = unit.block > 0;
  const Rgba color = blocking ? theme::kSteel : theme::kBlood;
  painter.box(bar.grown(2), {.fill = theme::kInk.faded(0.92F),
                             .radius = 10,
                             .border = 1.2F,
                             .line = blocking ? Rgba::hex(0xCFE8FF) : theme::kEdge});
  const auto filled = [&](float hp) {
    const float share = hp / static_cast<float>(std::max(1, unit.max_hp));
    return Rect{bar.x, bar.y, std::clamp(bar.w * share, 5.F, bar.w), bar.h};
  };
  const auto hp = static_cast<float>(unit.hp);
  if (const float earlier = lingering_hp(easel, id, unit.hp); earlier > hp) {
    painter.box(filled(earlier), {.fill = theme::kCream, .radius = 8});
  }
  if (unit.hp > 0) {
    painter.box(
        filled(hp),
        {.fill = mix(color, kWhite, 0.18F), .to = mix(color, theme::kInk, 0.35F), .radius = 8});
  }
  TextStyle number = kUnitNumber;
  number.size = 14;
  number.width = bar.w - (blocking ? 22.F : 4.F);
  painter.label(fmt::format("{}/{}", unit.hp, unit.max_hp),
                bar.centre() + Vec2{blocking && bar.w < 90 ? 7.F : 0.F, 0}, number);
  if (blocking) {
    const Rect shield = Rect::around({bar.x - 2, bar.centre().y - 1}, {34, 34});
    paint_emblem(painter, view::icon_named(easel.looks(), "shield"), "", shield);
    number.size = 16;
    number.width = 26;
    painter.label(std::to_string(unit.block), shield.centre(), number);
  }
}

void paint_status(const Easel& easel, const Region& region) {
  const Definition& status = *region.spot.subject;
  const auto& statuses = easel.shown().unit(region.spot.unit)->statuses;
  const int stacks = std::ranges::find(statuses, &status, &Snapshot::Status::definition)->stacks;
  const Rect rect = region.rect.grown(4 * paint_highlight(easel, region));
  easel.canvas().disc(rect.centre(), rect.w / 2, {.fill = theme::kInk.faded(0.55F)});
  paint_emblem(easel.painter, view::icon_of(easel.looks(), status), easel.captions.name(status),
               rect);
  if (never_stacks(status)) {
    return;
  }
  easel.painter.label(std::to_string(stacks), {rect.right() + 1, rect.bottom() - rect.h / 6},
                      {.size = std::min(13.F, rect.h * 0.6F),
                       .color = stacks < 0 ? theme::kBad : kWhite,
                       .align = Align::right,
                       .outline = theme::kInk,
                       .width = rect.w});
}

/// An icon for each kind of thing that it will do, with an attack's numbers after the first.
void paint_intent(const Easel& easel, const UnitFrame& frame, float room, const Intent& intent) {
  constexpr float kIcon = 36;
  Painter& painter = easel.painter;
  std::string amount = to_string(intent.amount);
  if (const std::size_t times = amount.find('x'); times != std::string::npos) {
    amount.replace(times, 1, "×");
  }
  const TextStyle style{.size = 23, .color = kWhite, .outline = theme::kInk};
  const float number = amount.empty() ? 0 : label_width(painter.fonts(), amount, style) + 5;
  const float width = kIcon * static_cast<float>(intent.kinds.size()) + number;
  const float scale = std::min(frame.scale, (room - 6) / (width + 14));
  const Canvas::Layer layer{easel.canvas(), {frame.intent, 0, scale}};

  painter.box(Rect::around({}, {width + 14, 40}), {.fill = theme::kInk.faded(0.62F),
                                                   .radius = 20,
                                                   .border = 1,
                                                   .line = theme::kCream.faded(0.18F)});
  float x = -width / 2;
  for (const Intent::Kind kind : intent.kinds) {
    paint_emblem(painter, intent_icon(easel.looks(), kind), to_string(kind),
                 {x, -kIcon / 2, kIcon, kIcon});
    x += kIcon;
    if (kind == intent.kinds.front()) {
      painter.label(amount, {x + 1, 0}, style);
      x += number;
    }
  }
}

/// Centred on the origin.
void paint_name_tag(const Easel& easel, float room, const std::string& text, bool active) {
  const TextStyle style{.size = 13,
                        .color = active ? theme::kInk : theme::kCream,
                        .align = Align::centre,
                        .width = room - 22};
  const float width = std::min(style.width, label_width(easel.painter.fonts(), text, style));
  easel.painter.box(Rect::around({}, {width + 18, 22}),
                    {.fill = active ? theme::kGold : theme::kInk.faded(0.7F), .radius = 11});
  easel.painter.label(text, {}, style);
}

/// In a party: whose hand is shown, who has ended the turn, and at whom each enemy aims.
void paint_party_tag(const Easel& easel, const view::Placement& placement,
                     const Snapshot::Unit& unit) {
  const Writer& writer = easel.captions.writer();
  const UnitId id = placement.unit;
  const UnitFrame frame = frame_of(easel.moment.stage, placement);
  if (id.side == Side::hero && id.index < easel.moment.after.encounter().seats()) {
    const bool active = id == easel.moment.hero_id();
    const std::string state = unit.ended ? easel.captions.ui("party", "ended")
                                         : easel.captions.ui("party", "energy") + " " +
                                               std::to_string(unit.variable("energy"));
    const Canvas::Layer layer{easel.canvas(), {frame.intent, 0, frame.scale}};
    paint_name_tag(
        easel, placement.slot.w / frame.scale,
        fmt::format("{}{} · {}", active ? "▼ " : "", writer.name(easel.shown(), id), state),
        active);
  } else if (id.side == Side::enemy && unit.aim >= 0 && !unit.intent.empty() && frame.scale == 1) {
    const std::vector<Intent::Kind>& kinds = easel.captions.intent(easel.moment, id).kinds;
    const UnitId aim{Side::hero, static_cast<std::uint8_t>(unit.aim)};
    if (std::ranges::count(kinds, Intent::Kind::attack) +
            std::ranges::count(kinds, Intent::Kind::debuff) >
        0) {
      const Canvas::Layer layer{easel.canvas(), {frame.intent - Vec2{0, 33}}};
      paint_name_tag(easel, placement.slot.w, "→ " + writer.name(easel.shown(), aim), false);
    }
  }
}

void paint_aim_marks(const Easel& easel, const view::Placement& placement) {
  const HudState& hud = easel.hud;
  const UnitId unit = placement.unit;
  const Rect marked = placement.bounds.grown(4);
  if (hud.aim() == unit) {
    paint_reticle(easel.canvas(), marked.grown(4), theme::kGold, 5);
  } else if (hud.held ? hud.held->can_aim_at(unit) : hud.focus == Spot::of(unit) && !hud.pointer) {
    paint_reticle(easel.canvas(), marked, theme::kCream.faded(0.8F), 2);
  } else if (hud.hint && hud.hint->target == unit) {
    paint_reticle(easel.canvas(), marked, theme::kReady, 3);
  }
}

void paint_unit(const Easel& easel, const view::Placement& placement) {
  const Snapshot::Unit& unit = *easel.shown().unit(placement.unit);
  const Canvas::Layer layer{easel.canvas(), {}, placement.opacity};
  paint_aim_marks(easel, placement);
  const UnitFrame frame = frame_of(easel.moment.stage, placement);
  paint_health(easel, frame, placement.unit);
  if (unit.hp <= 0 || easel.shown().outcome != Outcome::ongoing) {
    return;
  }
  if (!unit.intent.empty()) {
    const Intent& intent = easel.captions.intent(easel.moment, placement.unit);
    if (!intent.kinds.empty()) {
      paint_intent(easel, frame, placement.slot.w, intent);
    }
  }
  if (easel.shown().heroes.size() > 1) {
    paint_party_tag(easel, placement, unit);
  }
}

}  // namespace

void paint_units(const Easel& easel) {
  for (const Region& region : easel.layout.regions) {
    if (region.spot.kind == Spot::Kind::unit) {
      paint_unit(easel, *easel.moment.stage.placement(region.spot.unit));
    } else if (region.spot.kind == Spot::Kind::status) {
      paint_status(easel, region);
    }
  }
}

}  // namespace cardtree::gui
