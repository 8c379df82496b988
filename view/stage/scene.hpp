#pragma once

#include <map>
#include <optional>
#include <vector>

#include "view/actors/performance.hpp"
#include "view/animation/playback.hpp"
#include "view/assets/draw_list.hpp"

namespace cardtree::view {

/// How long a unit takes to ease back when its action ends, and to find a new place in its row.
inline constexpr Millis kSettleMs = 240;
inline constexpr Millis kFlightMs = 280;
inline constexpr Millis kPopupMs = 900;
inline constexpr float kPopupRise = 56;

/// One playing of an effect, on one unit.
struct Showing {
  const Effect* effect = nullptr;
  Millis start = 0;
  Millis ms = 0;
  std::optional<UnitId> unit{};
  /// Where a projectile or a move goes.
  std::optional<UnitId> target{};
  NodeIndex node = kNoNode;
  std::uint64_t seed = 0;
};

/// The tweens that one action puts on one unit.
struct Gesture {
  NodeIndex node = kNoNode;
  std::vector<Showing> tweens{};
  /// When the unit starts to ease back.
  Millis release = 0;
};

/// A number or some words that rise from a unit.
struct Popup {
  Millis start = 0;
  Millis ms = kPopupMs;
  UnitId unit{};
  /// Its position is an offset that keeps it clear of the one before.
  FloatingText text{};
  /// If set, the text is this in the player's language.
  const Json* phrase = nullptr;
};

/// One unit's share of a scene.
struct Script {
  struct Interval {
    Millis start = 0;
    Millis end = 0;
  };
  enum class Presence : std::uint8_t { standing, dead, gone };
  struct PresenceChange {
    Millis at = 0;
    Presence presence = Presence::standing;
  };

  Performance performance{};
  std::vector<Gesture> gestures{};
  std::vector<Interval> flips{};
  /// The first is from before the scene.
  std::vector<PresenceChange> presence{};
};

/// The rows start to slide from one layout to another.
struct Reflow {
  Millis at = 0;
  std::vector<Placement> from{};
  /// It keeps those who are fading out.
  std::vector<Placement> to{};
};

/// All that happens on the stage because of one tree, with times from that tree's start. Drawing
/// only reads it.
struct Scene {
  struct Flight {
    Millis start = 0;
    CardFlight card{};
  };

  const Act* act = nullptr;
  /// The first is from before the scene.
  std::vector<Reflow> reflows{};
  std::map<UnitId, Script> scripts{};
  /// Each in order of its start.
  std::vector<Showing> showings{};
  std::vector<Showing> sounds{};
  std::vector<Popup> popups{};
  std::vector<Flight> flights{};
  /// When nothing of it moves any more.
  Millis still_at = 0;

  /// Everyone's place at rest, with no opacity worked in.
  [[nodiscard]] std::vector<Placement> placements(Millis time) const;
};

Scene stage_scene(const Act& act, const Looks& looks, const Troupe& troupe);

/// How visible a unit is at a time, as it arrives, dies or leaves.
float presence_at(const Script& script, Side side, Millis time);

}  // namespace cardtree::view
