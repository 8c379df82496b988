#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "view/assets/rgba.hpp"

namespace cardtree::gui {

using view::mix;
using view::Rect;
using view::Rgba;
using view::Vec2;

inline constexpr float kPi = 3.14159265F;

inline float length(Vec2 vector) { return std::sqrt(vector.x * vector.x + vector.y * vector.y); }

/// Leaves a picture its own colours.
inline constexpr Rgba kWhite = Rgba::hex(0xFFFFFF);

/// `part` is from 0 to 1 across `whole`.
constexpr Rect part_of(const Rect& whole, const Rect& part) {
  return {whole.x + part.x * whole.w, whole.y + part.y * whole.h, part.w * whole.w,
          part.h * whole.h};
}

/// Scales, then turns clockwise by `angle` radians, then moves.
struct Transform {
  Vec2 position{};
  float angle = 0;
  float scale = 1;

  /// The inverse transform: from outer coordinates to local ones.
  [[nodiscard]] Vec2 to_local(Vec2 point) const {
    const Vec2 offset = (point - position) * (1 / scale);
    const float cosine = std::cos(angle);
    const float sine = std::sin(angle);
    return {offset.x * cosine + offset.y * sine, offset.y * cosine - offset.x * sine};
  }
  bool operator==(const Transform&) const = default;
};

constexpr Transform mix(const Transform& a, const Transform& b, float share) {
  return {mix(a.position, b.position, share), mix(a.angle, b.angle, share),
          mix(a.scale, b.scale, share)};
}

/// Every screen is laid out on this stage, whatever the window's size.
inline constexpr Rect kStage{0, 0, 1280, 720};

/// The stage, as large as fits and centred in an area of pixels.
inline Transform fit_stage(Vec2 pixels) {
  const float scale = std::max(0.01F, std::min(pixels.x / kStage.w, pixels.y / kStage.h));
  return {.position = (pixels - kStage.size() * scale) * 0.5F, .scale = scale};
}

}  // namespace cardtree::gui
