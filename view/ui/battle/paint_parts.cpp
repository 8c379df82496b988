#include <algorithm>
#include <array>

#include "core/base/utf8.hpp"
#include "view/ui/battle/paint.hpp"
#include "view/ui/settings.hpp"
#include "view/ui/theme.hpp"

namespace cardtree::gui {
namespace {

struct ButtonLook {
  std::string label{};
  bool enabled = true;
  /// Gold: what the player most likely wants.
  bool primary = false;
  /// A switch that is on.
  bool lit = false;
};

ButtonLook end_turn_look(const Easel& easel) {
  const Snapshot::Unit* hero = easel.shown().unit(easel.moment.hero_id());
  const bool queued = std::ranges::count(easel.hud.queued, Command::Kind::end, &Command::kind) > 0;
  if (!easel.hud.in_control) {
    return {easel.captions.ui("button", "watching"), false};
  }
  if (hero == nullptr || hero->ended || queued || easel.moment.after.choice() != nullptr ||
      easel.shown().turn != easel.moment.after.turn()) {
    return {easel.captions.ui("button", "waiting"), false};
  }
  const bool spent = std::ranges::none_of(
      hero->zone("hand"), [&](CardId card) { return easel.captions.playable(easel.moment, card); });
  const bool hinted = easel.hud.hint && easel.hud.hint->kind == Command::Kind::end;
  return {easel.captions.ui("button", "end_turn"), true, true,
          hinted || (spent && !easel.moment.animator.busy())};
}

ButtonLook look_of_button(const Easel& easel, Button button) {
  const HudState& hud = easel.hud;
  const std::string& label = easel.captions.ui("button", to_string(button));
  switch (button) {
    case Button::end_turn:
      return end_turn_look(easel);
    case Button::undo:
      return {.label = label, .enabled = hud.can_undo};
    case Button::autoplay:
      return {.label = label, .lit = hud.autoplay};
    case Button::log:
      return {.label = label, .lit = hud.log_open};
    case Button::speed:
      return {.label = speed_label(hud.speed)};
    case Button::earlier_page:
    case Button::later_page:
      return {.label = button == Button::earlier_page ? "◀" : "▶"};
    case Button::confirm:
      return {.label = label, .enabled = hud.picker->complete(), .primary = true};
    case Button::peek:
      return {.label = hud.picker->peeking ? easel.captions.ui("button", "unpeek") : label,
              .primary = hud.picker->peeking};
    default:
      return {.label = label,
              .primary = button == Button::resume_save ||
                         (!hud.result_buttons.empty() && hud.result_buttons.front() == button)};
  }
}

}  // namespace

void paint_button(const Easel& easel, const Region& region) {
  const ButtonLook look = look_of_button(easel, region.spot.button);
  const bool focused = easel.hud.focus == region.spot;
  const bool gold = look.primary && look.enabled;
  const bool large = region.rect.h > 40;
  const Rect& rect = region.rect;
  const float radius = large ? 12 : 8;
  Painter& painter = easel.painter;

  if (large) {
    painter.box(rect.moved({0, 4}), {.fill = kBlack.faded(0.5F), .radius = radius, .blur = 12});
  }
  if (look.lit) {
    painter.box(
        rect.grown(large ? 5 : 1),
        {.fill = theme::kReady.faded(0.8F), .radius = radius + 4, .blur = large ? 14.F : 7.F});
  }
  const float light = focused && look.enabled ? 0.16F : 0;
  painter.box(rect, {.fill = mix(gold ? theme::kGold : theme::kRaised, kWhite, light),
                     .to = mix(gold ? Rgba::hex(0xCE8F35) : theme::kPanel, kWhite, light),
                     .radius = radius,
                     .border = large ? 2.F : 1.F,
                     .line = gold ? Rgba::hex(0xFFE9B0) : theme::kEdge});
  if (focused) {
    painter.box(rect.grown(3), {.radius = radius + 3, .border = 2, .line = theme::kCream});
  }
  const Rgba ink = gold ? Rgba::hex(0x2E1B08) : theme::kCream;
  painter.label(look.lit && !large ? "• " + look.label : look.label, rect.centre(),
                {.size = large ? 20.F : 14.F,
                 .color = look.enabled ? ink : theme::kMuted.faded(0.6F),
                 .align = Align::centre,
                 .width = rect.w - 10});
}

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

float paint_highlight(const Easel& easel, const Region& region) {
  const Spot& spot = region.spot;
  float strength = 0;
  for (const view::Highlight& highlight : easel.moment.stage.highlights) {
    if (spot.kind == Spot::Kind::item
            ? highlight.card == spot.card
            : highlight.subject == spot.subject && highlight.owner == spot.unit) {
      strength = std::max(strength, highlight.strength);
    }
  }
  if (strength > 0) {
    easel.canvas().disc(region.rect.centre(), region.rect.w * 0.7F,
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

void paint_badge(Painter& painter, Vec2 centre, std::string_view text, Rgba color) {
  const TextStyle style{.size = 15, .color = theme::kInk, .align = Align::centre};
  const float width = std::max(24.F, label_width(painter.fonts(), text, style) + 14);
  painter.box(Rect::around(centre, {width, 24}),
              {.fill = color, .radius = 12, .border = 2, .line = theme::kInk});
  painter.label(text, centre, style);
}

}  // namespace cardtree::gui
