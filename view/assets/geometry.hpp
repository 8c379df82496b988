#pragma once

namespace cardtree::view {

/// Pixels from the top left, y downwards.
struct Vec2 {
  float x = 0;
  float y = 0;

  bool operator==(const Vec2&) const = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float by) { return {a.x * by, a.y * by}; }
};

struct Rect {
  float x = 0;
  float y = 0;
  float w = 0;
  float h = 0;

  static constexpr Rect around(Vec2 centre, Vec2 size) {
    return {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
  }
  [[nodiscard]] constexpr float right() const { return x + w; }
  [[nodiscard]] constexpr float bottom() const { return y + h; }
  [[nodiscard]] constexpr Vec2 size() const { return {w, h}; }
  [[nodiscard]] constexpr Vec2 centre() const { return {x + w / 2, y + h / 2}; }
  [[nodiscard]] constexpr Rect grown(float by) const {
    return {x - by, y - by, w + 2 * by, h + 2 * by};
  }
  [[nodiscard]] constexpr Rect moved(Vec2 by) const { return {x + by.x, y + by.y, w, h}; }
  [[nodiscard]] constexpr bool overlaps(const Rect& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }
  [[nodiscard]] constexpr bool contains(Vec2 point) const {
    return point.x >= x && point.x < x + w && point.y >= y && point.y < y + h;
  }
  bool operator==(const Rect&) const = default;
};

struct PixelRect {
  int x = 0;
  int y = 0;
  int w = 0;
  int h = 0;

  bool operator==(const PixelRect&) const = default;
};

/// Each channel from 0 to 1; alpha is not premultiplied.
struct Color {
  float r = 1;
  float g = 1;
  float b = 1;
  float a = 1;

  bool operator==(const Color&) const = default;
  friend constexpr Color operator*(Color x, Color y) {
    return {x.r * y.r, x.g * y.g, x.b * y.b, x.a * y.a};
  }
};

constexpr float mix(float from, float to, float progress) { return from + (to - from) * progress; }
constexpr Vec2 mix(Vec2 from, Vec2 to, float progress) { return from + (to - from) * progress; }
constexpr Color mix(Color from, Color to, float progress) {
  return {mix(from.r, to.r, progress), mix(from.g, to.g, progress), mix(from.b, to.b, progress),
          mix(from.a, to.a, progress)};
}

}  // namespace cardtree::view
