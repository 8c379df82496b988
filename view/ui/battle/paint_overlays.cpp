#include <algorithm>

#include "view/ui/battle/paint.hpp"
#include "view/ui/theme.hpp"

namespace cardtree::gui {
namespace {

constexpr float kMiddle = kStage.centre().x;

/// Large letters between two rules, on a soft dark band.
void paint_heading(Painter& painter, std::string_view text, float y, float size, Rgba color) {
  const TextStyle style{.size = size,
                        .color = color,
                        .align = Align::centre,
                        .typeface = Typeface::title,
                        .outline = theme::kInk,
                        .width = 900};
  const float half = std::min(style.width, label_width(painter.fonts(), text, style)) / 2;
  painter.box(Rect::around({kMiddle, y}, {2 * half + 260, size * 1.5F}),
              {.fill = theme::kInk.faded(0.72F), .radius = size, .blur = size * 1.1F});
  painter.label(text, {kMiddle, y}, style);
  for (const float side : {-1.F, 1.F}) {
    const Vec2 inner{kMiddle + side * (half + 26), y};
    painter.canvas().line(inner, inner + Vec2{side * 84, 0}, 1.5F, color.faded(0.7F));
    const Canvas::Layer turned{painter.canvas(), {inner, kPi / 4}};
    painter.box(Rect::around({}, {8, 8}), {.fill = color});
  }
}

void paint_banners(const Easel& easel) {
  const Millis now = easel.moment.animator.now();
  for (const Captions::Banner& banner : easel.captions.banners()) {
    if (banner.start < now && now < banner.end) {
      const auto edge = static_cast<float>(std::min(now - banner.start, banner.end - now));
      const Canvas::Layer layer{easel.canvas(), {}, std::min(1.F, edge / 160)};
      paint_heading(easel.painter, banner.text, 100, 32,
                    banner.side == Side::hero ? theme::kGold : theme::kBad);
    }
  }
}

void paint_option(const Easel& easel, const Region& region) {
  const HudState& hud = easel.hud;
  const Picker& picker = *hud.picker;
  const int index = region.spot.index;
  const auto picked = std::ranges::find(picker.picked, index);
  const bool is_picked = picked != picker.picked.end();
  const bool focused = hud.focus == region.spot;
  if (picker.units.empty()) {
    const float scale = region.rect.w / kCardSize.x * (focused ? 1.06F : 1);
    const Canvas::Layer layer{easel.canvas(), {region.rect.centre(), 0, scale}};
    const Rgba glow = theme::kCream.faded(focused ? 0.8F : 0);
    paint_card(easel.painter, picker.faces[index], {.glow = is_picked ? theme::kGold : glow});
  } else {
    paint_reticle(easel.canvas(), region.rect, focused || is_picked ? theme::kGold : theme::kCream,
                  focused ? 5 : 2);
  }
  if (is_picked) {
    paint_badge(easel.painter, {region.rect.right() - 6, region.rect.y + 2},
                std::to_string(picked - picker.picked.begin() + 1), theme::kGold);
  }
  if (hud.hint && std::ranges::count(hud.hint->picks, index) > 0) {
    paint_badge(easel.painter, {region.rect.centre().x, region.rect.bottom() + 4},
                easel.captions.ui("button", "hint"), theme::kReady);
  }
}

void paint_picker_heading(const Easel& easel, const Picker& picker) {
  Painter& painter = easel.painter;
  if (picker.peeking) {
    return;
  }
  // Units are picked where they stand, so then only the hand is covered.
  Rect shade = easel.canvas().bounds().grown(2);
  float top = picker.size() > 7 ? 72 : 140;
  if (!picker.covers_stage()) {
    shade = {shade.x, kHandTop - 4, shade.w, shade.h};
    top = 566;
  }
  painter.box(shade, {.fill = theme::kInk.faded(picker.covers_stage() ? 0.8F : 0.94F)});
  paint_heading(painter, picker.title, top, 30, theme::kGold);
  std::string detail = picker.subtitle;
  const auto append = [&](const std::string& more) {
    detail += (detail.empty() ? "" : "  ·  ") + more;
  };
  const Writer& writer = easel.captions.writer();
  if (picker.max > 0 && !picker.instant()) {
    append(writer.ui("ui.picker.picked", {{"n", std::to_string(picker.picked.size())},
                                          {"max", std::to_string(picker.max)}}));
  }
  if (picker.pages() > 1) {
    append(writer.ui("ui.picker.page", {{"n", std::to_string(picker.page + 1)},
                                        {"of", std::to_string(picker.pages())}}));
  }
  painter.label(detail, {kMiddle, top + 38},
                {.size = 16, .color = theme::kMuted, .align = Align::centre, .width = 1000});
}

void paint_result(const Easel& easel) {
  const bool won = easel.shown().outcome == Outcome::win;
  paint_heading(easel.painter, easel.captions.ui("result", won ? "win" : "loss"), 150, 64,
                won ? theme::kGold : theme::kBad);
  easel.painter.label(
      easel.captions.writer().ui(won ? "ui.result.won_in" : "ui.result.lost_in",
                                 {{"n", std::to_string(easel.shown().turn)}}),
      {kMiddle, 214},
      {.size = 19, .color = theme::kCream, .align = Align::centre, .outline = theme::kInk});
  if (won && !easel.hud.triumph.empty()) {
    paint_heading(easel.painter, easel.hud.triumph, 538, 24, theme::kGold);
  }
}

void paint_picker_or_result(const Easel& easel) {
  const Canvas::Layer layer{easel.canvas(), {}, easel.hud.overlay_opacity};
  if (easel.hud.picker) {
    paint_picker_heading(easel, *easel.hud.picker);
  } else if (shows_result(easel.moment)) {
    paint_result(easel);
  }
  for (const Region& region : std::span{easel.layout.regions}.subspan(easel.layout.first_overlay)) {
    if (region.spot.kind == Spot::Kind::button) {
      paint_button(easel, region);
    } else {
      paint_option(easel, region);
    }
  }
}

void paint_messages(const Easel& easel) {
  const HudState& hud = easel.hud;
  if (!hud.notice.empty()) {
    const Canvas::Layer layer{easel.canvas(), {}, hud.notice_opacity};
    paint_message(easel.painter, hud.notice, hud.picker ? 8 : 60, theme::kGold);
  } else if (hud.paused) {
    paint_message(easel.painter, easel.captions.ui("prompt", "paused"), 60, theme::kGold);
  } else if (hud.held && !hud.held->dragged) {
    const char* how = hud.pointer ? "click" : "enter";
    paint_message(easel.painter,
                  easel.captions.ui("prompt", hud.held->targets.empty() ? how : "target"), 60,
                  theme::kEdge);
  }
}

}  // namespace

void paint_overlays(const Easel& easel) {
  paint_banners(easel);
  paint_picker_or_result(easel);
  paint_messages(easel);
}

}  // namespace cardtree::gui
