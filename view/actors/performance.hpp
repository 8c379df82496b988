#pragma once

#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "view/actors/actor.hpp"

namespace cardtree::view {

/// What a part asks of an actor.
struct Request {
  Millis at = 0;
  /// When a looping state is let go.
  Millis until = 0;
  std::string_view state{};
  std::string_view clip{};
  /// When the clip's hits should land.
  std::vector<Millis> cues{};
  /// When the actor is needed for something else, so that the clip should be over; 0 for never.
  Millis needed_at = 0;
};

struct VitalsChange {
  Millis at = 0;
  Vitals vitals{};
};

/// An unbroken stay in one state.
struct Stint {
  static constexpr Millis kAlways = -kMaxMs * 1000;
  static constexpr Millis kOpen = std::numeric_limits<Millis>::max();

  /// At this time the clip has got this far. Between knots it runs evenly, and after the last at
  /// its own pace.
  struct Knot {
    Millis at = 0;
    Millis clip = 0;
  };

  const State* state = nullptr;
  Tracks tracks{};
  /// `kAlways` for the state that the actor was in already.
  Millis start = kAlways;
  Millis end = kOpen;
  std::vector<Knot> knots{};

  [[nodiscard]] Millis clip_time(Millis time) const;
  [[nodiscard]] bool loops(const Clip& clip) const { return clip.loop.value_or(state->loop); }
};

/// All that one actor does during one tree.
struct Performance {
  struct Refusal {
    Millis at = 0;
    std::string from{};
    std::string to{};
    std::string reason{};
  };

  /// Each begins as the one before it ends. The first and the last are states of rest.
  std::vector<Stint> stints{};
  std::vector<Refusal> refusals{};

  /// The place of the stint at a time.
  [[nodiscard]] std::size_t stint_at(Millis time) const;
};

/// Runs the actor's state machine. `changes` are in order of time; `requests` need not be.
Performance perform(const Actor& actor, Vitals vitals, const std::vector<VitalsChange>& changes,
                    const std::vector<Request>& requests);

}  // namespace cardtree::view
