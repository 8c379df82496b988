#pragma once

#include <optional>

#include "cardtree/content.hpp"
#include "view/assets/value_reader.hpp"

namespace cardtree::view {

/// How long trees speed up: the `pace` of a pack's header. Each factor multiplies a part's length.
struct Pace {
  /// For every part, on top of the others.
  double scale = 1;
  /// For each time that the same unit has already played the part in this command.
  double repeat = 0.8;
  /// For each trigger that encloses the part, after the first.
  double depth = 0.85;
  /// Those two never take a part below this.
  double shortest = 0.2;
  /// The longest that one command may take.
  Millis budget = 6000;
};

/// Unset if no pack declares a pace. For each key, the last pack that has it wins.
std::optional<Pace> read_pace(const Content& content, ValueReader& reader);

}  // namespace cardtree::view
