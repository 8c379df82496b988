#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "view/canvas/canvas.hpp"

namespace cardtree::gui {

/// In ems.
inline constexpr float kLineHeight = 1.28F;

/// `start` is `left`, except that a right-to-left label goes to the far end of its width. A
/// paragraph does so with `left` too.
enum class Align : std::uint8_t { left, centre, right, start };

struct TextStyle {
  /// The font size: the height of an em.
  float size = 16;
  Rgba color = kWhite;
  Align align = Align::left;
  Typeface typeface = Typeface::body;
  /// Drawn round the letters, so that they read on any background.
  Rgba outline{};
  /// The most room that it may take; 0 for any. A label shrinks and then is cut; a paragraph wraps.
  float width = 0;
};

/// Part of a paragraph, in one colour.
struct TextRun {
  std::string text{};
  Rgba color = kWhite;
  /// Times the paragraph's size.
  float scale = 1;
};

/// Text that has been broken into lines.
struct Paragraph {
  struct Letter {
    const Glyph* glyph = nullptr;
    Vec2 pen{};
    float size = 0;
    Rgba color{};
  };

  /// Line by line, from the left.
  std::vector<Letter> letters{};
  /// Where the longest line starts, and its length.
  float left = 0;
  float width = 0;
  float height = 0;
  int lines = 0;
  /// Wrap it again once `Fonts::version` differs from this.
  int fonts_version = 0;
  /// False if its end had to be cut off.
  bool whole = true;
};

float label_width(Fonts& fonts, std::string_view text, const TextStyle& style);
/// One line, whose middle is at `at.y`.
void draw_label(Canvas& canvas, Fonts& fonts, std::string_view text, Vec2 at,
                const TextStyle& style);

/// Breaks at line feeds and where the script allows, and inside a word only if it fills a line.
Paragraph wrap(Fonts& fonts, std::span<const TextRun> runs, const TextStyle& style);
/// The same, smaller if that makes it fit the height. What is still too long ends in an ellipsis.
Paragraph wrap_within(Fonts& fonts, std::span<const TextRun> runs, TextStyle style, float height);
/// `corner` is the top left of the width that it was wrapped to.
void draw_paragraph(Canvas& canvas, const Paragraph& paragraph, Vec2 corner);

}  // namespace cardtree::gui
