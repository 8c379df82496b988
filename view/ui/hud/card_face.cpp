#include "view/ui/hud/card_face.hpp"

#include "view/ui/theme.hpp"

namespace cardtree::gui {
namespace {

constexpr Rect kCardBody = Rect::around({}, kCardSize);
constexpr Rect kCardPicture{-72, -78, 144, 90};
constexpr Rect kCardText{-67, 25, 134, 76};
constexpr Vec2 kCostGem{-66, -97};
constexpr float kCardCorner = 11;
/// A text of fewer bytes than this is set in a larger size.
constexpr std::size_t kShortText = 44;

void paint_card_picture(Painter& painter, const CardFace& face, bool dull) {
  const PictureStyle style{.tint = dull ? Rgba::hex(0xB8B4C4) : kWhite, .grey = dull ? 0.7F : 0};
  if (face.picture != nullptr && !face.emblem) {
    painter.cover(*face.picture, kCardPicture.grown(-1), style);
  } else {
    painter.box(kCardPicture,
                {.fill = mix(face.tint, theme::kInk, 0.55F), .to = theme::kInk, .radius = 5});
    painter.canvas().disc(kCardPicture.centre(), 26, {.fill = face.tint.faded(0.7F), .blur = 34});
    if (face.picture != nullptr) {
      painter.icon(*face.picture, kCardPicture.grown(-9), style);
    } else {
      const Canvas::Layer turned{painter.canvas(), {kCardPicture.centre(), kPi / 4}};
      painter.box(Rect::around({}, {34, 34}), {.radius = 4, .border = 2, .line = theme::kCream});
      painter.box(Rect::around({}, {16, 16}), {.fill = theme::kCream, .radius = 2});
    }
  }
  painter.box(kCardPicture.grown(0.5F), {.radius = 5, .border = 2, .line = theme::kInk});
}

void paint_card_type(Painter& painter, const CardFace& face, Rgba trim) {
  if (face.type.empty()) {
    return;
  }
  const TextStyle style{
      .size = 10.5F, .color = theme::kCream, .align = Align::centre, .width = 116};
  const float width = std::min(style.width, label_width(painter.fonts(), face.type, style));
  const Vec2 centre{0, kCardPicture.bottom() + 1};
  painter.box(Rect::around(centre, {width + 18, 17}),
              {.fill = mix(face.tint, theme::kInk, 0.45F), .radius = 9, .border = 1, .line = trim});
  painter.label(face.type, centre, style);
}

/// Energy is a round gem and any other resource a diamond.
void paint_card_cost(Painter& painter, const CardFace& face, bool dull) {
  const Rgba own = face.resource != nullptr ? theme::kArcane : Rgba::hex(0xF0A030);
  const Rgba gem = dull ? Rgba::hex(0x6A6680) : own;
  {
    const Canvas::Layer turned{painter.canvas(),
                               {kCostGem, face.resource != nullptr ? kPi / 4 : 0}};
    const Rect shape = Rect::around({}, face.resource != nullptr ? Vec2{30, 30} : Vec2{35, 35});
    const float radius = face.resource != nullptr ? 5 : 20;
    painter.box(shape.grown(2), {.fill = theme::kInk, .radius = radius + 2});
    painter.box(shape, {.fill = mix(gem, kWhite, 0.25F),
                        .to = mix(gem, theme::kInk, 0.45F),
                        .radius = radius,
                        .border = 1.5F,
                        .line = mix(gem, kWhite, 0.65F)});
  }
  if (dull) {
    painter.canvas().line(kCostGem + Vec2{-11, 11}, kCostGem + Vec2{11, -11}, 3, theme::kBlood);
  }
  const Rgba changed = face.cost_change > 0 ? theme::kBad : theme::kGood;
  const TextStyle style{.size = 22,
                        .color = face.cost_change == 0 ? kWhite : changed,
                        .align = Align::centre,
                        .outline = theme::kInk,
                        .width = 28};
  painter.label(face.cost, kCostGem, style);
  if (face.cost_change != 0) {
    painter.label(face.cost_change > 0 ? "▲" : "▼", kCostGem + Vec2{0, 21},
                  {.size = 13, .color = changed, .align = Align::centre, .outline = theme::kInk});
  }
}

}  // namespace

Paragraph card_lines(Fonts& fonts, const Text& text) {
  const float size = to_string(text).size() < kShortText ? 16.5F : 14.5F;
  return wrap_within(fonts, styled(text),
                     {.size = size, .align = Align::centre, .width = kCardText.w}, kCardText.h);
}

void paint_card(Painter& painter, const CardFace& face, const CardLight& light) {
  const Rgba tint = light.dull ? mix(face.tint, Rgba::hex(0x45425A), 0.6F) : face.tint;
  const Rgba trim = mix(tint, theme::kCream, 0.55F);
  painter.box(kCardBody.moved({0, 4}), {.fill = kBlack.faded(0.55F), .radius = 16, .blur = 16});
  if (light.glow.a > 0) {
    painter.box(kCardBody.grown(4), {.fill = light.glow, .radius = 16, .blur = 11});
  }
  painter.box(kCardBody.grown(1.5F), {.fill = theme::kInk, .radius = kCardCorner + 1.5F});
  painter.box(kCardBody, {.fill = tint,
                          .to = mix(tint, theme::kInk, 0.55F),
                          .radius = kCardCorner,
                          .border = 1.5F,
                          .line = trim});
  painter.box({-72, 12, 144, 91},
              {.fill = Rgba::hex(0x17142A), .to = Rgba::hex(0x231E3C), .radius = 7});
  paint_card_picture(painter, face, light.dull);
  paint_card_type(painter, face, trim);

  const bool has_cost = !face.cost.empty();
  painter.label(face.name, {has_cost ? -44.F : 0.F, -93},
                {.size = 15.5F,
                 .color = kWhite,
                 .align = has_cost ? Align::left : Align::centre,
                 .outline = mix(tint, theme::kInk, 0.75F),
                 .width = has_cost ? 115.F : 140.F});
  if (has_cost) {
    paint_card_cost(painter, face, light.dull);
  }

  if (!face.lines || face.lines->fonts_version != painter.fonts().version()) {
    face.lines = card_lines(painter.fonts(), face.text);
  }
  draw_paragraph(painter.canvas(), *face.lines,
                 {kCardText.x, kCardText.y + (kCardText.h - face.lines->height) * 0.4F});
}

void paint_card_wash(Painter& painter, Rgba color) {
  if (color.a > 0) {
    painter.box(kCardBody, {.fill = color, .radius = kCardCorner});
  }
}

void paint_card_back(Painter& painter) {
  painter.box(kCardBody, {.fill = theme::kEdge,
                          .to = theme::kRaised,
                          .radius = 18,
                          .border = 8,
                          .line = theme::kGold});
  const Canvas::Layer turned{painter.canvas(), {.angle = kPi / 4}};
  painter.box(Rect::around({}, {56, 56}), {.fill = theme::kGold, .radius = 6});
}

std::vector<TextRun> styled(const Text& text) {
  std::vector<TextRun> runs;
  for (const Span& span : text) {
    if (span.kind == Span::Kind::raised || span.kind == Span::Kind::lowered) {
      const bool raised = span.kind == Span::Kind::raised;
      const Rgba color = raised ? theme::kGood : theme::kBad;
      runs.push_back({span.text, color});
      runs.push_back({raised ? "▲" : "▼", color, 0.62F});
    } else if (span.kind == Span::Kind::keyword) {
      runs.push_back({span.text, theme::kGold});
    } else {
      runs.push_back({span.text, span.kind == Span::Kind::number ? kWhite : theme::kCream});
    }
  }
  return runs;
}

}  // namespace cardtree::gui
