#pragma once

#include <optional>
#include <span>
#include <vector>

#include "view/stage/scene.hpp"
#include "view/stage/stage.hpp"

namespace cardtree::view {

/// A scene and the time within it. Several are active while earlier ones linger.
struct ActiveScene {
  const Scene* scene = nullptr;
  Millis time = 0;
};

/// A unit as it is at one instant.
struct StageUnit {
  Placement placement{};
  UnitTransform transform{};
  const UnitAppearance* appearance = nullptr;
  /// From the latest scene in which the actor has done anything, with that scene's time.
  const StateTimeline* states = nullptr;
  Millis time = 0;
  bool flipped = false;
  Color flash{1, 1, 1, 0};
  /// The time for idle loops.
  Millis idle_time = 0;

  /// With its sockets where the frame that it shows has them.
  [[nodiscard]] PlacedUnit placed() const;
  /// One of its frames, placed and transformed. `offset` is its root motion.
  [[nodiscard]] Sprite sprite(const SpriteFrame& shown, Vec2 offset) const;
  /// How far its clips' root motion has moved its sprite.
  [[nodiscard]] Vec2 root_offset() const;
  [[nodiscard]] const StateSpan& span() const { return states->spans[states->span_at(time)]; }
  /// The frame to show for one of a span's clips. `ambient` is the time for idle loops.
  [[nodiscard]] const SpriteFrame& frame(const StateSpan& span, const Clip& clip,
                                         Millis ambient) const;
};

/// Every unit in the layout. `scenes` are oldest first, and there is at least one.
std::vector<StageUnit> units_at(std::span<const ActiveScene> scenes,
                                const BattleAppearance& appearances, const StageOptions& options);

/// One unit as a single scene has it at a time, which need not be the present. Unset if it is not
/// on the stage.
std::optional<PlacedUnit> unit_in(const ActiveScene& active, std::optional<UnitId> id,
                                  const BattleAppearance& appearances, bool reduced_motion = false);

/// Shadows, then each unit with the tints and auras of its statuses.
void draw_units(std::span<const StageUnit> units, const Playback& playback, Millis ambient,
                DrawList& list);

}  // namespace cardtree::view
