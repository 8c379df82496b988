#pragma once

#include <functional>
#include <map>
#include <tuple>
#include <utility>

#include "view/canvas/painter.hpp"

namespace cardtree::gui {

/// Draws shaped text into ImGui's windows, so that it scrolls and is clipped with them. ImGui's own
/// text can neither join nor reorder letters. The glyphs lie on the painter's atlas, at their size
/// in pixels, since ImGui's shader reads no distance field.
class PanelText {
 public:
  /// Gives the GL texture that holds a page of the atlas.
  using PageTexture = std::function<unsigned(int page)>;

  PanelText(Atlas& atlas, PageTexture texture_of)
      : atlas_(atlas), texture_of_(std::move(texture_of)) {}

  /// Into the current window. The paragraph and its corner are in ImGui's units.
  void draw(const Paragraph& paragraph, Vec2 corner, float pixel_ratio);

 private:
  struct Stamp {
    Atlas::Slot slot{};
    /// In pixels from the pen; empty if the glyph leaves no mark.
    Rect rect{};
  };

  const Stamp& stamp_of(const Glyph& glyph, int pixels_per_em, int phase);

  Atlas& atlas_;
  PageTexture texture_of_;
  std::map<std::tuple<const Glyph*, int, int>, Stamp> stamps_;
};

}  // namespace cardtree::gui
