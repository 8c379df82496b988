#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <set>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cardtree/result.hpp"
#include "view/canvas/atlas.hpp"

namespace cardtree::gui {

enum class Typeface : std::uint8_t { body, title };

/// One character as a signed distance field, which stays sharp at any size or angle.
struct Glyph {
  /// The distance, in ems, that the field's values from 0 to 1 span. The outline is at 0.5.
  static constexpr float kSpread = 0.3F;

  /// In ems, from the pen's place on the baseline.
  Rect box{};
  float advance = 0;
  /// In the alpha channel; empty for a space.
  Pixels field{};
  /// No font has it, and this is a question mark.
  bool missing = false;
  mutable Atlas::Slot slot{};
};

/// The system's fonts. Each glyph is made when it is first asked for, from the first font that
/// has it.
class Fonts {
 public:
  /// Prefers the file in $CARDTREE_FONT, then Nanum, then DejaVu. Fails if it finds none.
  static Result<std::unique_ptr<Fonts>> find();

  Fonts();
  Fonts(const Fonts&) = delete;
  Fonts& operator=(const Fonts&) = delete;
  ~Fonts();

  /// Lives as long as this does.
  const Glyph& glyph(Typeface typeface, char32_t character);
  /// The bytes of the first font, then of each later one that these characters need. They live as
  /// long as this does.
  std::vector<std::span<char>> files_for(Typeface typeface, std::set<char32_t> characters);

 private:
  struct File;
  struct Family {
    std::vector<File*> files{};
    std::unordered_map<char32_t, Glyph> glyphs{};
  };

  void add_if_present(Typeface typeface, const std::filesystem::path& path);

  std::vector<std::unique_ptr<File>> files_;
  std::array<Family, 2> families_;
};

}  // namespace cardtree::gui
