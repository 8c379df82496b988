#include "view/canvas/fonts.hpp"

#include <stb/stb_truetype.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <optional>

#include "view/platform/system/installed_fonts.hpp"

namespace cardtree::gui {
namespace {

namespace fs = std::filesystem;

constexpr float kFieldEm = 40;
constexpr int kFieldMargin = 6;

constexpr std::string_view kTitleFonts[] = {"NanumMyeongjoBold.ttf"};
constexpr std::string_view kBodyFonts[] = {"NanumSquareRoundB.ttf", "NanumGothicBold.ttf",
                                           "DejaVuSans.ttf"};

bool is_blank_character(char32_t character) {
  return character == U' ' || character == 0xA0 || character == 0x3000;
}

std::optional<Glyph> make_glyph(const stbtt_fontinfo& font, char32_t character) {
  const int index = stbtt_FindGlyphIndex(&font, static_cast<int>(character));
  // Some fonts map every Korean syllable, but leave the rare ones empty.
  if (index == 0 || (stbtt_IsGlyphEmpty(&font, index) != 0 && !is_blank_character(character))) {
    return std::nullopt;
  }
  const float scale = stbtt_ScaleForMappingEmToPixels(&font, kFieldEm);
  int advance = 0;
  stbtt_GetGlyphHMetrics(&font, index, &advance, nullptr);

  int width = 0;
  int height = 0;
  int x = 0;
  int y = 0;
  unsigned char* field =
      stbtt_GetGlyphSDF(&font, scale, index, kFieldMargin, 128, 255 / (Glyph::kSpread * kFieldEm),
                        &width, &height, &x, &y);
  const auto ems = [](int pixels) { return static_cast<float>(pixels) / kFieldEm; };
  Glyph glyph{.box = {ems(x), ems(y), ems(width), ems(height)}, .advance = ems(advance) * scale};
  if (field != nullptr) {
    glyph.field = Pixels::blank(width, height);
    for (int i = 0; i < width * height; ++i) {
      glyph.field.rgba[4 * i + 3] = field[i];
    }
    stbtt_FreeSDF(field, nullptr);
  }
  return glyph;
}

}  // namespace

/// Read when a glyph is first wanted from it: the fallbacks are large and seldom needed.
struct Fonts::File {
  fs::path path{};
  std::vector<char> bytes{};
  stbtt_fontinfo info{};
  std::optional<bool> readable{};

  bool open() {
    if (!readable) {
      std::error_code error;
      const auto size = fs::file_size(path, error);
      bytes.resize(error ? 0 : size);
      std::ifstream{path, std::ios::binary}.read(bytes.data(), std::ssize(bytes));
      const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
      const int start = bytes.size() < 1024 ? -1 : stbtt_GetFontOffsetForIndex(data, 0);
      readable = start >= 0 && stbtt_InitFont(&info, data, start) != 0;
    }
    return *readable;
  }
};

Fonts::Fonts() = default;
Fonts::~Fonts() = default;

Result<std::unique_ptr<Fonts>> Fonts::find() {
  auto fonts = std::make_unique<Fonts>();
  if (const char* chosen = std::getenv("CARDTREE_FONT"); chosen != nullptr && *chosen != '\0') {
    fonts->add_if_present(Typeface::title, chosen);
    fonts->add_if_present(Typeface::body, chosen);
    if (!fonts->files_.front()->open()) {
      return Diagnostic{std::string{"CARDTREE_FONT is not a TrueType font: "} + chosen};
    }
  }
  std::vector<std::string_view> names{std::begin(kTitleFonts), std::end(kTitleFonts)};
  names.insert(names.end(), std::begin(kBodyFonts), std::end(kBodyFonts));
  auto installed = platform::find_installed_fonts(names);
  for (const std::string_view name : kTitleFonts) {
    fonts->add_if_present(Typeface::title, installed[std::string{name}]);
  }
  for (const std::string_view name : kBodyFonts) {
    fonts->add_if_present(Typeface::title, installed[std::string{name}]);
    fonts->add_if_present(Typeface::body, installed[std::string{name}]);
  }
  if (fonts->files_for(Typeface::body, {}).empty()) {
    return Diagnostic{.message = "found no font to draw text with",
                      .hint = "install fonts-nanum, or set CARDTREE_FONT to a TrueType file"};
  }
  return fonts;
}

void Fonts::add_if_present(Typeface typeface, const fs::path& path) {
  if (path.empty()) {
    return;
  }
  if (files_.empty() || files_.back()->path != path) {
    files_.push_back(std::make_unique<File>(File{.path = path}));
  }
  families_[static_cast<std::size_t>(typeface)].files.push_back(files_.back().get());
}

const Glyph& Fonts::glyph(Typeface typeface, char32_t character) {
  Family& family = families_[static_cast<std::size_t>(typeface)];
  if (const auto known = family.glyphs.find(character); known != family.glyphs.end()) {
    return known->second;
  }
  for (File* file : family.files) {
    if (auto made = file->open() ? make_glyph(file->info, character) : std::nullopt) {
      return family.glyphs[character] = std::move(*made);
    }
  }
  Glyph stand_in = character == U'?' ? Glyph{} : glyph(typeface, U'?');
  stand_in.missing = true;
  return family.glyphs[character] = std::move(stand_in);
}

std::vector<std::span<char>> Fonts::files_for(Typeface typeface, std::set<char32_t> characters) {
  std::vector<std::span<char>> needed;
  characters.insert(U'?');
  for (File* file : families_[static_cast<std::size_t>(typeface)].files) {
    const auto has = [&](char32_t character) {
      return stbtt_FindGlyphIndex(&file->info, static_cast<int>(character)) != 0;
    };
    if (!characters.empty() && file->open() && std::erase_if(characters, has) > 0) {
      needed.emplace_back(file->bytes);
    }
  }
  return needed;
}

}  // namespace cardtree::gui
