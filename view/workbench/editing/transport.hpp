#pragma once

#include <limits>
#include <optional>

#include "view/workbench/editing/battle_history.hpp"

namespace cardtree::view {

/// A time within one tree, so that retiming earlier commands does not move it.
struct Playhead {
  std::size_t tree = 0;
  /// From the start of that tree.
  Millis ms = 0;

  bool operator==(const Playhead&) const = default;
};

/// A `Playhead::ms` that stands for the end of its tree.
inline constexpr Millis kTreeEnd = std::numeric_limits<Millis>::max();

enum class StepSize : std::uint8_t { frame, action, command };
inline constexpr Millis kFrameMs = 16;

/// Plays, pauses, steps, seeks and loops an animator. Each call may be given a different animator.
class Transport {
 public:
  bool playing = false;
  float speed = 1;
  /// While set, playing repeats this action.
  std::optional<ActionRef> loop{};

  [[nodiscard]] const Playhead& playhead() const { return playhead_; }
  /// Goes as near as the animator allows.
  void seek(Animator& animator, Playhead playhead);
  /// To a time on the whole battle's clock.
  void seek(Animator& animator, Millis time);
  /// Pauses. `direction` is 1 or -1.
  void step(Animator& animator, StepSize size, int direction);
  /// Lets real time pass.
  void advance(Animator& animator, Millis elapsed);

 private:
  void step_action(Animator& animator, int direction);

  Playhead playhead_;
  /// The fraction of a millisecond that a slow speed has left over.
  float spare_ = 0;
};

}  // namespace cardtree::view
