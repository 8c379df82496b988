#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "view/actors/machine.hpp"
#include "view/assets/draw_list.hpp"
#include "view/assets/sheet.hpp"

namespace cardtree::view {

/// Clips that play together, drawn one over another.
struct Tracks {
  std::vector<const Clip*> clips{};

  /// That of the longest.
  [[nodiscard]] Millis length() const;
  /// The hit moments of the first that states any, else none.
  [[nodiscard]] std::vector<Millis> stated_cues() const;
  /// Those, else halfway.
  [[nodiscard]] std::vector<Millis> cues() const;
};

/// A sheet, and how a unit is drawn from it.
class Actor {
 public:
  static constexpr float kDefaultScale = 1.5F;

  std::string name{};
  /// Never null, and has a frame.
  const Sheet* sheet = nullptr;
  const Machine* machine = nullptr;
  /// By state, in lower case.
  std::map<std::string, std::vector<std::string>, std::less<>> renamed_clips{};
  float scale = kDefaultScale;
  std::optional<Vec2> anchor{};
  bool flip = false;
  Color tint{};
  float opacity = 1;
  std::optional<Vec2> size{};
  bool ranged = false;

  [[nodiscard]] const std::vector<std::string>& clip_names(const State& state) const;
  /// Leaves out the clips that the sheet lacks.
  [[nodiscard]] Tracks tracks(const State& state) const;
  /// Those of a clip if one is named, else those of a state.
  [[nodiscard]] Tracks tracks(std::string_view clip, std::string_view state) const;
  /// The first frame of its state of rest.
  [[nodiscard]] const SpriteFrame& resting_frame() const;
  /// A frame with its feet at (0, 0), facing right.
  [[nodiscard]] Sprite sprite(const SpriteFrame& frame) const;
  /// The width and height of its body on the stage. The first call may decode its image.
  [[nodiscard]] Vec2 body() const;
  /// Spares that decoding, given an actor that was read from the same files.
  void share_body_with(const Actor& twin) { body_ = twin.body_; }

 private:
  struct Body {
    std::once_flag measured;
    Vec2 size;
  };

  std::shared_ptr<Body> body_ = std::make_shared<Body>();
};

}  // namespace cardtree::view
