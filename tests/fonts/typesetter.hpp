#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/utf8.hpp"
#include "tests/support/loading.hpp"
#include "view/canvas/text_layout.hpp"

namespace cardtree::test {

/// The program's fonts in one language, with ways to read laid out text back.
struct Typesetter {
  explicit Typesetter(std::string_view language = "en") { fonts->set_language(language); }

  /// The glyph of a character that stands alone.
  [[nodiscard]] const gui::Glyph* glyph_of(std::string_view character) const {
    return fonts->shape(gui::Typeface::body, character)->marks.at(0).glyph;
  }
  [[nodiscard]] float width_of(std::string_view text) const {
    return label_width(*fonts, text, {.size = 10});
  }
  [[nodiscard]] gui::Paragraph wrapped(const std::string& text, float width = 0) const {
    return wrap(*fonts, std::vector{gui::TextRun{text}}, {.size = 10, .width = width});
  }

  /// Each line's glyphs from the left, as characters of `alphabet`, with '*' for any other form.
  [[nodiscard]] std::vector<std::string> read(const gui::Paragraph& paragraph,
                                              std::string_view alphabet) const {
    std::map<const gui::Glyph*, std::string> names;
    while (!alphabet.empty()) {
      if (const char32_t character = take_character(alphabet); character > U' ') {
        names[glyph_of(encode_character(character))] = encode_character(character);
      }
    }
    std::vector<std::string> lines(paragraph.lines);
    for (const gui::Paragraph::Letter& letter : paragraph.letters) {
      const auto line = static_cast<std::size_t>(letter.pen.y / (letter.size * gui::kLineHeight));
      lines.at(line) += names.contains(letter.glyph) ? names[letter.glyph] : "*";
    }
    return lines;
  }
  /// Wraps at the width of `sample`, and reads the lines back. Spaces leave no glyph.
  [[nodiscard]] std::vector<std::string> lines(const std::string& text,
                                               std::string_view sample = "") const {
    return read(wrapped(text, sample.empty() ? 0 : width_of(sample) + 0.5F), text);
  }

  std::unique_ptr<gui::Fonts> fonts = must(gui::Fonts::shipped());
};

}  // namespace cardtree::test
