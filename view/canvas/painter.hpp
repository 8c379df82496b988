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

namespace cardtree::gui {

/// What the screens draw with: a canvas, fonts, and the frames of sprite sheets, each decoded and
/// put on the atlas when it is first drawn. Uses no GL.
class Painter {
 public:
  explicit Painter(std::unique_ptr<Fonts> fonts) : fonts_(std::move(fonts)) {}

  [[nodiscard]] Canvas& canvas() { return canvas_; }
  [[nodiscard]] Fonts& fonts() { return *fonts_; }

  /// Call before drawing frames of these looks. It keeps them alive, and forgets any others.
  void use(const Looks& looks);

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

 private:
  struct DecodedFile {
    std::filesystem::file_time_type written{};
    Pixels pixels{};
  };

  const Atlas::Slot& slot_of(const view::SpriteFrame& frame);
  const Pixels& pixels_of(const view::Image& image);

  std::unique_ptr<Fonts> fonts_;
  Canvas canvas_;
  std::optional<Looks> looks_;
  /// These outlast the looks, so that a reload decodes only the files that changed.
  std::map<std::filesystem::path, DecodedFile> files_;
  std::unordered_map<const view::Image*, Pixels> painted_;
  std::unordered_map<const view::SpriteFrame*, Atlas::Slot> slots_;
  Diagnostics warnings_;
};

}  // namespace cardtree::gui
