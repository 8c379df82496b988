#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "view/fonts/font_file.hpp"

namespace cardtree::gui {

/// A paragraph as glyphs, not yet broken into lines. Lengths are in ems.
struct ShapedText {
  struct Mark {
    const Glyph* glyph = nullptr;
    /// From the left end of its cluster's baseline.
    view::Vec2 offset{};
  };

  /// Characters that are never parted: a letter with its accents, or a ligature.
  struct Cluster {
    /// Where it starts in the text.
    std::size_t byte = 0;
    std::size_t first_mark = 0;
    std::size_t mark_count = 0;
    float advance = 0;
    /// How deep it lies in changes of direction. It runs from the right if this is odd.
    std::uint8_t level = 0;
    bool may_start_line = false;
    bool is_space = false;
  };

  /// In the order in which they are read.
  std::vector<Cluster> clusters{};
  std::vector<Mark> marks{};
  float width = 0;
  bool right_to_left = false;
  /// Whether any cluster runs from the right.
  bool needs_reordering = false;

  [[nodiscard]] std::span<const Mark> marks_of(const Cluster& cluster) const {
    return {marks.data() + cluster.first_mark, cluster.mark_count};
  }
};

/// The font that shows these characters, which make one letter; null if none does.
using ChooseFont = std::function<FontFile*(std::u32string_view letter)>;

/// Shapes one paragraph with HarfBuzz, after ICU has found its directions, its letters and the
/// places where a line may break. A letter that no font has becomes a question mark.
ShapedText shape_text(std::string_view text, const std::string& language, bool right_to_left,
                      const ChooseFont& choose);

/// The indices of one line's clusters, from the left to the right.
std::vector<std::int32_t> visual_order(std::span<const ShapedText::Cluster> line);

bool is_right_to_left(const std::string& language);

}  // namespace cardtree::gui
