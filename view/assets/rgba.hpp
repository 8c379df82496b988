#pragma once

#include <algorithm>
#include <cstdint>

#include "view/assets/geometry.hpp"

namespace cardtree::view {

/// A colour as the renderer takes it: a byte a channel, alpha not premultiplied.
struct Rgba {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  /// From 0xRRGGBB.
  static constexpr Rgba hex(std::uint32_t rgb, float opacity = 1) {
    return Rgba{static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
                static_cast<std::uint8_t>(rgb), 255}
        .faded(opacity);
  }
  static constexpr Rgba of(const Color& color) {
    const auto byte = [](float share) {
      return static_cast<std::uint8_t>(std::clamp(share, 0.F, 1.F) * 255);
    };
    return {byte(color.r), byte(color.g), byte(color.b), byte(color.a)};
  }
  [[nodiscard]] constexpr Color color() const {
    const auto share = [](float byte) { return byte / 255; };
    return {share(r), share(g), share(b), share(a)};
  }
  [[nodiscard]] constexpr Rgba faded(float opacity) const {
    return {r, g, b,
            static_cast<std::uint8_t>(static_cast<float>(a) * std::clamp(opacity, 0.F, 1.F))};
  }
  bool operator==(const Rgba&) const = default;
};

constexpr Rgba mix(Rgba a, Rgba b, float share) {
  const auto channel = [share](float from, float to) {
    return static_cast<std::uint8_t>(mix(from, to, share));
  };
  return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a)};
}

}  // namespace cardtree::view
