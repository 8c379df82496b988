#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "view/platform/input.hpp"

namespace cardtree::gui {

/// What a finger did. Places are in the window's units.
struct Gesture {
  enum class Kind : std::uint8_t {
    /// It came down. Until it does more, it only points, as a mouse does with no button down.
    touch,
    /// It was lifted soon, where it came down.
    tap,
    /// It began to slide, from `from`.
    grab,
    slide,
    /// It was lifted after sliding.
    drop,
    /// The system took it away, for a call or a gesture of its own.
    cancel,
  };

  Kind kind = Kind::touch;
  Vec2 at{};
  Vec2 from{};
};

/// Tells taps, slides and long touches apart. It follows one finger: the latest, unless an earlier
/// one is sliding. Times are the events' own, in milliseconds, so slow frames change nothing.
class GestureReader {
 public:
  /// A longer touch is for reading a tooltip, and presses nothing.
  static constexpr double kLongestTapMs = 450;
  /// How far a finger may slip during a tap.
  static constexpr float kTapSlip = 10;

  std::optional<Gesture> down(int finger, Vec2 at, double ms);
  std::optional<Gesture> move(int finger, Vec2 at);
  std::optional<Gesture> up(int finger, Vec2 at, double ms);
  std::optional<Gesture> cancel(int finger);

 private:
  std::optional<int> finger_;
  Vec2 from_;
  double since_ = 0;
  bool slides_ = false;
};

/// The gesture as a screen's input. `stage` is where the stage lies in the window.
std::vector<Input> inputs_of(const Gesture& gesture, const Transform& stage);

}  // namespace cardtree::gui
