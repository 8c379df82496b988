#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "cardtree/battle.hpp"
#include "cardtree/looks.hpp"
#include "view/animation/time_warp.hpp"
#include "view/animation/walk.hpp"

namespace cardtree::view {

/// The longest that anything stays on the stage after its tree has ended.
inline constexpr Millis kMaxLingerMs = 3000;

/// A part fades to another background.
struct BackgroundChange {
  Millis start = 0;
  Millis ms = 0;
  Curve curve{};
  /// Never null.
  const SpriteFrame* frame = nullptr;
};

/// A part chooses other music or ambience.
struct SoundtrackChange {
  Millis start = 0;
  Soundtrack chosen{};
};

/// A tree that was pushed, with all that is needed to play it without playing the earlier ones.
struct QueuedTree {
  ActionTree tree{};
  AnimationTree animations{};
  /// What the walk passed, in order, on the clock but timed from the tree's start.
  std::vector<Marker> markers{};
  /// In the walk's time, as the stage needs it.
  Timeline timeline{};
  /// What is shown as it begins. That includes its first `setup_changes` changes.
  const Snapshot* before = nullptr;
  Snapshot after{};
  /// Leaving a run's battle clears the scene and builds the party again. This many changes do that.
  /// They number units and cards anew, so they appear as one, and nothing earlier lingers.
  std::size_t setup_changes = 0;
  const BattleAppearance* appearances = nullptr;
  bool in_run = false;
  /// On the animator's clock.
  Millis start = 0;
  /// For the view's own random picks.
  std::uint64_t seed = 0;
  /// How long the clock has stood at this tree's end, waiting for a command. Popups and other
  /// lingering effects run on during that time. A seek resets it.
  Millis waited = 0;

  TimeWarp warp{};
  /// `timeline` through `warp`. Unset if the warp is empty.
  std::optional<Timeline> warped{};
  /// How far the warps of all earlier trees have held the stage back.
  Millis lag_before = 0;
  /// In order of start.
  std::vector<BackgroundChange> backgrounds{};
  /// What earlier trees have changed the background to. Null if none has.
  const SpriteFrame* background_before = nullptr;
  /// In order of start.
  std::vector<SoundtrackChange> soundtracks{};
  /// What earlier trees have chosen.
  Soundtrack soundtrack_before{};

  /// The times that the animator's clock sees.
  [[nodiscard]] const Timeline& clock_timeline() const { return warped ? *warped : timeline; }
  [[nodiscard]] Millis end() const { return start + clock_timeline().length(); }
  /// How far the walk is behind the clock, at a time from the tree's start.
  [[nodiscard]] Millis lag_at(Millis time) const { return time - warp.walk_time(time); }
  /// What parts have chosen up to a time of the walk, those of earlier trees too.
  [[nodiscard]] Soundtrack soundtrack_at(Millis time) const;
  [[nodiscard]] const SpriteFrame* background_after() const {
    return backgrounds.empty() ? background_before : backgrounds.back().frame;
  }
};

/// The implementation of `Animator`, whose header gives each function's contract.
class Playback {
 public:
  Playback(Looks looks, std::optional<Encounter> encounter, Snapshot start);
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;

  void push(ActionTree tree);
  /// Drops all but the last tree, which the next one follows on from. It is for a caller that only
  /// reads timelines: the clock must not have moved.
  void keep_only_last_tree();
  std::vector<Marker> advance(Millis elapsed);
  void skip();
  void seek(Millis time);
  void seek(std::size_t index, Millis time);

  [[nodiscard]] const Diagnostics& warnings() const { return warnings_; }
  [[nodiscard]] const Looks& looks() const { return looks_; }
  /// Those of the current tree.
  [[nodiscard]] const BattleAppearance& appearances() const {
    return begun_ == 0 ? appearances_.front() : *trees_[begun_ - 1].appearances;
  }
  /// The background until a tree changes it.
  [[nodiscard]] const SpriteFrame& first_background() const { return *first_scenery_.background; }
  [[nodiscard]] const std::deque<QueuedTree>& trees() const { return trees_; }
  [[nodiscard]] const Snapshot& shown() const { return shown_; }
  /// The music and ambience at the present time, however it was reached. `earlier` is what was
  /// chosen before the first of these trees.
  [[nodiscard]] Soundtrack soundtrack(const Soundtrack& earlier = {}) const;
  [[nodiscard]] Millis now() const { return now_; }
  [[nodiscard]] Millis end() const { return trees_.empty() ? 0 : trees_.back().end(); }
  [[nodiscard]] bool busy() const { return begun_ < trees_.size() || next_marker_.has_value(); }
  /// How many trees have begun; the last of them is the current one.
  [[nodiscard]] std::size_t begun() const { return begun_; }

 private:
  /// Null unless the encounter is a run.
  [[nodiscard]] const Definition* run() const;
  /// Gives a run's tree the looks of the battle and the room that it leads to.
  void follow_scene(QueuedTree& queued, const Snapshot& earlier);
  void begin(std::size_t index);
  /// Plays the current tree on to a time on the clock, or to its end.
  void play_to(Millis time, std::vector<Marker>& passed);

  Looks looks_;
  std::optional<Encounter> encounter_;
  /// In a run, each battle has its own.
  std::deque<BattleAppearance> appearances_;
  Scenery first_scenery_;
  Snapshot start_;
  /// The `before` of each tree that has `setup_changes`.
  std::deque<Snapshot> setups_;
  Snapshot shown_;
  std::deque<QueuedTree> trees_;
  Diagnostics warnings_;
  std::size_t begun_ = 0;
  /// How many of the current tree's markers the clock has passed. Unset once that tree has ended.
  std::optional<std::size_t> next_marker_;
  Millis now_ = 0;
};

}  // namespace cardtree::view
