#include <algorithm>
#include <cmath>
#include <vector>

#include "view/assets/brush.hpp"
#include "view/assets/sheet.hpp"

namespace cardtree::view {
namespace {

/// Which pixels of a frame's rectangle on its image have their centre in one of its triangles.
class PolygonMask {
 public:
  explicit PolygonMask(const SpriteFrame& frame)
      : area_{frame.area.x, frame.area.y, frame.rotated ? frame.area.h : frame.area.w,
              frame.rotated ? frame.area.w : frame.area.h} {
    if (!frame.triangles.empty()) {
      covered_.resize(place_of(area_.x, area_.y + area_.h));
    }
    for (const auto& triangle : frame.triangles) {
      for (int y = area_.y; y < area_.y + area_.h; ++y) {
        cover_row(triangle, y);
      }
    }
  }

  [[nodiscard]] bool covers(int x, int y) const {
    return covered_.empty() || covered_[place_of(x, y)];
  }

 private:
  [[nodiscard]] std::size_t place_of(int x, int y) const {
    return static_cast<std::size_t>((y - area_.y) * area_.w + x - area_.x);
  }

  void cover_row(const std::array<Vec2, 3>& triangle, int y) {
    // A centre that lies on the edge between two triangles must not fall between them.
    constexpr double kSlack = 1e-6;
    const double centre = y + 0.5;
    double left = area_.x + area_.w;
    double right = area_.x;
    for (std::size_t corner = 0; corner < triangle.size(); ++corner) {
      const Vec2 from = triangle.at(corner);
      const Vec2 to = triangle.at((corner + 1) % triangle.size());
      if ((from.y <= centre) != (to.y <= centre)) {
        const double x = from.x + (centre - from.y) * (to.x - from.x) / (to.y - from.y);
        left = std::min(left, x);
        right = std::max(right, x);
      }
    }
    const int last =
        std::min(area_.x + area_.w - 1, static_cast<int>(std::floor(right - 0.5 + kSlack)));
    for (int x = std::max(area_.x, static_cast<int>(std::ceil(left - 0.5 - kSlack))); x <= last;
         ++x) {
      covered_[place_of(x, y)] = true;
    }
  }

  PixelRect area_;
  std::vector<bool> covered_;
};

void straighten_alpha(std::uint8_t* pixel) {
  const int alpha = pixel[3];
  for (int channel = 0; channel < 3 && alpha > 0; ++channel) {
    pixel[channel] =
        static_cast<std::uint8_t>(std::min(255, (pixel[channel] * 255 + alpha / 2) / alpha));
  }
}

float blended_channel(LayerBlend blend, float under, float over) {
  switch (blend) {
    case LayerBlend::normal:
      break;
    case LayerBlend::multiply:
      return under * over;
    case LayerBlend::screen:
      return under + over - under * over;
    case LayerBlend::overlay:
      return under < 0.5F ? 2 * under * over : 1 - 2 * (1 - under) * (1 - over);
    case LayerBlend::darken:
      return std::min(under, over);
    case LayerBlend::lighten:
      return std::max(under, over);
    case LayerBlend::difference:
      return std::abs(under - over);
    case LayerBlend::addition:
      return std::min(under + over, 1.0F);
    case LayerBlend::subtract:
      return std::max(under - over, 0.0F);
  }
  return over;
}

void lay_pixel(Pixels& canvas, int x, int y, const std::uint8_t* over, LayerBlend blend) {
  const std::uint8_t* under = canvas.at(x, y);
  const auto share = [](std::uint8_t value) { return static_cast<float>(value) / 255; };
  const auto channel = [&](int place) {
    const float own = share(over[place]);
    return mix(own, blended_channel(blend, share(under[place]), own), share(under[3]));
  };
  blend_pixel(canvas, x, y, {channel(0), channel(1), channel(2), share(over[3])});
}

void lay(Pixels& canvas, const SpriteFrame& frame, const SpriteFrame::Layer& layer,
         const Pixels& image) {
  const PolygonMask mask{frame};
  const bool premultiplied = frame.image && frame.image->premultiplied.value_or(false);
  const PixelRect& area = layer.area;
  const int right = std::min(area.w, frame.width - layer.trim_x);
  const int bottom = std::min(area.h, frame.height - layer.trim_y);
  for (int v = std::max(0, -layer.trim_y); v < bottom; ++v) {
    for (int u = std::max(0, -layer.trim_x); u < right; ++u) {
      const int x = area.x + (frame.rotated ? area.h - 1 - v : u);
      const int y = area.y + (frame.rotated ? u : v);
      if (x >= image.width || y >= image.height || !mask.covers(x, y)) {
        continue;
      }
      std::array<std::uint8_t, 4> pixel{};
      std::copy_n(image.at(x, y), 4, pixel.data());
      if (premultiplied) {
        straighten_alpha(pixel.data());
      }
      if (std::uint8_t* under = canvas.at(layer.trim_x + u, layer.trim_y + v); under[3] == 0) {
        std::ranges::copy(pixel, under);
      } else {
        lay_pixel(canvas, layer.trim_x + u, layer.trim_y + v, pixel.data(), layer.blend);
      }
    }
  }
}

}  // namespace

Pixels unpack(const SpriteFrame& frame, const Pixels& image) {
  Pixels canvas = Pixels::blank(frame.width, frame.height);
  if (frame.layers.empty()) {
    lay(canvas, frame, {frame.area, frame.trim_x, frame.trim_y}, image);
  }
  for (const SpriteFrame::Layer& layer : frame.layers) {
    lay(canvas, frame, layer, image);
  }
  return canvas;
}

}  // namespace cardtree::view
