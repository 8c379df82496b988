#include "view/canvas/canvas.hpp"

namespace cardtree::gui {
namespace {

constexpr float kPictureQuad = 0;
constexpr float kGlyphQuad = 1;
constexpr float kBoxQuad = 2;

}  // namespace

Canvas::Layer::Layer(Canvas& canvas, const Transform& transform, float opacity) : canvas_(canvas) {
  const Space outer = canvas.layers_.back();
  const Vec2 axis = Vec2{std::cos(transform.angle), std::sin(transform.angle)} * transform.scale;
  canvas.layers_.push_back({.origin = outer.origin + outer.turn(transform.position),
                            .axis = outer.turn(axis),
                            .scale = outer.scale * transform.scale,
                            .opacity = outer.opacity * opacity});
}

void Canvas::begin(Vec2 pixels) {
  const Transform stage = fit_stage(pixels);
  const Vec2 corner = stage.to_local({});
  pixels_ = pixels;
  bounds_ = {corner.x, corner.y, pixels.x / stage.scale, pixels.y / stage.scale};
  layers_.assign(1, {.origin = stage.position, .axis = {stage.scale, 0}, .scale = stage.scale});
  vertices_.clear();
  batches_.assign(1, {});
  atlas_.begin_frame();
}

Rect Canvas::with_margins(const Rect& rect) const {
  const Rect all = bounds_.grown(2);
  const float left = rect.x <= 0 ? all.x : rect.x;
  const float top = rect.y <= 0 ? all.y : rect.y;
  return {left, top, (rect.right() >= kStage.w ? all.right() : rect.right()) - left,
          (rect.bottom() >= kStage.h ? all.bottom() : rect.bottom()) - top};
}

void Canvas::clip_since(std::size_t first_vertex, const Rect& rect) {
  const Space& space = layers_.front();
  const Vec2 least = space.origin + space.turn({rect.x, rect.y});
  const Vec2 most = least + space.turn(rect.size());
  const auto inside = [&](Vec2 point) {
    return Vec2{std::max(least.x, std::min(point.x, most.x)),
                std::max(least.y, std::min(point.y, most.y))};
  };
  for (std::size_t first = first_vertex; first < vertices_.size(); first += 4) {
    const Vertex from = vertices_[first];
    const Vertex to = vertices_[first + 2];
    const Vec2 size = to.position - from.position;
    const Vec2 middle = from.position + size * 0.5F;
    const bool is_upright =
        vertices_[first + 1].position.y == from.position.y && size.x > 0 && size.y > 0;
    for (std::size_t corner = first; corner < first + 4; ++corner) {
      Vertex& vertex = vertices_[corner];
      if (is_upright) {
        vertex.position = inside(vertex.position);
        const Vec2 into = vertex.position - from.position;
        vertex.uv = {mix(from.uv.x, to.uv.x, into.x / size.x),
                     mix(from.uv.y, to.uv.y, into.y / size.y)};
      } else if (inside(middle) != middle) {
        vertex.position = middle;
      }
    }
  }
}

void Canvas::box(const Rect& rect, const BoxStyle& style) {
  if (rect.w <= 0 || rect.h <= 0) {
    return;
  }
  const float scale = layers_.back().scale;
  const float fade = std::max(1.F, style.blur * scale);
  const Vec2 half = rect.size() * (scale / 2);
  const float radius = std::min({style.radius * scale, half.x, half.y});
  const Rect covered = rect.grown(fade / scale / 2);
  add_quad(covered, Rect::around({}, covered.size() * scale),
           {.color = style.fill,
            .second = style.line,
            .shape = {kBoxQuad, half.x, half.y, radius, style.border * scale, fade}},
           style.to.value_or(style.fill));
}

void Canvas::disc(Vec2 centre, float radius, BoxStyle style) {
  style.radius = radius;
  box(Rect::around(centre, {2 * radius, 2 * radius}), style);
}

void Canvas::line(Vec2 from, Vec2 to, float width, Rgba color) {
  const Vec2 along = to - from;
  const Layer layer{*this,
                    {.position = mix(from, to, 0.5F), .angle = std::atan2(along.y, along.x)}};
  box(Rect::around({}, {length(along) + width, width}), {.fill = color, .radius = width});
}

void Canvas::picture(const Atlas::Slot& slot, const Rect& rect, const PictureStyle& style) {
  use_page(slot.page);
  add_quad(part_of(rect, slot.part), slot.uv,
           {.color = style.tint,
            .second = style.flash,
            .shape = {kPictureQuad, style.grey, style.pixelated ? 1.F : 0.F,
                      style.additive ? 1.F : 0.F}},
           style.tint);
}

void Canvas::glyph(const Glyph& glyph, Vec2 pen, float size, Rgba color, float weight) {
  GlyphSlot& placed = glyphs_[&glyph];
  if (!atlas_.holds(placed.slot)) {
    const GlyphImage field = glyph.field();
    constexpr float kPixel = 1 / Glyph::kFieldEm;
    placed.slot = atlas_.add_mask(field.pixels);
    placed.box = part_of(part_of({0, 0, kPixel, kPixel}, field.rect()), placed.slot.part);
  }
  if (placed.box.w <= 0) {
    return;
  }
  use_page(placed.slot.page);
  const float scale = layers_.back().scale;
  add_quad(
      part_of({pen.x, pen.y, size, size}, placed.box), placed.slot.uv,
      {.color = color,
       .shape = {kGlyphQuad, Glyph::kSpread * size * scale, std::min(weight, size / 10) * scale}},
      color);
}

void Canvas::use_page(int page) {
  if (batches_.back().page != page) {
    batches_.push_back({page, vertices_.size() / 4});
  }
}

void Canvas::add_quad(const Rect& rect, const Rect& uv, Vertex top, Rgba bottom) {
  const Space& space = layers_.back();
  if (space.opacity < 1) {
    top.color = top.color.faded(space.opacity);
    bottom = bottom.faded(space.opacity);
    if (top.shape[0] == kBoxQuad) {
      top.second = top.second.faded(space.opacity);
    }
  }
  const Vec2 corner = space.origin + space.turn({rect.x, rect.y});
  const Vec2 across = space.turn({rect.w, 0});
  const Vec2 down = space.turn({0, rect.h});
  const auto add = [&](Vec2 position, Vec2 at, Rgba color) {
    vertices_.push_back({position, at, color, top.second, top.shape});
  };
  add(corner, {uv.x, uv.y}, top.color);
  add(corner + across, {uv.right(), uv.y}, top.color);
  add(corner + across + down, {uv.right(), uv.bottom()}, bottom);
  add(corner + down, {uv.x, uv.bottom()}, bottom);
}

}  // namespace cardtree::gui
