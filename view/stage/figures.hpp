#pragma once

#include <span>
#include <vector>

#include "view/stage/pose.hpp"
#include "view/stage/stage.hpp"

namespace cardtree::view {

/// A scene, and how far into it the stage is. Earlier scenes play on while they fade.
struct Playing {
  const Scene* scene = nullptr;
  Millis time = 0;
};

/// A unit as it is at one moment.
struct Figure {
  Placement placement{};
  Pose pose{};
  const Role* role = nullptr;
  /// From the latest scene in which the actor has done anything, with that scene's time.
  const Performance* performance = nullptr;
  Millis time = 0;
  bool flipped = false;
  Color flash{1, 1, 1, 0};

  [[nodiscard]] Vec2 point(const Spot& spot) const;
  [[nodiscard]] const Stint& stint() const {
    return performance->stints[performance->stint_at(time)];
  }
  /// The frame of a stint's track. `ambient` is the time for idle loops.
  [[nodiscard]] const SpriteFrame& frame(const Stint& stint, const Clip& clip,
                                         Millis ambient) const;
};

/// Everyone who has a place. `scenes` are oldest first, and there is at least one.
std::vector<Figure> figures_at(std::span<const Playing> scenes, const Troupe& troupe,
                               const StageOptions& options);

/// Shadows, then each unit with the layers of its statuses.
void draw_figures(std::span<const Figure> figures, const Playback& playback, Millis ambient,
                  DrawList& list);

}  // namespace cardtree::view
