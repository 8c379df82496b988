#pragma once

#include <cardtree/native_effect.hpp>
#include <vector>

/// Something that the game's own renderer can draw.
struct Ring {
  cardtree::UnitId unit;
  float radius = 0;
};

/// A ring that spreads from a unit. The game empties `rings` before each frame.
inline cardtree::NativeEffect ripple(std::vector<Ring>& rings) {
  return {.id = "ripple",
          .params = {"radius"},
          .ms = 400,
          .draw = [&rings](const cardtree::EffectCall& call) {
            if (call.unit) {
              rings.push_back({*call.unit, call.arguments[0] * call.progress});
            }
          }};
}
