#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <unordered_map>
#include <vector>

#include "view/canvas/atlas.hpp"
#include "view/fonts/fonts.hpp"

namespace cardtree::gui {

/// A rectangle with round corners: a panel, a bar, a disc, a shadow or a glow.
struct BoxStyle {
  Rgba fill{};
  /// The fill at the bottom, for a gradient.
  std::optional<Rgba> to{};
  float radius = 0;
  /// A line inside the edge.
  float border = 0;
  Rgba line{};
  /// The width over which the edge fades.
  float blur = 0;
};

struct PictureStyle {
  Rgba tint = kWhite;
  /// Painted over the picture, as strongly as its alpha says.
  Rgba flash{};
  /// From 0, its own colours, to 1.
  float grey = 0;
  /// Shows each of its pixels as a square.
  bool pixelated = false;
  /// Adds its light to what is behind it instead of covering that.
  bool additive = false;
};

/// One frame as a list of quads, in the order drawn. Pictures, glyphs and boxes share one shader,
/// so only a change of atlas page starts another batch. Uses no GL.
class Canvas {
 public:
  struct Vertex {
    Vec2 position{};
    /// On the page; for a box, in pixels from its centre.
    Vec2 uv{};
    Rgba color{};
    /// A picture's flash, or a box's line.
    Rgba second{};
    /// The kind of quad, then its numbers, as the shader reads them.
    std::array<float, 6> shape{};
  };

  struct Batch {
    int page = 0;
    std::size_t first_quad = 0;
  };

  /// While it lives, all that is drawn is transformed and faded.
  class [[nodiscard]] Layer {
   public:
    Layer(Canvas& canvas, const Transform& transform, float opacity = 1);
    Layer(const Layer&) = delete;
    Layer& operator=(const Layer&) = delete;
    ~Layer() { canvas_.layers_.pop_back(); }

   private:
    Canvas& canvas_;
  };

  /// Starts a frame of this many pixels, to be drawn in the coordinates of `kStage`.
  void begin(Vec2 pixels);
  [[nodiscard]] Vec2 pixels() const { return pixels_; }
  /// All that is visible: the stage, and the margins that the frame's shape leaves.
  [[nodiscard]] const Rect& bounds() const { return bounds_; }
  /// The rectangle, with each side that touches the stage's edge moved out past the margins.
  [[nodiscard]] Rect with_margins(const Rect& rect) const;
  /// Cuts the quads from this vertex on to a rectangle of the stage. One that is turned is kept or
  /// dropped whole.
  void clip_since(std::size_t first_vertex, const Rect& rect);

  void box(const Rect& rect, const BoxStyle& style);
  void disc(Vec2 centre, float radius, BoxStyle style);
  /// With round ends.
  void line(Vec2 from, Vec2 to, float width, Rgba color);
  /// `rect` is for the whole picture; a negative width or height mirrors it.
  void picture(const Atlas::Slot& slot, const Rect& rect, const PictureStyle& style = {});
  /// `weight` moves the outline outwards, by up to a tenth of `size`.
  void glyph(const Glyph& glyph, Vec2 pen, float size, Rgba color, float weight);

  [[nodiscard]] Atlas& atlas() { return atlas_; }
  /// Four to a quad, clockwise from the top left.
  [[nodiscard]] const std::vector<Vertex>& vertices() const { return vertices_; }
  [[nodiscard]] const std::vector<Batch>& batches() const { return batches_; }

 private:
  /// From local coordinates to pixels.
  struct Space {
    Vec2 origin{};
    /// Where the local x axis points; its length is `scale`.
    Vec2 axis{1, 0};
    float scale = 1;
    float opacity = 1;

    [[nodiscard]] Vec2 turn(Vec2 local) const {
      return {axis.x * local.x - axis.y * local.y, axis.y * local.x + axis.x * local.y};
    }
  };

  /// A glyph's distance field on the atlas.
  struct GlyphSlot {
    Atlas::Slot slot{};
    /// In ems from the pen; empty if the glyph leaves no mark.
    Rect box{};
  };

  void use_page(int page);
  void add_quad(const Rect& rect, const Rect& uv, Vertex top, Rgba bottom);

  Atlas atlas_;
  std::unordered_map<const Glyph*, GlyphSlot> glyphs_;
  std::vector<Vertex> vertices_;
  std::vector<Batch> batches_;
  std::vector<Space> layers_;
  Vec2 pixels_;
  Rect bounds_;
};

}  // namespace cardtree::gui
