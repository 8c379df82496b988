#include "view/fonts/shaper.hpp"

#include <hb.h>
#include <unicode/ubidi.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/uloc.h>
#include <unicode/unistr.h>
#include <unicode/unorm2.h>

#include <algorithm>
#include <array>
#include <memory>

#include "core/base/utf8.hpp"

namespace cardtree::gui {
namespace {

/// What a reader takes for one character: a grapheme cluster.
struct Grapheme {
  /// In UTF-16 units.
  int start = 0;
  int end = 0;
  /// Null if no font has it.
  FontFile* font = nullptr;
  hb_script_t script = HB_SCRIPT_COMMON;
  UBiDiLevel level = 0;

  [[nodiscard]] bool shapes_with(const Grapheme& other) const {
    return font != nullptr && font == other.font && script == other.script && level == other.level;
  }
};

hb_script_t script_of(UChar32 character) {
  return hb_unicode_script(hb_unicode_funcs_get_default(), static_cast<hb_codepoint_t>(character));
}

/// Digits, spaces and punctuation take the script of the letters before them, or else after them.
void spread_scripts(std::vector<Grapheme>& graphemes) {
  const auto has_own = [](const Grapheme& each) {
    return each.script != HB_SCRIPT_COMMON && each.script != HB_SCRIPT_INHERITED;
  };
  const auto first = std::ranges::find_if(graphemes, has_own);
  hb_script_t script = first == graphemes.end() ? HB_SCRIPT_LATIN : first->script;
  for (Grapheme& each : graphemes) {
    script = has_own(each) ? each.script : script;
    each.script = script;
  }
}

/// Shapes one paragraph.
class ParagraphShaper {
 public:
  ParagraphShaper(std::string_view text, const std::string& language, bool right_to_left,
                  const ChooseFont& choose)
      : language_(language), right_to_left_(right_to_left), choose_(choose) {
    for (std::string_view rest = text; !rest.empty();) {
      const std::size_t byte = text.size() - rest.size();
      const char32_t character = take_character(rest);
      const auto code = static_cast<UChar32>(character);
      const bool is_blank = u_charType(code) == U_CONTROL_CHAR || code == 0x2028 || code == 0x2029;
      text_.append(is_blank ? UChar32{' '} : code);
      bytes_.resize(static_cast<std::size_t>(text_.length()), byte);
    }
  }

  ShapedText shape() && {
    const std::vector<Grapheme> graphemes = find_graphemes();
    may_break_ = find_breaks();
    for (auto first = graphemes.begin(); first != graphemes.end();) {
      const auto end = std::find_if(first + 1, graphemes.end(), [&](const Grapheme& each) {
        return !each.shapes_with(*first);
      });
      shape_run(*first, (end - 1)->end);
      first = end;
    }
    return std::move(shaped_);
  }

 private:
  [[nodiscard]] std::vector<int> boundaries(UBreakIteratorType type) const {
    UErrorCode status = U_ZERO_ERROR;
    // The root rules are the strict ones, and need the least of ICU's data.
    const icu::LocalUBreakIteratorPointer breaker{
        ubrk_open(type, "", text_.getBuffer(), text_.length(), &status)};
    std::vector<int> found;
    while (U_SUCCESS(status) != 0 && (found.empty() || found.back() < text_.length())) {
      found.push_back(ubrk_next(breaker.getAlias()));
    }
    return found;
  }

  /// Korean has spaces between its words, and reads best when it breaks only at them.
  [[nodiscard]] std::vector<bool> find_breaks() const {
    std::vector<bool> may_break(bytes_.size() + 1);
    for (const int at : boundaries(UBRK_LINE)) {
      const UChar32 before = text_.char32At(at - 1);
      const bool in_korean = script_of(before) == HB_SCRIPT_HANGUL ||
                             script_of(text_.char32At(at)) == HB_SCRIPT_HANGUL;
      may_break[static_cast<std::size_t>(at)] =
          !in_korean || u_isWhitespace(before) != 0 || is_invisible(static_cast<char32_t>(before));
    }
    return may_break;
  }

  /// In a right-to-left language any such letter settles the paragraph's direction, since a
  /// sentence may open with a Latin name. Elsewhere the first letter does.
  [[nodiscard]] icu::LocalUBiDiPointer find_directions() const {
    UErrorCode status = U_ZERO_ERROR;
    icu::LocalUBiDiPointer bidi{ubidi_open()};
    ubidi_setPara(bidi.getAlias(), text_.getBuffer(), text_.length(), UBIDI_DEFAULT_LTR, nullptr,
                  &status);
    if (ubidi_getDirection(bidi.getAlias()) != UBIDI_LTR && right_to_left_) {
      ubidi_setPara(bidi.getAlias(), text_.getBuffer(), text_.length(), UBIDI_RTL, nullptr,
                    &status);
    }
    return bidi;
  }

  /// Composed, since a font may have "é" or "한" but not their parts; and without what needs no
  /// glyph.
  [[nodiscard]] std::u32string visible_characters(int start, int end) const {
    std::array<UChar, 32> composed{};
    UErrorCode status = U_ZERO_ERROR;
    const int length = unorm2_normalize(unorm2_getNFCInstance(&status), text_.getBuffer() + start,
                                        end - start, composed.data(), composed.size(), &status);
    const icu::UnicodeString letter = U_SUCCESS(status) != 0
                                          ? icu::UnicodeString{composed.data(), length}
                                          : text_.tempSubStringBetween(start, end);
    std::u32string characters;
    for (int at = 0; at < letter.length(); at = letter.moveIndex32(at, 1)) {
      characters += static_cast<char32_t>(letter.char32At(at));
    }
    std::erase_if(characters, is_invisible);
    return characters;
  }

  std::vector<Grapheme> find_graphemes() {
    const icu::LocalUBiDiPointer bidi = find_directions();
    shaped_.right_to_left = ubidi_getParaLevel(bidi.getAlias()) % 2 == 1;
    shaped_.needs_reordering = ubidi_getDirection(bidi.getAlias()) != UBIDI_LTR;
    std::vector<Grapheme> graphemes;
    for (int start = 0; const int end : boundaries(UBRK_CHARACTER)) {
      graphemes.push_back({start, end, choose_(visible_characters(start, end)),
                           script_of(text_.char32At(start)),
                           ubidi_getLevelAt(bidi.getAlias(), start)});
      start = end;
    }
    spread_scripts(graphemes);
    return graphemes;
  }

  void shape_run(const Grapheme& first, int end) {
    hb_buffer_t* buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    FontFile* font = first.font != nullptr ? first.font : choose_(U"?");
    if (font == nullptr) {
      return;
    }
    if (first.font == nullptr) {
      hb_buffer_add(buffer, '?', static_cast<unsigned>(first.start));
      hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
    } else {
      // The rest of the paragraph is context, so letters join across a change of font.
      hb_buffer_add_utf16(buffer, reinterpret_cast<const std::uint16_t*>(text_.getBuffer()),
                          text_.length(), static_cast<unsigned>(first.start), end - first.start);
    }
    const bool backwards = first.level % 2 == 1;
    hb_buffer_set_direction(buffer, backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, first.script);
    hb_buffer_set_language(buffer, hb_language_from_string(language_.c_str(), -1));
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_shape(font->shaper(), buffer, nullptr, 0);
    if (backwards) {
      hb_buffer_reverse_clusters(buffer);
    }
    take_glyphs(*font, first.level);
  }

  void take_glyphs(FontFile& font, UBiDiLevel level) {
    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer_.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer_.get(), nullptr);
    const auto ems = [unit = font.units_per_em()](int length) {
      return static_cast<float>(length) / unit;
    };
    for (unsigned i = 0; i < count; ++i) {
      const std::uint32_t at = glyphs[i].cluster;
      if (i == 0 || at != glyphs[i - 1].cluster) {
        shaped_.clusters.push_back(
            {.byte = bytes_[at],
             .first_mark = shaped_.marks.size(),
             .level = level,
             .may_start_line = may_break_[at],
             .is_space = u_isWhitespace(text_.char32At(static_cast<int>(at))) != 0});
      }
      ShapedText::Cluster& cluster = shaped_.clusters.back();
      if (!cluster.is_space || cluster.advance > 0) {
        shaped_.marks.push_back(
            {&font.glyph(glyphs[i].codepoint),
             {cluster.advance + ems(places[i].x_offset), -ems(places[i].y_offset)}});
        ++cluster.mark_count;
      }
      cluster.advance += ems(places[i].x_advance);
      shaped_.width += ems(places[i].x_advance);
    }
  }

  const std::string& language_;
  bool right_to_left_;
  const ChooseFont& choose_;
  icu::UnicodeString text_;
  /// For each unit of `text_`, the byte at which its character starts in the UTF-8.
  std::vector<std::size_t> bytes_;
  std::vector<bool> may_break_;
  std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)> buffer_{hb_buffer_create(),
                                                                     hb_buffer_destroy};
  ShapedText shaped_;
};

}  // namespace

ShapedText shape_text(std::string_view text, const std::string& language, bool right_to_left,
                      const ChooseFont& choose) {
  return text.empty() ? ShapedText{}
                      : ParagraphShaper{text, language, right_to_left, choose}.shape();
}

std::vector<std::int32_t> visual_order(std::span<const ShapedText::Cluster> line) {
  std::vector<UBiDiLevel> levels(line.size());
  std::ranges::transform(line, levels.begin(), &ShapedText::Cluster::level);
  std::vector<std::int32_t> order(line.size());
  ubidi_reorderVisual(levels.data(), static_cast<std::int32_t>(levels.size()), order.data());
  return order;
}

bool is_right_to_left(const std::string& language) {
  return uloc_isRightToLeft(language.c_str()) != 0;
}

}  // namespace cardtree::gui
