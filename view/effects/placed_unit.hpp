#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "view/assets/draw_list.hpp"

namespace cardtree::view {

/// 1 for a unit that faces right, and -1 for one that faces left.
constexpr float facing(UnitId unit) { return unit.side == Side::hero ? 1 : -1; }

/// A tint of no strength has no colour to lend to the mix.
constexpr Color mix_tints(Color from, Color to, float share) {
  const auto clear = [](Color color) { return Color{color.r, color.g, color.b, 0}; };
  return mix(from.a == 0 ? clear(to) : from, to.a == 0 ? clear(from) : to, share);
}

/// The position, scale, turn and colour of a unit or a card, with its tweens applied.
struct UnitTransform {
  /// Its feet, on the stage.
  Vec2 position{};
  /// How far a hop has lifted it off the ground.
  float lift = 0;
  Vec2 scale{1, 1};
  float turn = 0;
  float opacity = 1;
  /// The alpha is its strength.
  Color tint{1, 1, 1, 0};
  /// For a card, see `CardPose::away`.
  float away = 0;

  /// Moves a share of the way back to what it was before an action's tweens.
  void ease_back(const UnitTransform& base, float share) {
    position = mix(position, base.position, share);
    scale = mix(scale, base.scale, share);
    turn = mix(turn, base.turn, share);
    opacity = mix(opacity, base.opacity, share);
    tint = mix_tints(tint, base.tint, share);
    away = mix(away, base.away, share);
  }
};

/// A point on a unit, as the keys `place`, `socket` and `offset` give it.
struct AttachPoint {
  enum class Place : std::uint8_t { body, feet, head };

  Place place = Place::body;
  /// Pixels forwards and down.
  Vec2 offset{};
  /// It takes the place of `place` on a unit whose actor has it.
  std::string socket{};
};
inline constexpr std::array<std::string_view, 3> kPlaceWords{"body", "feet", "head"};

/// Where a unit is at one instant, and how large it is.
struct PlacedUnit {
  struct Socket {
    std::string_view name{};
    /// On the stage.
    Vec2 position{};
  };

  Placement placement{};
  UnitTransform transform{};
  /// Its width and height, before `placement.scale`.
  Vec2 body{};
  std::vector<Socket> sockets{};

  [[nodiscard]] float forwards() const { return facing(placement.unit); }

  [[nodiscard]] std::optional<Vec2> socket(std::string_view name) const {
    const auto found = std::ranges::find(sockets, name, &Socket::name);
    return found == sockets.end() ? std::nullopt : std::optional{found->position};
  }

  /// Where the point is on the stage.
  [[nodiscard]] Vec2 position_of(const AttachPoint& point) const {
    float height = placement.bounds.h;
    if (point.place != AttachPoint::Place::head) {
      height *= point.place == AttachPoint::Place::feet ? 0 : 0.5F;
    }
    const Vec2 offset = Vec2{point.offset.x * forwards(), point.offset.y} * placement.scale;
    return socket(point.socket).value_or(transform.position - Vec2{0, height + transform.lift}) +
           offset;
  }
};

/// The two ends of a projectile or a beam, as the keys `socket` and `to_socket` give them.
struct Route {
  std::string socket{};
  std::string to_socket{};

  /// Without the socket, it starts before the unit's chest, or in its middle after a bounce.
  [[nodiscard]] Vec2 start(const PlacedUnit& unit, bool bounced) const {
    if (bounced) {
      return end(unit);
    }
    return unit.socket(socket).value_or(unit.position_of({.offset = {unit.body.x * 0.35F, -12}}));
  }
  [[nodiscard]] Vec2 end(const PlacedUnit& unit) const {
    return unit.position_of({.socket = to_socket});
  }
};

}  // namespace cardtree::view
