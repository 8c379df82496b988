#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "view/assets/draw_list.hpp"

namespace cardtree::view {

/// 1 for a unit that faces right, and -1 for one that faces left.
constexpr float facing(UnitId unit) { return unit.side == Side::hero ? 1 : -1; }

/// A unit's position, scale, turn and opacity, with its tweens applied.
struct UnitTransform {
  /// Its feet, on the stage.
  Vec2 position{};
  /// How far a hop has lifted it off the ground.
  float lift = 0;
  Vec2 scale{1, 1};
  float turn = 0;
  float opacity = 1;
};

/// A point on a unit, as the keys `place` and `offset` give it.
struct AttachPoint {
  enum class Place : std::uint8_t { body, feet, head };

  Place place = Place::body;
  /// Pixels forwards and down.
  Vec2 offset{};
};
inline constexpr std::array<std::string_view, 3> kPlaceWords{"body", "feet", "head"};

/// Where a unit is at one instant, and how large it is.
struct PlacedUnit {
  Placement placement{};
  UnitTransform transform{};
  /// Its width and height, before `placement.scale`.
  Vec2 body{};

  [[nodiscard]] float forwards() const { return facing(placement.unit); }

  /// Where the point is on the stage.
  [[nodiscard]] Vec2 position_of(const AttachPoint& point) const {
    float height = placement.bounds.h;
    if (point.place != AttachPoint::Place::head) {
      height *= point.place == AttachPoint::Place::feet ? 0 : 0.5F;
    }
    const Vec2 offset = Vec2{point.offset.x * forwards(), point.offset.y} * placement.scale;
    return transform.position + offset - Vec2{0, height + transform.lift};
  }
};

}  // namespace cardtree::view
