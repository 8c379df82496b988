#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "view/actors/sockets.hpp"
#include "view/actors/state_machine.hpp"
#include "view/assets/draw_list.hpp"
#include "view/assets/sheet.hpp"

namespace cardtree::view {

/// Clips that play together, drawn one over another.
struct Tracks {
  std::vector<const Clip*> clips{};

  /// The length of the longest clip.
  [[nodiscard]] Millis length() const;
  /// The hit times of the first clip that has any. Empty if none has.
  [[nodiscard]] std::vector<Millis> stated_cues() const;
  /// The stated cues, or else one cue halfway through.
  [[nodiscard]] std::vector<Millis> cues() const;
};

/// A sheet, and how a unit is drawn from it.
class Actor {
 public:
  static constexpr float kDefaultScale = 1.5F;

  std::string name{};
  /// Never null, and has a frame.
  const Sheet* sheet = nullptr;
  const StateMachine* machine = nullptr;
  /// The actor's key `clips`: the clips to play in place of a state's own, by lower-case state
  /// name.
  std::map<std::string, std::vector<std::string>, std::less<>> renamed_clips{};
  float scale = kDefaultScale;
  std::optional<Vec2> anchor{};
  bool flip = false;
  Color tint{};
  float opacity = 1;
  std::optional<Vec2> size{};
  bool ranged = false;
  Sockets sockets{};

  [[nodiscard]] const std::vector<std::string>& clip_names(const ActorState& state) const;
  /// Leaves out the clips that the sheet lacks.
  [[nodiscard]] Tracks tracks(const ActorState& state) const;
  /// The named clip, if the sheet has it. Otherwise the clips of the named state.
  [[nodiscard]] Tracks tracks(std::string_view clip, std::string_view state) const;
  /// The first frame of its rest state.
  [[nodiscard]] const SpriteFrame& resting_frame() const;
  /// A frame with its feet at (0, 0), facing right.
  [[nodiscard]] Sprite sprite(const SpriteFrame& frame) const;
  /// The width and height of its body on the stage. The first call may decode its image.
  [[nodiscard]] Vec2 body() const;
  /// Shares the measured size with an actor read from the same files, so it is decoded only once.
  void share_body_with(const Actor& twin) { body_ = twin.body_; }

 private:
  struct Body {
    std::once_flag measured;
    Vec2 size;
  };

  std::shared_ptr<Body> body_ = std::make_shared<Body>();
};

}  // namespace cardtree::view
