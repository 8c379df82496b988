#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "cardtree/timeline.hpp"

namespace cardtree::view {

enum class Ease : std::uint8_t { linear, in, out, in_out, back, bounce, elastic, pulse, wiggle };
inline constexpr std::array<std::string_view, 9> kEaseWords{
    "linear", "in", "out", "in_out", "back", "bounce", "elastic", "pulse", "wiggle"};

/// Exactly 0 at a share of 0. Exactly 1 at 1, but for `pulse` and `wiggle`, which are back at 0.
float ease(Ease curve, float share);

/// How much of `length` has passed, from 0 to 1. Something of no length is over at once.
float share_of(Millis elapsed, Millis length);

}  // namespace cardtree::view
