#include <algorithm>
#include <array>

#include "view/canvas/painter.hpp"

namespace cardtree::gui {
namespace {

/// Where the three slices along one axis begin and end.
struct SliceEdges {
  /// As shares of the picture, and on the canvas.
  std::array<float, 4> in_picture{};
  std::array<float, 4> drawn{};
};

/// The borders shrink only where the two would overlap.
SliceEdges slice_edges(float start, float length, float whole, Vec2 borders, float scale) {
  const Vec2 drawn = borders * std::min(scale, length / std::max(1.F, borders.x + borders.y));
  return {{0, borders.x / whole, 1 - borders.y / whole, 1},
          {start, start + drawn.x, start + length - drawn.y, start + length}};
}

}  // namespace

void Painter::plate(const view::Plate& plate, const Rect& rect, Rgba tint) {
  for (const view::PlateShape& shape : plate) {
    const Rect own = shape.rect_in(rect);
    if (shape.turn == 0) {
      paint_shape(shape, own, tint);
    } else {
      const Canvas::Layer turned{canvas_, {own.centre(), shape.turn * kPi / 180}};
      paint_shape(shape, Rect::around({}, own.size()), tint);
    }
  }
}

void Painter::paint_shape(const view::PlateShape& shape, const Rect& rect, Rgba tint) {
  if (rect.w <= 0 || rect.h <= 0) {
    return;
  }
  if (shape.picture == nullptr) {
    canvas_.box(rect, {.fill = shape.fill.with(tint),
                       .to = shape.to ? std::optional{shape.to->with(tint)} : std::nullopt,
                       .radius = shape.radius,
                       .border = shape.border,
                       .line = shape.line.with(tint),
                       .blur = shape.blur});
    return;
  }
  PictureStyle style{.flash = shape.flash.with(tint), .pixelated = !shape.picture->image->smooth};
  if (shape.color) {
    style.tint = shape.color->with(tint);
  }
  if (shape.slice) {
    paint_slices(shape, rect, style);
  } else if (shape.fit == view::Fit::cover) {
    cover(*shape.picture, rect, style);
  } else if (shape.fit == view::Fit::contain) {
    icon(*shape.picture, rect, style);
  } else {
    frame(*shape.picture, rect, style);
  }
}

void Painter::paint_slices(const view::PlateShape& shape, const Rect& rect,
                           const PictureStyle& style) {
  const auto& [left, top, right, bottom] = *shape.slice;
  const Vec2 size = shape.picture->size();
  const SliceEdges across = slice_edges(rect.x, rect.w, size.x, {left, right}, shape.scale);
  const SliceEdges down = slice_edges(rect.y, rect.h, size.y, {top, bottom}, shape.scale);
  const Atlas::Slot& slot = slot_of(*shape.picture);
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 3; ++column) {
      const auto cell = [&](const std::array<float, 4>& xs, const std::array<float, 4>& ys) {
        return Rect{xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]};
      };
      if (const Rect drawn = cell(across.drawn, down.drawn); drawn.w > 0 && drawn.h > 0) {
        canvas_.picture(cropped(slot, cell(across.in_picture, down.in_picture)), drawn, style);
      }
    }
  }
}

}  // namespace cardtree::gui
