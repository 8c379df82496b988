#include <algorithm>
#include <array>
#include <cmath>

#include "view/assets/brush.hpp"
#include "view/assets/draw_list.hpp"
#include "view/assets/placeholders.hpp"

namespace cardtree::view {
namespace {

constexpr int kShapeSide = 128;
constexpr int kShapeColumns = 4;

/// Coverage just inside an edge, given the distance to it.
float inside(float distance) { return distance * kShapeSide / 3; }

struct PaintedShape {
  std::string_view name;
  /// Its alpha at a point from -1 to 1 on each axis.
  float (*alpha)(float x, float y);
};

constexpr std::array<PaintedShape, 9> kPaintedShapes{{
    {"dot", [](float x, float y) { return (0.95F - std::hypot(x, y)) * 4; }},
    {"glow",
     [](float x, float y) { return std::pow(std::max(0.0F, 0.95F - x * x - y * y), 2.0F); }},
    {"ring",
     [](float x, float y) {
       const float radius = std::hypot(x, y);
       return std::min(inside(0.95F - radius), std::pow(radius / 0.9F, 7.0F));
     }},
    {"star",
     [](float x, float y) {
       return inside(0.96F - std::pow(std::abs(x), 0.6F) - std::pow(std::abs(y), 0.6F));
     }},
    {"streak", [](float x, float y) { return inside(0.14F * (0.92F - x * x) - std::abs(y)); }},
    {"slash",
     [](float x, float y) {
       return inside(std::min(0.95F - std::hypot(x + 0.55F, y), std::hypot(x + 0.95F, y) - 1.1F));
     }},
    {"plus",
     [](float x, float y) {
       return inside(std::min(0.3F - std::min(std::abs(x), std::abs(y)),
                              0.9F - std::max(std::abs(x), std::abs(y))));
     }},
    {"square", [](float x, float y) { return inside(0.95F - std::max(std::abs(x), std::abs(y))); }},
    {"beam", [](float /*x*/, float y) { return std::pow(1 - y * y, 3.0F); }},
}};

Pixels paint_shapes() {
  const Sheet& sheet = painted_shapes();
  Pixels pixels = Pixels::blank(sheet.frames[0].image->width, sheet.frames[0].image->height);
  const auto centred = [](int pixel) {
    return (static_cast<float>(pixel) + 0.5F) * 2 / kShapeSide - 1;
  };
  for (std::size_t index = 0; index < kPaintedShapes.size(); ++index) {
    const PixelRect& cell = sheet.frames[index].area;
    for (int y = 0; y < kShapeSide; ++y) {
      for (int x = 0; x < kShapeSide; ++x) {
        const float alpha = kPaintedShapes.at(index).alpha(centred(x), centred(y));
        blend_pixel(pixels, cell.x + x, cell.y + y, {1, 1, 1, std::clamp(alpha, 0.0F, 1.0F)});
      }
    }
  }
  return pixels;
}

constexpr int kBackgroundWidth = 640;
constexpr int kBackgroundHeight = 360;

/// The colour at a point from 0 to 1 on each axis.
Color dusk_at(float x, float y) {
  constexpr float kHorizon = kGroundLine / kStageHeight - 0.06F;
  const float sky = std::min(y / kHorizon, 1.0F);
  Color color = mix(Color{0.09F, 0.1F, 0.2F}, Color{0.45F, 0.33F, 0.42F}, sky * sky);
  const auto cover = [&](float top, Color with) {
    color = mix(color, with, std::clamp((y - top) * kBackgroundHeight, 0.0F, 1.0F));
  };
  cover(kHorizon - 0.13F + 0.04F * std::sin(x * 9 + 1) + 0.015F * std::sin(x * 23),
        {0.24F, 0.2F, 0.32F});
  cover(kHorizon - 0.05F + 0.03F * std::sin(x * 6 + 4) + 0.008F * std::sin(x * 31),
        {0.17F, 0.16F, 0.26F});
  cover(kHorizon, mix(Color{0.25F, 0.24F, 0.3F}, Color{0.08F, 0.08F, 0.13F},
                      std::max(0.0F, (y - kHorizon) / (1 - kHorizon))));
  return color;
}

Pixels paint_dusk() {
  Pixels pixels = Pixels::blank(kBackgroundWidth, kBackgroundHeight);
  for (int y = 0; y < kBackgroundHeight; ++y) {
    for (int x = 0; x < kBackgroundWidth; ++x) {
      blend_pixel(pixels, x, y,
                  dusk_at(static_cast<float>(x) / kBackgroundWidth,
                          static_cast<float>(y) / kBackgroundHeight));
    }
  }
  return pixels;
}

}  // namespace

const Sheet& painted_shapes() {
  static const Sheet sheet = [] {
    const auto image = std::make_shared<const Image>(Image{
        .paint = paint_shapes, .width = kShapeSide * kShapeColumns, .height = kShapeSide * 3});
    Sheet shapes{.id = "shapes"};
    for (const PaintedShape& shape : kPaintedShapes) {
      add_cell(shapes, std::string(shape.name), image, kShapeSide);
    }
    return shapes;
  }();
  return sheet;
}

const SpriteFrame& painted_glow() {
  static const SpriteFrame& glow = *painted_shapes().frame("glow");
  return glow;
}

const SpriteFrame& painted_background() {
  static const SpriteFrame frame{
      .name = "background",
      .image = std::make_shared<const Image>(
          Image{.paint = paint_dusk, .width = kBackgroundWidth, .height = kBackgroundHeight}),
      .area = {0, 0, kBackgroundWidth, kBackgroundHeight},
      .width = kBackgroundWidth,
      .height = kBackgroundHeight};
  return frame;
}

}  // namespace cardtree::view
