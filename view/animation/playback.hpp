#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "cardtree/battle.hpp"
#include "cardtree/looks.hpp"
#include "view/animation/walk.hpp"

namespace cardtree::view {

/// The longest that anything stays on the stage after its tree has ended.
inline constexpr Millis kAfterglow = 3000;

/// One tree, and all that is needed to play it without those before it.
struct Act {
  ActionTree tree{};
  AnimationTree animations{};
  Timeline timeline{};
  const Snapshot* before = nullptr;
  Snapshot after{};
  /// On the animator's clock.
  Millis start = 0;
  /// For the view's own random picks.
  std::uint64_t seed = 0;
  /// How long the clock stood at its end while the players thought. Only what is fading goes on
  /// meanwhile. A seek forgets it.
  Millis waited = 0;

  [[nodiscard]] Millis end() const { return start + timeline.length(); }
};

/// What an Animator holds. See there for each function's contract.
class Playback {
 public:
  Playback(Looks looks, std::optional<Encounter> encounter, Snapshot start);
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;

  void push(ActionTree tree);
  std::vector<Marker> advance(Millis elapsed);
  void skip();
  void seek(Millis time);
  void seek(std::size_t place, Millis time);

  [[nodiscard]] const Looks& looks() const { return looks_; }
  [[nodiscard]] const Troupe& troupe() const { return troupe_; }
  [[nodiscard]] const std::deque<Act>& acts() const { return acts_; }
  [[nodiscard]] const Snapshot& shown() const { return shown_; }
  [[nodiscard]] Millis now() const { return now_; }
  [[nodiscard]] Millis end() const { return acts_.empty() ? 0 : acts_.back().end(); }
  [[nodiscard]] bool busy() const { return begun_ < acts_.size() || walk_.has_value(); }
  /// How many acts have begun; the last of them is the current one.
  [[nodiscard]] std::size_t begun() const { return begun_; }

 private:
  void begin(std::size_t place);
  /// Walks the current act on to a time on the clock, or to its end.
  void walk_to(Millis time, std::vector<Marker>& passed);

  Looks looks_;
  std::optional<Encounter> encounter_;
  Troupe troupe_;
  Snapshot start_;
  Snapshot shown_;
  std::deque<Act> acts_;
  std::size_t begun_ = 0;
  /// Of the current act, until it ends.
  std::optional<Walk> walk_;
  Millis now_ = 0;
};

}  // namespace cardtree::view
