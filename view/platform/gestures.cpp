#include "view/platform/gestures.hpp"

#include <utility>

namespace cardtree::gui {

std::optional<Gesture> GestureReader::down(int finger, Vec2 at, double ms) {
  if (finger_ && finger_ != finger && slides_) {
    return std::nullopt;
  }
  finger_ = finger;
  from_ = at;
  since_ = ms;
  slides_ = false;
  return Gesture{Gesture::Kind::touch, at, at};
}

std::optional<Gesture> GestureReader::move(int finger, Vec2 at) {
  if (finger_ != finger || (!slides_ && length(at - from_) <= kTapSlip)) {
    return std::nullopt;
  }
  return Gesture{std::exchange(slides_, true) ? Gesture::Kind::slide : Gesture::Kind::grab, at,
                 from_};
}

std::optional<Gesture> GestureReader::up(int finger, Vec2 at, double ms) {
  if (finger_ != finger) {
    return std::nullopt;
  }
  finger_.reset();
  if (slides_) {
    return Gesture{Gesture::Kind::drop, at, from_};
  }
  return ms - since_ <= kLongestTapMs ? std::optional{Gesture{Gesture::Kind::tap, from_, from_}}
                                      : std::nullopt;
}

std::optional<Gesture> GestureReader::cancel(int finger) {
  if (finger_ != finger) {
    return std::nullopt;
  }
  finger_.reset();
  return Gesture{Gesture::Kind::cancel};
}

std::vector<Input> inputs_of(const Gesture& gesture, const Transform& stage) {
  const auto input = [](Input::Kind kind, Vec2 at) {
    return Input{.kind = kind, .at = at, .touch = true};
  };
  const Vec2 at = stage.to_local(gesture.at);
  switch (gesture.kind) {
    case Gesture::Kind::tap:
      return {input(Input::Kind::press, at), input(Input::Kind::release, at)};
    case Gesture::Kind::grab:
      return {input(Input::Kind::grab, stage.to_local(gesture.from)), input(Input::Kind::move, at)};
    case Gesture::Kind::drop:
      return {input(Input::Kind::release, at)};
    case Gesture::Kind::cancel:
      return {input(Input::Kind::release, kOffStage)};
    case Gesture::Kind::touch:
    case Gesture::Kind::slide:
      break;
  }
  return {input(Input::Kind::move, at)};
}

}  // namespace cardtree::gui
