#pragma once

#include "cardtree/timeline.hpp"

namespace cardtree::gui::workbench {

/// From times to the screen.
struct TimeAxis {
  float left = 0;
  float width = 1;
  float first_ms = 0;
  float span_ms = 1;

  [[nodiscard]] float x_of(Millis time) const {
    return left + (static_cast<float>(time) - first_ms) / span_ms * width;
  }
  [[nodiscard]] float time_at(float x) const { return first_ms + (x - left) / width * span_ms; }
};

}  // namespace cardtree::gui::workbench
