#include "view/ui/input_guard.hpp"

#include <algorithm>
#include <utility>

namespace cardtree::gui {
namespace {

/// How far the pointer may slip between the halves of a double click, and a finger in a double tap.
constexpr float kDoubleClickDistance = 12;
constexpr float kDoubleTapDistance = 48;

/// Whether the key takes or presses something, as a click does.
bool acts_as_click(char32_t key) {
  return key == key_enter || key == U' ' || (key >= U'0' && key <= U'9');
}

}  // namespace

void InputGuard::pass_time(Millis elapsed) {
  shown_for_ = std::min(shown_for_ + elapsed, kDoubleClickMs);
}

bool InputGuard::admits(const Input& input) {
  const bool is_click = input.kind == Input::Kind::press;
  if (!is_click && input.kind != Input::Kind::key) {
    return true;
  }
  const Input previous = std::exchange(previous_, input);
  if (!is_click && !acts_as_click(input.key)) {
    return true;
  }
  const bool is_double =
      previous.kind == input.kind && previous.key == input.key &&
      length(previous.at - input.at) <= (input.touch ? kDoubleTapDistance : kDoubleClickDistance);
  return shown_for_ >= (is_double ? kDoubleClickMs : kReactionMs);
}

}  // namespace cardtree::gui
