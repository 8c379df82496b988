#include "view/canvas/text_layout.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

namespace cardtree::gui {
namespace {

using Cluster = ShapedText::Cluster;

/// In ems.
constexpr float kBaselineBelowMiddle = 0.35F;
constexpr float kOutlineWidth = 0.1F;
constexpr float kOutlinedWeight = 0.022F;
/// How far text may shrink to fit.
constexpr float kSmallestShare = 0.62F;
constexpr std::string_view kEllipsis = "…";

/// The serif face is thin, and light letters on a dark ground lose their hairlines.
float weight_of(Typeface typeface, float size) {
  return size * (typeface == Typeface::title ? 0.018F : 0.006F);
}

float share_before(Align align) {
  return align == Align::start ? 0 : static_cast<float>(align) / 2;
}

/// Calls `visit(text, cluster)` for each cluster of a line, from the left to the right. The
/// ellipsis, if there is one, stands where the reader finishes.
template <typename Visit>
void visit_line(const ShapedText& text, std::span<const Cluster> line, const ShapedText* ellipsis,
                const Visit& visit) {
  const auto visit_ellipsis = [&](bool here) {
    if (here && ellipsis != nullptr && !ellipsis->clusters.empty()) {
      visit(*ellipsis, ellipsis->clusters.front());
    }
  };
  visit_ellipsis(text.right_to_left);
  if (text.needs_reordering) {
    for (const std::int32_t index : visual_order(line)) {
      visit(text, line[static_cast<std::size_t>(index)]);
    }
  } else {
    for (const Cluster& cluster : line) {
      visit(text, cluster);
    }
  }
  visit_ellipsis(!text.right_to_left);
}

/// Breaks the paragraphs of some runs into lines. A paragraph is shaped whole, so that letters join
/// and directions hold across its colours.
class LineBreaker {
 public:
  LineBreaker(Fonts& fonts, std::span<const TextRun> runs, const TextStyle& style, int most_lines)
      : fonts_(fonts), style_(style), most_lines_(most_lines) {
    for (const TextRun& run : runs) {
      text_ += run.text;
      run_at_.resize(text_.size(), &run);
    }
    room_ = style.width > 0 ? style.width : std::numeric_limits<float>::max();
    paragraph_.fonts_version = fonts.version();
    paragraph_.letters.reserve(text_.size());
  }

  Paragraph finish() && {
    while (start_ < text_.size() && paragraph_.whole) {
      const std::size_t end = std::min(text_.find('\n', start_), text_.size());
      shaped_ = fonts_.shape(style_.typeface, std::string_view{text_}.substr(start_, end - start_));
      add_paragraph(text_.find_first_not_of(" \n", end) < text_.size());
      start_ = end + 1;
    }
    return std::move(paragraph_);
  }

 private:
  [[nodiscard]] const TextRun& run_of(const Cluster& cluster) const {
    return *run_at_[start_ + cluster.byte];
  }
  [[nodiscard]] float advance_of(const Cluster& cluster) const {
    return cluster.advance * style_.size * run_of(cluster).scale;
  }

  /// How many clusters go on the line: at least one.
  [[nodiscard]] std::size_t count_fitting(std::span<const Cluster> rest, float room) const {
    std::size_t last_break = 0;
    float width = 0;
    for (std::size_t i = 0; i < rest.size(); ++i) {
      last_break = rest[i].may_start_line ? i : last_break;
      width += advance_of(rest[i]);
      if (width > room && i > 0 && !rest[i].is_space) {
        return last_break > 0 ? last_break : i;
      }
    }
    return rest.size();
  }

  void add_paragraph(bool more_follows) {
    std::span<const Cluster> rest = shaped_->clusters;
    while (!rest.empty() && rest.front().is_space) {
      rest = rest.subspan(1);
    }
    do {
      if (paragraph_.lines == most_lines_) {
        paragraph_.whole = rest.empty() && !more_follows;
        return;
      }
      std::size_t count = count_fitting(rest, room_);
      std::shared_ptr<const ShapedText> ellipsis;
      if (paragraph_.lines + 1 == most_lines_ && (count < rest.size() || more_follows)) {
        ellipsis = fonts_.shape(style_.typeface, kEllipsis);
        count = count_fitting(rest, room_ - ellipsis->width * style_.size);
        paragraph_.whole = false;
      }
      add_line(rest.first(count), ellipsis.get());
      rest = rest.subspan(count);
    } while (!rest.empty() && paragraph_.whole);
  }

  void add_line(std::span<const Cluster> line, const ShapedText* ellipsis) {
    while (!line.empty() && line.back().is_space) {
      line = line.first(line.size() - 1);
    }
    const std::size_t first = paragraph_.letters.size();
    Vec2 pen{0, paragraph_.height + style_.size * (kLineHeight / 2 + kBaselineBelowMiddle)};
    visit_line(*shaped_, line, ellipsis, [&](const ShapedText& text, const Cluster& cluster) {
      const bool is_ellipsis = &text == ellipsis;
      const TextRun& run = run_of(is_ellipsis && !line.empty() ? line.back() : cluster);
      const float size = style_.size * (is_ellipsis ? 1 : run.scale);
      for (const ShapedText::Mark& mark : text.marks_of(cluster)) {
        paragraph_.letters.push_back({mark.glyph, pen + mark.offset * size, size, run.color});
      }
      pen.x += cluster.advance * size;
    });

    const bool from_right = (style_.align == Align::left || style_.align == Align::start) &&
                            (shaped_->right_to_left || fonts_.right_to_left());
    const float left =
        std::max(0.F, style_.width - pen.x) * (from_right ? 1 : share_before(style_.align));
    for (Paragraph::Letter& letter : std::span{paragraph_.letters}.subspan(first)) {
      letter.pen.x += left;
    }
    paragraph_.left = paragraph_.lines == 0 ? left : std::min(paragraph_.left, left);
    paragraph_.width = std::max(paragraph_.width, pen.x);
    paragraph_.height += style_.size * kLineHeight;
    ++paragraph_.lines;
  }

  Fonts& fonts_;
  TextStyle style_;
  float room_ = 0;
  int most_lines_;
  std::string text_;
  /// For each byte of `text_`.
  std::vector<const TextRun*> run_at_;
  /// The paragraph at hand, and the byte at which it starts.
  std::shared_ptr<const ShapedText> shaped_;
  std::size_t start_ = 0;
  Paragraph paragraph_;
};

}  // namespace

float label_width(Fonts& fonts, std::string_view text, const TextStyle& style) {
  return fonts.shape(style.typeface, text)->width * style.size;
}

void draw_label(Canvas& canvas, Fonts& fonts, std::string_view text, Vec2 at,
                const TextStyle& style) {
  const std::shared_ptr<const ShapedText> shaped = fonts.shape(style.typeface, text);
  const float natural = shaped->width * style.size;
  const float width = style.width > 0 ? std::min(natural, style.width) : natural;
  const float size =
      width < natural ? style.size * std::max(kSmallestShare, width / natural) : style.size;
  Vec2 start{at.x - width * share_before(style.align), at.y + size * kBaselineBelowMiddle};
  if (style.align == Align::start && (shaped->right_to_left || fonts.right_to_left())) {
    start.x += std::max(0.F, style.width - width);
  }

  std::span<const Cluster> line = shaped->clusters;
  std::shared_ptr<const ShapedText> ellipsis;
  if (width < natural * kSmallestShare) {
    ellipsis = fonts.shape(style.typeface, kEllipsis);
    for (float ems = shaped->width + ellipsis->width; !line.empty() && ems * size > width;) {
      ems -= line.back().advance;
      line = line.first(line.size() - 1);
    }
  }

  const auto draw = [&](Rgba color, float weight) {
    Vec2 pen = start;
    visit_line(*shaped, line, ellipsis.get(), [&](const ShapedText& part, const Cluster& cluster) {
      for (const ShapedText::Mark& mark : part.marks_of(cluster)) {
        canvas.glyph(*mark.glyph, pen + mark.offset * size, size, color, weight);
      }
      pen.x += cluster.advance * size;
    });
  };
  if (style.outline.a > 0) {
    draw(style.outline, size * kOutlineWidth);
  }
  // An outline makes letters look thinner, so they are drawn bolder.
  draw(style.color, style.outline.a > 0 ? size * kOutlinedWeight : weight_of(style.typeface, size));
}

Paragraph wrap(Fonts& fonts, std::span<const TextRun> runs, const TextStyle& style) {
  return LineBreaker{fonts, runs, style, std::numeric_limits<int>::max()}.finish();
}

Paragraph wrap_within(Fonts& fonts, std::span<const TextRun> runs, TextStyle style, float height) {
  const float smallest = style.size * kSmallestShare;
  Paragraph paragraph = wrap(fonts, runs, style);
  while (paragraph.height > height && style.size > smallest) {
    style.size -= 0.5F;
    paragraph = wrap(fonts, runs, style);
  }
  if (paragraph.height > height) {
    const int lines = std::max(0, static_cast<int>(height / (style.size * kLineHeight)));
    return LineBreaker{fonts, runs, style, lines}.finish();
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
