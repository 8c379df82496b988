#include "view/ui/hud/card_face.hpp"

#include <algorithm>
#include <array>

namespace cardtree::gui {
namespace {

constexpr Rect kCardBody = Rect::around({}, kCardSize);
/// A text of fewer bytes than this is set in a larger size.
constexpr std::size_t kShortText = 44;
constexpr float kAboveFlavor = 3;

TextStyle part_style(const view::CardPart& part, float width, Rgba tint) {
  constexpr std::array kAligns{Align::left, Align::centre, Align::right};
  return text_style(part.label, kAligns.at(static_cast<std::size_t>(part.align)), width, tint);
}

void paint_card_picture(Painter& painter, const CardFace& face, bool dull) {
  const view::CardFrame& frame = *face.frame;
  const Rect& rect = *frame.picture.at;
  PictureStyle style;
  if (dull) {
    style = {.tint = frame.colors.dull_picture, .grey = 0.7F};
  }
  if (face.picture != nullptr && !face.emblem) {
    painter.cover(*face.picture, rect.grown(-1), style);
  } else {
    painter.plate(frame.emblem, rect, frame.tint);
    if (face.portrait) {
      view::Sprite sprite = *face.portrait;
      sprite.position = {rect.centre().x, rect.bottom() - rect.h * 0.08F};
      sprite.scale = sprite.scale * (rect.h * 0.86F);
      sprite.opacity = dull ? 0.55F : 1;
      painter.sprite(sprite);
    } else if (face.picture != nullptr) {
      painter.icon(*face.picture, rect.grown(-std::min(rect.w, rect.h) / 10), style);
    } else {
      painter.plate(frame.no_picture, rect, frame.tint);
    }
  }
  painter.plate(frame.picture.plate, rect, frame.tint);
}

/// The type's plate is only as wide as its words.
void paint_card_type(Painter& painter, const CardFace& face) {
  const view::CardPart& part = face.frame->type;
  const TextStyle style = part_style(part, part.at->w, face.frame->tint);
  Rect words = *part.at;
  words.w = std::min(style.width, label_width(painter.fonts(), face.type, style));
  words.x += (part.at->w - words.w) * static_cast<float>(part.align) / 2;
  painter.plate(part.plate, words, face.frame->tint);
  painter.label_in(face.type, *part.at, style);
}

void paint_card_name(Painter& painter, const CardFace& face, Rgba tint) {
  const view::CardPart& part = face.frame->name;
  const bool is_centred = face.cost.empty() && part.at_without_cost;
  const Rect& rect = is_centred ? *part.at_without_cost : *part.at;
  TextStyle style = part_style(part, rect.w, tint);
  style.align = is_centred ? Align::centre : style.align;
  painter.plate(part.plate, rect, tint);
  painter.label_in(face.name, rect, style);
}

void paint_card_cost(Painter& painter, const CardFace& face, bool dull) {
  const view::Palette& colors = face.frame->colors;
  const view::CardPart& part = face.frame->cost;
  const Vec2 centre = part.at->centre();
  const Rgba tint = dull ? colors.dull : face.cost_color;
  painter.plate(face.other_cost ? face.frame->other_cost : part.plate, *part.at, tint);
  if (dull) {
    const Vec2 arm = Vec2{-part.at->w, part.at->h} * (11.F / 35);
    painter.canvas().line(centre + arm, centre - arm, 3, colors.health);
  }
  TextStyle style = part_style(part, part.at->w * 0.8F, tint);
  if (face.cost_change != 0) {
    style.color = face.cost_change > 0 ? colors.bad : colors.good;
  }
  painter.label_in(face.cost, *part.at, style);
  if (face.cost_change != 0) {
    painter.label(
        face.cost_change > 0 ? "▲" : "▼", centre + Vec2{0, part.at->h * 0.6F},
        {.size = 13, .color = style.color, .align = Align::centre, .outline = colors.outline});
  }
}

/// Whether the last line holds only a letter and a full stop, as often happens in Japanese.
bool ends_in_stub(const Paragraph& lines) {
  const std::vector<Paragraph::Letter>& letters = lines.letters;
  const auto is_on_last_line = [&](const Paragraph::Letter& letter) {
    return letter.pen.y > letters.back().pen.y - letters.back().size / 2;
  };
  return lines.whole && lines.lines > 1 && !letters.empty() &&
         std::ranges::count_if(letters, is_on_last_line) <= 2;
}

/// None if the frame has no room for it.
std::optional<Paragraph> flavor_lines(Fonts& fonts, const CardFace& face) {
  const view::CardFrame& frame = *face.frame;
  const std::optional<Rect>& rect = frame.flavor.at ? frame.flavor.at : frame.text.at;
  if (face.flavor.empty() || !frame.flavor.shown || !rect) {
    return std::nullopt;
  }
  const TextStyle style = part_style(frame.flavor, rect->w, frame.tint);
  const std::array runs{TextRun{face.flavor, style.color}};
  if (frame.flavor.at) {
    return wrap_within(fonts, runs, style, rect->h);
  }
  Paragraph lines = wrap(fonts, runs, style);
  const bool fits = face.lines->height + kAboveFlavor + lines.height <= rect->h;
  return fits ? std::optional{std::move(lines)} : std::nullopt;
}

void paint_card_words(Painter& painter, const CardFace& face) {
  const view::CardFrame& frame = *face.frame;
  if (!face.lines || face.lines->fonts_version != painter.fonts().version()) {
    face.lines = card_lines(painter.fonts(), face.text, frame);
    face.flavor_lines = flavor_lines(painter.fonts(), face);
  }
  const auto paint_in = [&](const view::CardPart& part, const Paragraph& lines, float below) {
    const float top = part.at->y + (part.at->h - lines.height - below) * 0.4F;
    painter.plate(part.plate, *part.at, frame.tint);
    draw_paragraph(painter.canvas(), lines, {part.at->x, top});
    return top + lines.height;
  };
  const bool follows = face.flavor_lines && !frame.flavor.at;
  if (frame.text.shown) {
    const float end =
        paint_in(frame.text, *face.lines, follows ? kAboveFlavor + face.flavor_lines->height : 0);
    if (follows) {
      draw_paragraph(painter.canvas(), *face.flavor_lines, {frame.text.at->x, end + kAboveFlavor});
    }
  }
  if (face.flavor_lines && !follows) {
    paint_in(frame.flavor, *face.flavor_lines, 0);
  }
}

/// Round the edge of the picture: further costs and the user at its top, and badges at its foot.
void paint_card_marks(Painter& painter, const CardFace& face) {
  const Rect area = face.frame->picture.at.value_or(kCardBody.grown(-12));
  Vec2 at{area.x - 4, area.y + kBadgeHeight / 2 + 3};
  for (const Badge& cost : face.further_costs) {
    paint_stat(painter, cost, at, Align::left);
    at.y += kBadgeHeight;
  }
  at = {area.x - 4, area.bottom() - 18};
  for (const Badge& badge : face.badges) {
    at.x += paint_stat(painter, badge, at, Align::left);
  }
  if (face.hp) {
    paint_stat(painter, *face.hp, {area.right() + 4, at.y}, Align::right);
  }
  if (!face.user.empty()) {
    const view::Theme& theme = painter.theme();
    const TextStyle style = text_style(theme.labels.name_tag, Align::centre, area.w * 0.55F);
    const float width = std::min(style.width, label_width(painter.fonts(), face.user, style)) + 14;
    const Rect tag{area.right() - width - 3, area.y + 3, width, 20};
    painter.plate(theme.plates.name_tag, tag);
    painter.label(face.user, tag.centre(), style);
  }
}

}  // namespace

Paragraph card_lines(Fonts& fonts, const Text& text, const view::CardFrame& frame) {
  if (!frame.text.shown) {
    return {.whole = text.empty()};
  }
  TextStyle style = part_style(frame.text, frame.text.at->w, frame.tint);
  if (to_string(text).size() < kShortText) {
    style.size = frame.text.short_size;
  }
  const std::vector<TextRun> runs = styled(text, frame.colors, style.color);
  Paragraph lines = wrap_within(fonts, runs, style, frame.text.at->h);
  if (ends_in_stub(lines)) {
    style.size = lines.letters.back().size * 0.84F;
    if (Paragraph tighter = wrap(fonts, runs, style); tighter.lines < lines.lines) {
      return tighter;
    }
  }
  return lines;
}

void paint_card(Painter& painter, const CardFace& face, const CardLight& light) {
  const view::CardFrame& frame = *face.frame;
  if (face.face_down) {
    painter.plate(frame.glow, kCardBody, light.glow);
    paint_card_back(painter);
    return;
  }
  const Rgba tint = light.dull ? mix(frame.tint, frame.colors.dull_frame, 0.6F) : frame.tint;
  painter.plate(frame.shadow, kCardBody, tint);
  if (light.glow.a > 0) {
    painter.plate(frame.glow, kCardBody, light.glow);
  }
  painter.plate(frame.body, kCardBody, tint);
  if (frame.text_box.shown) {
    painter.plate(frame.text_box.plate, *frame.text_box.at, tint);
  }
  if (frame.picture.shown) {
    paint_card_picture(painter, face, light.dull);
  }
  painter.plate(frame.frame, kCardBody, tint);
  if (frame.type.shown && !face.type.empty()) {
    paint_card_type(painter, face);
  }
  if (frame.name.shown) {
    paint_card_name(painter, face, tint);
  }
  if (frame.cost.shown && !face.cost.empty()) {
    paint_card_cost(painter, face, light.dull);
  }
  paint_card_words(painter, face);
  paint_card_marks(painter, face);
}

void paint_card_wash(Painter& painter, Rgba color) {
  if (color.a > 0) {
    painter.plate(painter.theme().frames.front().wash, kCardBody, color);
  }
}

void paint_card_back(Painter& painter) {
  const view::CardFrame& frame = painter.theme().frames.front();
  painter.plate(frame.back, kCardBody, frame.tint);
}

std::vector<TextRun> styled(const Text& text, const view::Palette& colors, Rgba plain) {
  std::vector<TextRun> runs;
  for (const Span& span : text) {
    if (span.kind == Span::Kind::raised || span.kind == Span::Kind::lowered) {
      const bool raised = span.kind == Span::Kind::raised;
      const Rgba color = raised ? colors.good : colors.bad;
      runs.push_back({span.text, color});
      runs.push_back({raised ? "▲" : "▼", color, 0.62F});
    } else if (span.kind == Span::Kind::keyword) {
      runs.push_back({span.text, colors.accent});
    } else {
      runs.push_back({span.text, span.kind == Span::Kind::number ? colors.bright : plain});
    }
  }
  return runs;
}

}  // namespace cardtree::gui
