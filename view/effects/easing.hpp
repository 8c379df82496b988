#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "cardtree/timeline.hpp"

namespace cardtree::view {

enum class Ease : std::uint8_t { linear, in, out, in_out, back, bounce, elastic, pulse, wiggle };
inline constexpr std::array<std::string_view, 9> kEaseWords{
    "linear", "in", "out", "in_out", "back", "bounce", "elastic", "pulse", "wiggle"};

/// Exactly 0 at a progress of 0, and exactly 1 at 1. `pulse` and `wiggle` end at 0 instead.
float ease(Ease curve, float progress);

/// A named ease, or a cubic Bézier curve from (0, 0) to (1, 1).
struct Curve {
  Ease named = Ease::linear;
  /// The two control points, as x1, y1, x2, y2. Each x is from 0 to 1.
  std::optional<std::array<float, 4>> bezier{};
};

float ease(const Curve& curve, float progress);

/// How much of `length` has passed, from 0 to 1. Something of no length is over at once.
float progress_of(Millis elapsed, Millis length);

}  // namespace cardtree::view
