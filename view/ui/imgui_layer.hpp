#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <vector>

#include "cardtree/content.hpp"
#include "view/canvas/fonts.hpp"

struct ImFont;

namespace cardtree::gui {

/// Dear ImGui in the game's colours and fonts. Its default font and sizes follow the display's
/// density, for tools; `Panel` gives panels that grow with the stage instead.
class ImGuiLayer {
 public:
  enum class Font : std::uint8_t { body, small, heading };

  /// Makes the ImGui context.
  explicit ImGuiLayer(Fonts& fonts);
  ImGuiLayer(const ImGuiLayer&) = delete;
  ImGuiLayer& operator=(const ImGuiLayer&) = delete;
  ~ImGuiLayer();

  /// ImGui holds only the glyphs in use. These add to them, from the next frame on.
  void need_glyphs(std::string_view text);
  void need_glyphs(const Content& content);

  /// Call before each frame. `window` is in ImGui's units, `pixel_ratio` is pixels per unit, and
  /// `density` scales the default font and sizes. True if the font texture must be made again.
  bool prepare(Vec2 window, float pixel_ratio, float density);

  /// Where the stage lies, in ImGui's units.
  [[nodiscard]] const Transform& stage() const { return stage_; }
  /// Until `ImGui::PopFont`.
  void push_font(Font font) const;

 private:
  struct Sizes {
    float stage = 0;
    float pixel_ratio = 0;
    float density = 0;
    std::size_t glyphs = 0;
    bool operator==(const Sizes&) const = default;
  };

  void need_glyphs_in(const Json& json);
  void load_fonts();
  ImFont* load_font(Typeface typeface, float size);

  Fonts& files_;
  std::set<char32_t> glyphs_;
  /// ImGui reads these pairs of first and last glyph for as long as the fonts live.
  std::vector<std::uint16_t> ranges_;
  /// In the order of `Font`.
  std::vector<ImFont*> fonts_;
  Sizes sizes_;
  Transform stage_;
};

}  // namespace cardtree::gui
