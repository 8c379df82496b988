#pragma once

#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "view/actors/actor.hpp"

namespace cardtree::view {

/// A time for which a part stands still, because its next cue waits for an earlier change.
struct Hold {
  Millis start = 0;
  Millis end = 0;
};

/// A part's request that an actor enter a state or play a clip.
struct StateRequest {
  Millis at = 0;
  /// When the part ends. A looping state lasts until then.
  Millis until = 0;
  std::string_view state{};
  std::string_view clip{};
  /// When the clip's hits should land.
  std::vector<Millis> cues{};
  /// When the next part needs the actor, so the clip must be over. 0 if none does.
  Millis needed_at = 0;
  /// In order. The clip stands still with its part.
  std::vector<Hold> holds{};
  /// The pace's factor for the length of the clip.
  double scale = 1;
  /// The clip ends before the first of its hits that has no cue.
  bool cut_short = false;
};

struct VitalsChange {
  Millis at = 0;
  Vitals vitals{};
};

/// The time from entering a state to leaving it.
struct StateSpan {
  /// A start that is long before any tree.
  static constexpr Millis kAlways = -kMaxMs * 1000;
  /// The end of a span that nothing ends.
  static constexpr Millis kOpen = std::numeric_limits<Millis>::max();

  /// At the time `at`, the clip is `clip` ms in. It runs at an even speed between keyframes, and at
  /// its own speed after the last.
  struct Keyframe {
    Millis at = 0;
    Millis clip = 0;
  };

  const ActorState* state = nullptr;
  Tracks tracks{};
  /// `kAlways` for the state that the actor was in already.
  Millis start = kAlways;
  Millis end = kOpen;
  std::vector<Keyframe> keyframes{};

  [[nodiscard]] Millis clip_time(Millis time) const;
  [[nodiscard]] bool loops(const Clip& clip) const { return clip.loop.value_or(state->loop); }
};

/// The states that one actor goes through during one tree.
struct StateTimeline {
  /// A request that the state machine turned down. The workbench lists them.
  struct Refusal {
    Millis at = 0;
    std::string from{};
    std::string to{};
    std::string reason{};
  };

  /// Each begins as the one before it ends. The first and the last are rest states.
  std::vector<StateSpan> spans{};
  std::vector<Refusal> refusals{};

  /// The index of the span at a time.
  [[nodiscard]] std::size_t span_at(Millis time) const;
};

/// Runs the actor's state machine. `changes` are in order of time; `requests` need not be.
StateTimeline run_state_machine(const Actor& actor, Vitals vitals,
                                const std::vector<VitalsChange>& changes,
                                const std::vector<StateRequest>& requests);

}  // namespace cardtree::view
