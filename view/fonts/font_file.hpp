#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "cardtree/result.hpp"
#include "view/assets/font_list.hpp"
#include "view/assets/geometry.hpp"
#include "view/assets/image.hpp"

struct FT_FaceRec_;  // NOLINT(readability-identifier-naming): FreeType names it
struct FT_LibraryRec_;
struct hb_font_t;

namespace cardtree::gui {

class FontFile;

struct GlyphImage {
  /// White, with the glyph in the alpha channel. Empty for a glyph that leaves no mark.
  view::Pixels pixels{};
  /// Its top left, in pixels from the pen's place on the baseline.
  view::Vec2 corner{};

  [[nodiscard]] view::Rect rect() const {
    return {corner.x, corner.y, static_cast<float>(pixels.width),
            static_cast<float>(pixels.height)};
  }
};

/// One shape of one font. It lives as long as its font, so its address serves as a key.
struct Glyph {
  /// The pixels to an em in a distance field.
  static constexpr float kFieldEm = 40;
  /// The distance, in ems, that a field's values from 0 to 1 span. The outline is at 0.5.
  static constexpr float kSpread = 0.3F;

  FontFile* font = nullptr;
  std::uint32_t index = 0;

  /// A signed distance field, which stays sharp at any size or angle.
  [[nodiscard]] GlyphImage field() const;
  /// How much of each pixel it covers at one size, with the pen `shift` pixels to the right.
  [[nodiscard]] GlyphImage coverage(float pixels_per_em, float shift) const;
};

/// One TrueType or OpenType font, which HarfBuzz shapes with and FreeType draws.
class FontFile {
 public:
  /// The failure is a warning at the source's place, since other fonts can stand in.
  static Result<std::unique_ptr<FontFile>> open(const view::FontSource& source);

  FontFile(std::vector<char> bytes, int index);
  FontFile(const FontFile&) = delete;
  FontFile& operator=(const FontFile&) = delete;
  ~FontFile();

  /// Whether it can show the character.
  [[nodiscard]] bool has(char32_t character) const;
  const Glyph& glyph(std::uint32_t index);

  /// It gives lengths in the font's units.
  [[nodiscard]] hb_font_t* shaper() const { return shaper_; }
  [[nodiscard]] float units_per_em() const;
  /// From its descender to its ascender, in ems.
  [[nodiscard]] float line_height() const;
  [[nodiscard]] std::span<char> bytes() { return bytes_; }
  [[nodiscard]] int index() const { return index_; }

 private:
  friend struct Glyph;

  std::vector<char> bytes_;
  int index_;
  FT_LibraryRec_* library_ = nullptr;
  /// Null if FreeType refused the bytes.
  FT_FaceRec_* face_ = nullptr;
  hb_font_t* shaper_ = nullptr;
  std::unordered_map<std::uint32_t, Glyph> glyphs_;
};

/// Whether the character needs no glyph: a control, a joiner, a mark of direction.
bool is_invisible(char32_t character);

}  // namespace cardtree::gui
