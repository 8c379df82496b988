#include "view/ui/panel_text.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace cardtree::gui {
namespace {

/// The places within a pixel at which a glyph may start. With fewer, letters look unevenly spaced.
constexpr float kPhases = 3;

/// ImGui's type for a texture is a pointer in some releases and a number in others.
ImTextureID imgui_texture(unsigned texture) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr,google-readability-casting)
  return (ImTextureID) static_cast<std::intptr_t>(texture);
}

}  // namespace

void PanelText::draw(const Paragraph& paragraph, Vec2 corner, float pixel_ratio) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const Paragraph::Letter& letter : paragraph.letters) {
    const Vec2 pen = (corner + letter.pen) * pixel_ratio;
    const Vec2 pixel{std::floor(pen.x), std::round(pen.y)};
    const auto size = static_cast<int>(std::max(1.F, std::round(letter.size * pixel_ratio)));
    const Stamp& stamp =
        stamp_of(*letter.glyph, size, static_cast<int>((pen.x - pixel.x) * kPhases));
    if (stamp.rect.w > 0) {
      const Rect rect = stamp.rect.moved(pixel);
      const Rect& uv = stamp.slot.uv;
      const Rgba color = letter.color;
      list.AddImage(imgui_texture(texture_of_(stamp.slot.page)),
                    {rect.x / pixel_ratio, rect.y / pixel_ratio},
                    {rect.right() / pixel_ratio, rect.bottom() / pixel_ratio}, {uv.x, uv.y},
                    {uv.right(), uv.bottom()}, IM_COL32(color.r, color.g, color.b, color.a));
    }
  }
}

const PanelText::Stamp& PanelText::stamp_of(const Glyph& glyph, int pixels_per_em, int phase) {
  if (!stamps_.empty() && !atlas_.holds(stamps_.begin()->second.slot)) {
    stamps_.clear();
  }
  const auto [known, is_new] = stamps_.try_emplace({&glyph, pixels_per_em, phase});
  Stamp& stamp = known->second;
  if (is_new) {
    const GlyphImage image =
        glyph.coverage(static_cast<float>(pixels_per_em), static_cast<float>(phase) / kPhases);
    stamp.slot = atlas_.add_mask(image.pixels);
    stamp.rect = part_of(image.rect(), stamp.slot.part);
  }
  return stamp;
}

}  // namespace cardtree::gui
