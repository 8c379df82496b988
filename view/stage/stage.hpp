#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cardtree/animator.hpp"
#include "view/actors/state_timeline.hpp"
#include "view/assets/draw_list.hpp"
#include "view/assets/soundtrack.hpp"

namespace cardtree {
class Writer;
}

namespace cardtree::view {

struct StageOptions {
  /// The time for idle loops, which run on while the animator's clock stands still. Pass the wall
  /// clock in live play. Unset, it is the animator's, and the picture then depends on the battle
  /// and the time alone.
  std::optional<Millis> ambient{};
  /// No camera moves, flashes, particles or travel; clips, numbers and times stay.
  bool reduced_motion = false;
  /// Gives the words of popups. With none they are in English.
  const Writer* writer = nullptr;
  /// The side that stands at the left, where a player has their own.
  Side left = Side::hero;
};

struct SoundEvent {
  std::filesystem::path file{};
  float volume = 1;
  float pitch = 1;
  /// From -1 at the left of the stage to 1 at the right.
  float pan = 0;
};

/// What an actor is doing, for the workbench.
struct ActorReport {
  UnitId unit{};
  std::string actor{};
  std::string state{};
  std::string clip{};
  /// Never null.
  const SpriteFrame* frame = nullptr;
  /// In the current tree, so far, and timed from its start.
  std::vector<StateTimeline::Refusal> refusals{};
};

/// Turns an animator's present time into a picture. It keeps caches and nothing else, so the same
/// time gives the same picture however it was reached.
class Stage {
 public:
  /// The animator may be moved, but must outlive the Stage. A new Animator needs a new Stage.
  /// `background` is what trees before the animator's own have left; null for the battle's.
  explicit Stage(const Animator& animator, const SpriteFrame* background = nullptr);
  Stage(Stage&& other) noexcept;
  Stage& operator=(Stage&& other) noexcept;
  ~Stage();

  [[nodiscard]] DrawList draw(const StageOptions& options = {});
  /// See `EffectPlayer::draw`. They add nothing to the draw list.
  void draw_native_effects();
  /// The sounds whose time has come since the last call. Those that a skip or a seek jumped over
  /// are dropped.
  std::vector<SoundEvent> take_sounds();
  /// The music and ambience at the present time.
  [[nodiscard]] Soundtrack soundtrack() const;
  [[nodiscard]] std::vector<ActorReport> actors();

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace cardtree::view
