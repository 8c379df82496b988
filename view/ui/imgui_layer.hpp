#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cardtree/content.hpp"
#include "view/platform/renderer.hpp"
#include "view/ui/panel_text.hpp"

namespace cardtree::gui {

/// Dear ImGui in std's colours and the game's fonts. Its default font and sizes follow the
/// display's density, for tools; `Panel` gives panels that grow with the stage instead.
class ImGuiLayer {
 public:
  /// Makes the ImGui context.
  ImGuiLayer(Painter& painter, Renderer& renderer);
  ImGuiLayer(const ImGuiLayer&) = delete;
  ImGuiLayer& operator=(const ImGuiLayer&) = delete;
  ~ImGuiLayer();

  /// ImGui's own font, which the tools use, holds only the glyphs in use. These add to them, from
  /// the next frame on.
  void need_glyphs(std::string_view text);
  void need_glyphs(const Content& content, std::string_view language);

  /// Call before each frame. `window` is in ImGui's units, `pixel_ratio` is pixels per unit, and
  /// `density` scales the default font and sizes. True if the font texture must be made again.
  bool prepare(Vec2 window, float pixel_ratio, float density);

  /// What panels paint their plates with, behind all that ImGui draws.
  [[nodiscard]] Painter& painter() const { return painter_; }
  /// Where the stage lies, in ImGui's units.
  [[nodiscard]] const Transform& stage() const { return stage_; }
  [[nodiscard]] Fonts& fonts() const { return fonts_; }
  /// A label for a panel, with its size in ImGui's units.
  [[nodiscard]] TextStyle style_of(const view::Label& label) const;
  /// Into the current window, in ImGui's units.
  void draw_text(const Paragraph& paragraph, Vec2 corner) const {
    text_.draw(paragraph, corner, sizes_.pixel_ratio);
  }

  /// Panels note where each button lies on the stage, for programs that drive the window.
  void note_button(const std::string& label, Vec2 centre) const {
    buttons_.emplace_back(label, centre);
  }
  /// Where to click for each label, as of the last frame.
  [[nodiscard]] Json describe_buttons() const;

 private:
  struct Sizes {
    float pixel_ratio = 0;
    float density = 0;
    std::size_t glyphs = 0;
    int fonts_version = 0;
    bool operator==(const Sizes&) const = default;
  };

  void need_glyphs_in(const Json& json);
  void load_tool_font();

  Painter& painter_;
  Fonts& fonts_;
  mutable PanelText text_;
  mutable std::vector<std::pair<std::string, Vec2>> buttons_;
  std::set<char32_t> glyphs_;
  /// For each file, pairs of first and last glyph, which ImGui reads for as long as its font lives.
  std::vector<std::pair<FontFile*, std::vector<std::uint16_t>>> ranges_;
  Sizes sizes_;
  Transform stage_;
};

}  // namespace cardtree::gui
