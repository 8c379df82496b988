#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "cardtree/looks.hpp"
#include "view/assets/draw_list.hpp"
#include "view/canvas/text_layout.hpp"
#include "view/theme/theme.hpp"

namespace cardtree::gui {

/// A theme's label, ready to draw.
inline TextStyle text_style(const view::Label& label, Align align = Align::left, float width = 0,
                            Rgba tint = {}) {
  return {.size = label.size,
          .color = label.color.with(tint),
          .align = align,
          .typeface = label.font == view::FontRole::title ? Typeface::title : Typeface::body,
          .outline = label.outline.with(tint),
          .width = width};
}

/// What the screens draw with: a canvas, fonts, and the frames of sprite sheets, each decoded and
/// put on the atlas when it is first drawn. Uses no GL.
class Painter {
 public:
  explicit Painter(std::unique_ptr<Fonts> fonts) : fonts_(std::move(fonts)) {}

  [[nodiscard]] Canvas& canvas() { return canvas_; }
  [[nodiscard]] Fonts& fonts() { return *fonts_; }

  /// Call before drawing frames of these looks. It keeps them alive, and forgets any others.
  void use(const Looks& looks);
  /// That of the looks in use, or else std's.
  [[nodiscard]] const view::Theme& theme() const {
    return theme_ != nullptr ? *theme_ : view::standard_theme();
  }

  /// `tint` is what the plate's colours call "tint".
  void plate(const view::Plate& plate, const Rect& rect, Rgba tint = {});
  /// On the rectangle's middle line. Unless the style has a width, it takes the rectangle's.
  void label_in(std::string_view text, const Rect& rect, TextStyle style);

  void box(const Rect& rect, const BoxStyle& style) { canvas_.box(rect, style); }
  void label(std::string_view text, Vec2 at, const TextStyle& style) {
    draw_label(canvas_, *fonts_, text, at, style);
  }
  /// Stretched to the rectangle.
  void frame(const view::SpriteFrame& frame, const Rect& rect, PictureStyle style = {});
  /// As large as fits, and centred.
  void icon(const view::SpriteFrame& frame, const Rect& rect, const PictureStyle& style = {});
  /// Fills the rectangle, and is cut to it.
  void cover(const view::SpriteFrame& frame, const Rect& rect, PictureStyle style = {});
  void sprite(const view::Sprite& sprite);

  /// Images and fonts that could not be read, since the last call.
  Diagnostics take_warnings();
  /// The images that have been drawn from interim files, since the last call. Each is given once.
  std::vector<std::filesystem::path> take_absent_files() { return std::exchange(absent_, {}); }
  /// Forgets the interim files whose real files have come.
  void look_again();

 private:
  struct DecodedFile {
    std::filesystem::file_time_type written{};
    Pixels pixels{};
    bool is_interim = false;
  };

  /// The slot, cut down to a part of its picture, which then counts as the whole.
  static Atlas::Slot cropped(Atlas::Slot slot, const Rect& window);
  void paint_shape(const view::PlateShape& shape, const Rect& rect, Rgba tint);
  void paint_slices(const view::PlateShape& shape, const Rect& rect, const PictureStyle& style);
  const Atlas::Slot& slot_of(const view::SpriteFrame& frame);
  const Pixels& pixels_of(const view::Image& image);

  std::unique_ptr<Fonts> fonts_;
  Canvas canvas_;
  std::optional<Looks> looks_;
  const view::Theme* theme_ = nullptr;
  /// These outlast the looks, so that a reload decodes only the files that changed.
  std::map<std::filesystem::path, DecodedFile> files_;
  std::unordered_map<const view::Image*, Pixels> painted_;
  std::unordered_map<const view::SpriteFrame*, Atlas::Slot> slots_;
  Diagnostics warnings_;
  std::vector<std::filesystem::path> absent_;
};

}  // namespace cardtree::gui
