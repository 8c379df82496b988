#include "view/fonts/font_file.hpp"

#include <fmt/core.h>
#include <ft2build.h>
#include <hb.h>
#include <unicode/uchar.h>
#include FT_FREETYPE_H
#include FT_MODULE_H
#include FT_OUTLINE_H

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>
#include <utility>

#include "core/base/json_reader.hpp"

namespace cardtree::gui {
namespace {

/// FreeType counts in 64ths of a pixel.
constexpr float kSubpixels = 64;
/// A glyph that reaches further than this is damaged, and would take very long to draw.
constexpr float kLargestGlyphEms = 16;

/// Leaves the glyph's coverage in the face's slot. False if it has none.
bool render_coverage(FT_Face face, std::uint32_t index, float pixels_per_em, float shift) {
  const FT_F26Dot6 size = std::lround(pixels_per_em * kSubpixels);
  if (FT_Set_Char_Size(face, 0, size, 0, 0) != 0 ||
      FT_Load_Glyph(face, index, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0) {
    return false;
  }
  FT_GlyphSlot slot = face->glyph;
  const auto reach = static_cast<float>(std::max(slot->metrics.width, slot->metrics.height));
  if (reach > kLargestGlyphEms * pixels_per_em * kSubpixels) {
    return false;
  }
  FT_Outline_Translate(&slot->outline, std::lround(shift * kSubpixels), 0);
  return FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) == 0 && slot->bitmap.width > 0 &&
         slot->bitmap.rows > 0;
}

GlyphImage image_in(const FT_GlyphSlotRec& slot) {
  const FT_Bitmap& bitmap = slot.bitmap;
  GlyphImage image{
      view::Pixels::blank(static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)),
      {static_cast<float>(slot.bitmap_left), static_cast<float>(-slot.bitmap_top)}};
  std::ranges::fill(image.pixels.rgba, 255);
  const unsigned char* row = bitmap.buffer;
  for (int y = 0; y < image.pixels.height; ++y, row += bitmap.pitch) {
    std::uint8_t* to = image.pixels.at(0, y);
    for (int x = 0; x < image.pixels.width; ++x, to += 4) {
      to[3] = row[x];
    }
  }
  return image;
}

}  // namespace

GlyphImage Glyph::field() const {
  // A field made from coverage is right where contours overlap, and one made from outlines is not.
  if (!render_coverage(font->face_, index, kFieldEm, 0) ||
      FT_Render_Glyph(font->face_->glyph, FT_RENDER_MODE_SDF) != 0) {
    return {};
  }
  return image_in(*font->face_->glyph);
}

GlyphImage Glyph::coverage(float pixels_per_em, float shift) const {
  return render_coverage(font->face_, index, pixels_per_em, shift) ? image_in(*font->face_->glyph)
                                                                   : GlyphImage{};
}

Result<std::unique_ptr<FontFile>> FontFile::open(const view::FontSource& source) {
  const auto refusal = [&](const std::string& why, std::string hint) {
    return Diagnostic{fmt::format("the font '{}' is not used: {}", display_name(source.file), why),
                      source.where, std::move(hint), Severity::warning};
  };
  std::error_code error;
  const auto size = std::filesystem::file_size(source.file, error);
  std::vector<char> bytes(error ? 0 : static_cast<std::size_t>(size));
  if (error ||
      !std::ifstream{source.file, std::ios::binary}.read(bytes.data(), std::ssize(bytes))) {
    return refusal("it cannot be read", "");
  }

  auto font = std::make_unique<FontFile>(std::move(bytes), source.index);
  hb_face_t* tables = hb_font_get_face(font->shaper_);
  hb_blob_t* whole = hb_face_reference_blob(tables);
  const auto fonts = static_cast<int>(hb_face_count(whole));
  hb_blob_destroy(whole);
  if (fonts == 0) {
    return refusal("it is not a TrueType or OpenType file",
                   "use a whole .ttf, .otf or .ttc file; convert a .woff or .woff2 first");
  }
  if (source.index < 0 || source.index >= fonts) {
    return refusal("it has no font of that index",
                   fmt::format("its last index is {}, and the first is 0", fonts - 1));
  }
  if (font->face_ == nullptr || hb_face_get_glyph_count(tables) == 0 ||
      font->face_->charmap == nullptr) {
    return refusal("it is damaged, or has no table of Unicode characters", "");
  }
  if (!FT_IS_SCALABLE(font->face_)) {
    return refusal("it has no outlines", "it may be cut short, or hold only bitmaps");
  }
  return font;
}

FontFile::FontFile(std::vector<char> bytes, int index) : bytes_(std::move(bytes)), index_(index) {
  hb_blob_t* blob = hb_blob_create(bytes_.data(), static_cast<unsigned>(bytes_.size()),
                                   HB_MEMORY_MODE_READONLY, nullptr, nullptr);
  hb_face_t* tables = hb_face_create(blob, static_cast<unsigned>(index));
  shaper_ = hb_font_create(tables);
  hb_face_destroy(tables);
  hb_blob_destroy(blob);

  if (FT_Init_FreeType(&library_) != 0 ||
      FT_New_Memory_Face(library_, reinterpret_cast<const FT_Byte*>(bytes_.data()),
                         static_cast<FT_Long>(bytes_.size()), index, &face_) != 0) {
    face_ = nullptr;
    return;
  }
  const auto spread = static_cast<FT_Int>(std::lround(Glyph::kSpread * Glyph::kFieldEm / 2));
  FT_Property_Set(library_, "bsdf", "spread", &spread);
}

FontFile::~FontFile() {
  hb_font_destroy(shaper_);
  FT_Done_FreeType(library_);
}

bool FontFile::has(char32_t character) const {
  hb_codepoint_t index = 0;
  if (hb_font_get_nominal_glyph(shaper_, character, &index) == 0) {
    return false;
  }
  // Some fonts map every Korean syllable, but leave the rare ones empty.
  hb_glyph_extents_t extents{};
  return u_isUWhiteSpace(static_cast<UChar32>(character)) != 0 ||
         (hb_font_get_glyph_extents(shaper_, index, &extents) != 0 && extents.width != 0);
}

const Glyph& FontFile::glyph(std::uint32_t index) {
  return glyphs_.try_emplace(index, Glyph{this, index}).first->second;
}

float FontFile::units_per_em() const {
  return static_cast<float>(hb_face_get_upem(hb_font_get_face(shaper_)));
}

float FontFile::line_height() const {
  return std::clamp(static_cast<float>(face_->ascender - face_->descender) / units_per_em(), 0.5F,
                    4.F);
}

bool is_invisible(char32_t character) {
  const auto code = static_cast<UChar32>(character);
  return u_iscntrl(code) != 0 || u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

}  // namespace cardtree::gui
