#include "view/canvas/text_layout.hpp"

#include <algorithm>

#include "core/base/utf8.hpp"

namespace cardtree::gui {
namespace {

/// In ems.
constexpr float kLineHeight = 1.28F;
constexpr float kBaselineBelowMiddle = 0.35F;
constexpr float kOutlineWidth = 0.1F;
constexpr float kOutlinedWeight = 0.022F;
/// How far text may shrink to fit.
constexpr float kSmallestShare = 0.62F;
constexpr char32_t kEllipsis = U'…';

/// The serif face is thin, and light letters on a dark ground lose their hairlines.
float weight_of(Typeface typeface, float size) {
  return size * (typeface == Typeface::title ? 0.018F : 0.006F);
}

float share_before(Align align) { return static_cast<float>(align) / 2; }

/// Collects letters, and ends a line whenever the next one would not fit.
class LineBreaker {
 public:
  explicit LineBreaker(const TextStyle& style) : style_(style) {}

  void add(char32_t character, const Glyph& glyph, const TextRun& run) {
    const float size = style_.size * run.scale;
    const float advance = glyph.advance * size;
    if (character == U' ') {
      word_start_ = letters().size();
      pen_ += word_start_ == line_start_ ? 0 : advance;
      return;
    }
    while (style_.width > 0 && pen_ + advance > style_.width && letters().size() > line_start_) {
      break_before(word_start_ > line_start_ ? word_start_ : letters().size());
    }
    letters().push_back({&glyph, {pen_, 0}, size, run.color});
    pen_ += advance;
  }

  void end_line() { break_before(letters().size()); }

  Paragraph finish() && {
    if (letters().size() > line_start_) {
      end_line();
    }
    return std::move(paragraph_);
  }

 private:
  std::vector<Paragraph::Letter>& letters() { return paragraph_.letters; }

  void break_before(std::size_t end) {
    const std::span line = std::span{letters()}.subspan(line_start_, end - line_start_);
    const float width =
        line.empty() ? 0 : line.back().pen.x + line.back().glyph->advance * line.back().size;
    const Vec2 shift{std::max(0.F, style_.width - width) * share_before(style_.align),
                     paragraph_.height + style_.size * (kLineHeight / 2 + kBaselineBelowMiddle)};
    for (Paragraph::Letter& letter : line) {
      letter.pen = letter.pen + shift;
    }
    paragraph_.width = std::max(paragraph_.width, width);
    paragraph_.height += style_.size * kLineHeight;

    const float taken = end < letters().size() ? letters()[end].pen.x : pen_;
    for (Paragraph::Letter& letter : std::span{letters()}.subspan(end)) {
      letter.pen.x -= taken;
    }
    pen_ -= taken;
    line_start_ = word_start_ = end;
  }

  TextStyle style_;
  Paragraph paragraph_;
  std::size_t line_start_ = 0;
  std::size_t word_start_ = 0;
  float pen_ = 0;
};

}  // namespace

float label_width(Fonts& fonts, std::string_view text, const TextStyle& style) {
  float ems = 0;
  while (!text.empty()) {
    ems += fonts.glyph(style.typeface, take_character(text)).advance;
  }
  return ems * style.size;
}

void draw_label(Canvas& canvas, Fonts& fonts, std::string_view text, Vec2 at,
                const TextStyle& style) {
  const float natural = label_width(fonts, text, style);
  const float width = style.width > 0 ? std::min(natural, style.width) : natural;
  const bool cut = width < natural * kSmallestShare;
  const float size =
      width < natural ? style.size * std::max(kSmallestShare, width / natural) : style.size;
  const Vec2 start{at.x - width * share_before(style.align), at.y + size * kBaselineBelowMiddle};

  const auto draw = [&](Rgba color, float weight) {
    Vec2 pen = start;
    for (std::string_view rest = text; !rest.empty();) {
      const Glyph& glyph = fonts.glyph(style.typeface, take_character(rest));
      if (cut && pen.x + (glyph.advance + 1) * size > start.x + width) {
        canvas.glyph(fonts.glyph(style.typeface, kEllipsis), pen, size, color, weight);
        return;
      }
      canvas.glyph(glyph, pen, size, color, weight);
      pen.x += glyph.advance * size;
    }
  };
  if (style.outline.a > 0) {
    draw(style.outline, size * kOutlineWidth);
  }
  // An outline makes letters look thinner, so they are drawn bolder.
  draw(style.color, style.outline.a > 0 ? size * kOutlinedWeight : weight_of(style.typeface, size));
}

Paragraph wrap(Fonts& fonts, std::span<const TextRun> runs, const TextStyle& style) {
  LineBreaker breaker{style};
  for (const TextRun& run : runs) {
    for (std::string_view rest = run.text; !rest.empty();) {
      const char32_t character = take_character(rest);
      if (character == U'\n') {
        breaker.end_line();
      } else {
        const char32_t shown = std::max(character, U' ');
        breaker.add(shown, fonts.glyph(style.typeface, shown), run);
      }
    }
  }
  return std::move(breaker).finish();
}

Paragraph wrap_within(Fonts& fonts, std::span<const TextRun> runs, TextStyle style, float height) {
  const float smallest = style.size * kSmallestShare;
  Paragraph paragraph = wrap(fonts, runs, style);
  while (paragraph.height > height && style.size > smallest) {
    style.size -= 0.5F;
    paragraph = wrap(fonts, runs, style);
  }
  if (paragraph.height > height) {
    const float line = style.size * kLineHeight;
    paragraph.height = std::floor(height / line) * line;
    paragraph.whole = false;
    std::erase_if(paragraph.letters,
                  [&](const Paragraph::Letter& letter) { return letter.pen.y > paragraph.height; });
    if (!paragraph.letters.empty()) {
      paragraph.letters.back().glyph = &fonts.glyph(style.typeface, kEllipsis);
    }
  }
  return paragraph;
}

void draw_paragraph(Canvas& canvas, const Paragraph& paragraph, Vec2 corner) {
  for (const Paragraph::Letter& letter : paragraph.letters) {
    canvas.glyph(*letter.glyph, corner + letter.pen, letter.size, letter.color,
                 weight_of(Typeface::body, letter.size));
  }
}

}  // namespace cardtree::gui
