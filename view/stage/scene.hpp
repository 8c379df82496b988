#pragma once

#include <map>
#include <optional>
#include <vector>

#include "view/actors/state_timeline.hpp"
#include "view/animation/playback.hpp"
#include "view/assets/draw_list.hpp"
#include "view/stage/board_layout.hpp"

namespace cardtree::view {

/// How long a unit takes to ease back when its action ends, and to find a new place in its row.
inline constexpr Millis kSettleMs = 240;
/// How long a dead enemy lies, and then takes to fade.
inline constexpr Millis kLyingMs = 750;
inline constexpr Millis kVanishMs = 350;
inline constexpr Millis kFlightMs = 280;
inline constexpr Millis kPopupMs = 900;
inline constexpr float kPopupRise = 56;
inline constexpr Millis kBannerMs = 1000;
/// How long a duel's played card stays to be read.
inline constexpr Millis kPlayedCardMs = 1500;

/// A part effect, played once on one unit.
struct EffectInstance {
  const PartEffect* effect = nullptr;
  Millis start = 0;
  Millis ms = 0;
  std::optional<UnitId> unit{};
  /// The other unit, such as the one that a projectile or a move goes to.
  std::optional<UnitId> target{};
  /// `kNoNode` for an effect of an actor's state.
  NodeIndex node = kNoNode;
  std::uint64_t seed = 0;
  /// Set if it is on a card, and `unit` is then the action's source.
  std::optional<CardId> card{};
  /// See `TweenContext::card_centre`.
  Vec2 card_centre{};
  /// See `DrawContext::bounced`.
  bool bounced = false;

  [[nodiscard]] EffectTime time_at(Millis time) const { return {time - start, ms, effect->curve}; }
};

/// The tweens that one action puts on one unit, on one card or on the camera.
struct TweenGroup {
  NodeIndex node = kNoNode;
  std::vector<EffectInstance> tweens{};
  /// When the unit starts to ease back.
  Millis release = 0;
  /// Set if the unit died during this action. Its tweens stop then, and at `release` it fades over
  /// to its own place instead of sliding there.
  std::optional<Millis> fell_at{};
};

/// A number or some words that rise from a unit.
struct Popup {
  Millis start = 0;
  Millis ms = kPopupMs;
  UnitId unit{};
  FloatingText text{};
  /// If set, this comes before the text, in the player's language.
  const Json* phrase = nullptr;
  /// When each equal popup that was merged into this one starts.
  std::vector<Millis> repeats{};
  /// When newer popups leave no room for it.
  Millis gives_way_at = kForever;

  [[nodiscard]] Millis end() const { return start + ms; }
};

/// A sound, and when it starts.
struct SoundInstance {
  Millis start = 0;
  /// Its file is never null.
  PickedSound sound{};
  /// The unit that it comes from, which sets its pan.
  std::optional<UnitId> unit{};
};

/// All that happens to one unit in a scene.
struct UnitTimeline {
  struct Interval {
    Millis start = 0;
    Millis end = 0;
  };
  enum class Presence : std::uint8_t { standing, dead, gone };
  struct PresenceChange {
    Millis at = 0;
    Presence presence = Presence::standing;
    /// Dead, it lies on the stage instead of fading away.
    bool lies = false;
  };

  StateTimeline states{};
  std::vector<TweenGroup> tween_groups{};
  std::vector<Interval> flips{};
  /// In order of time. The first gives its presence before the scene.
  std::vector<PresenceChange> presence{};
};

/// The rows start to slide from one layout to another.
struct LayoutChange {
  Millis at = 0;
  std::vector<Placement> from{};
  /// Units that are fading out keep their old placements here.
  std::vector<Placement> to{};
};

/// All that happens on the stage because of one tree, with times from that tree's start. Drawing
/// only reads it.
struct Scene {
  struct Flight {
    Millis start = 0;
    CardFlight card{};
  };

  /// A side's turn begins, or it plays a card.
  struct Announcement {
    Millis start = 0;
    Millis ms = 0;
    Side side = Side::hero;
    CardId card{};
  };

  const QueuedTree* queued = nullptr;
  BoardLayout board{};
  /// In order of time. The first gives the layout before the scene.
  std::vector<LayoutChange> layouts{};
  std::map<UnitId, UnitTimeline> units{};
  std::map<CardId, std::vector<TweenGroup>> card_groups{};
  std::vector<TweenGroup> camera_groups{};
  /// These four lists are in order of start. `effects` has the colour, draw and native effects.
  std::vector<EffectInstance> effects{};
  std::vector<SoundInstance> sounds{};
  std::vector<Popup> popups{};
  std::vector<Flight> flights{};
  /// In preorder.
  std::vector<Announcement> banners{};
  std::vector<Announcement> played_cards{};
  /// When nothing of it moves any more.
  Millis still_at = 0;

  /// Where each unit stands at rest. The opacities are all 1; see `presence_at`.
  [[nodiscard]] std::vector<Placement> placements(Millis time) const;
};

Scene build_scene(const QueuedTree& queued, const Looks& looks,
                  const BattleAppearance& appearances);

enum class Lying : std::uint8_t { counts, fades };

/// How visible a unit is at a time, as it arrives, dies or leaves. With `Lying::fades`, a dead unit
/// that lies on the stage is taken to fade like any other.
float presence_at(const UnitTimeline& timeline, Millis time, Lying lying = Lying::counts);

}  // namespace cardtree::view
