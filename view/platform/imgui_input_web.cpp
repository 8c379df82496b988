#include <emscripten/key_codes.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <iterator>
#include <utility>

#include "view/platform/imgui_input.hpp"

namespace cardtree::gui {
namespace {

constexpr auto kImGuiKeys = std::to_array<std::pair<ImGuiKey, int>>({
    {ImGuiKey_Tab, DOM_VK_TAB},
    {ImGuiKey_LeftArrow, DOM_VK_LEFT},
    {ImGuiKey_RightArrow, DOM_VK_RIGHT},
    {ImGuiKey_UpArrow, DOM_VK_UP},
    {ImGuiKey_DownArrow, DOM_VK_DOWN},
    {ImGuiKey_PageUp, DOM_VK_PAGE_UP},
    {ImGuiKey_PageDown, DOM_VK_PAGE_DOWN},
    {ImGuiKey_Home, DOM_VK_HOME},
    {ImGuiKey_End, DOM_VK_END},
    {ImGuiKey_Insert, DOM_VK_INSERT},
    {ImGuiKey_Delete, DOM_VK_DELETE},
    {ImGuiKey_Backspace, DOM_VK_BACK_SPACE},
    {ImGuiKey_Space, DOM_VK_SPACE},
    {ImGuiKey_Enter, DOM_VK_RETURN},
    {ImGuiKey_Escape, DOM_VK_ESCAPE},
    {ImGuiKey_A, DOM_VK_A},
    {ImGuiKey_C, DOM_VK_C},
    {ImGuiKey_V, DOM_VK_V},
    {ImGuiKey_X, DOM_VK_X},
    {ImGuiKey_Y, DOM_VK_Y},
    {ImGuiKey_Z, DOM_VK_Z},
});

constexpr Vec2 kNoMouse{-FLT_MAX, -FLT_MAX};
/// A flung list loses all but a third of its speed in this many seconds, and stops below
/// `kSlowestFling` units a second.
constexpr float kFlingSeconds = 0.3F;
constexpr float kSlowestFling = 30;

/// The list that a slide scrolls; null if the slide is a drag, as of a slider or a scroll bar.
ImGuiWindow* list_under(const Gesture& grab) {
  const Vec2 way = grab.at - grab.from;
  ImGuiWindow* window = ImGui::GetCurrentContext()->HoveredWindow;
  for (; window != nullptr && std::abs(way.y) > std::abs(way.x); window = window->ParentWindow) {
    if (window->ScrollbarY && window->InnerRect.Contains({grab.from.x, grab.from.y})) {
      return window;
    }
  }
  return nullptr;
}

}  // namespace

void ImGuiInput::attach() {
  for (const auto& [key, code] : kImGuiKeys) {
    ImGui::GetIO().KeyMap[key] = code;
  }
}

void ImGuiInput::add(const Event& event) {
  // Many moves may come while nothing is drawn.
  if (!events_.empty() && std::holds_alternative<Point>(event) &&
      std::holds_alternative<Point>(events_.back())) {
    events_.pop_back();
  }
  events_.push_back(event);
}

void ImGuiInput::forget_presses() {
  std::erase_if(events_, [](const Event& event) {
    const auto* button = std::get_if<MouseButton>(&event);
    const auto* key = std::get_if<Key>(&event);
    const auto* gesture = std::get_if<Gesture>(&event);
    return (button != nullptr && button->down) || (key != nullptr && key->down) ||
           (gesture != nullptr && gesture->kind == Gesture::Kind::tap);
  });
}

void ImGuiInput::begin_frame(float seconds) {
  ImGui::GetIO().DeltaTime = seconds;
  for (bool needs_frame = false; !needs_frame && !events_.empty();) {
    const Event event = events_.front();
    events_.pop_front();
    needs_frame = std::visit([&](const auto& each) { return apply(each); }, event);
  }
  if (scrolled_ != nullptr) {
    scroll(seconds);
  }
}

bool ImGuiInput::apply(const Point& event) {
  ImGui::GetIO().MousePos = {event.at.x, event.at.y};
  return false;
}

bool ImGuiInput::apply(const MouseButton& event) {
  ImGui::GetIO().MouseDown[event.button] = event.down;
  return true;
}

bool ImGuiInput::apply(const Wheel& event) {
  ImGui::GetIO().MouseWheel += event.turn;
  return false;
}

bool ImGuiInput::apply(const Key& event) {
  ImGuiIO& io = ImGui::GetIO();
  io.KeyCtrl = event.control;
  io.KeyShift = event.shift;
  if (event.code < std::size(io.KeysDown)) {
    io.KeysDown[event.code] = event.down;
  }
  return true;
}

bool ImGuiInput::apply(const Character& event) {
  ImGui::GetIO().AddInputCharacter(event.typed);
  return false;
}

bool ImGuiInput::apply(const Blur& /*event*/) {
  ImGui::GetIO().ClearInputKeys();
  return true;
}

bool ImGuiInput::apply(const Gesture& gesture) {
  const auto lift = [this] {
    events_.insert(events_.begin(), {MouseButton{.down = false}, Point{kNoMouse}});
  };
  finger_y_ = gesture.at.y;
  switch (gesture.kind) {
    case Gesture::Kind::touch:
      scrolled_ = nullptr;
      apply(Point{gesture.at});
      return true;
    case Gesture::Kind::tap:
      lift();
      return apply(MouseButton{.down = true});
    case Gesture::Kind::grab:
      scrolled_ = list_under(gesture);
      if (scrolled_ == nullptr) {
        events_.emplace_front(Point{gesture.at});
        return apply(MouseButton{.down = true});
      }
      is_flung_ = false;
      speed_ = 0;
      scrolled_y_ = gesture.from.y;
      return apply(Point{kNoMouse});
    case Gesture::Kind::slide:
      return scrolled_ == nullptr && apply(Point{gesture.at});
    case Gesture::Kind::drop:
      is_flung_ = true;
      lift();
      return false;
    case Gesture::Kind::cancel:
      scrolled_ = nullptr;
      lift();
      return apply(Point{kNoMouse});
  }
  return false;
}

void ImGuiInput::scroll(float seconds) {
  float by = std::exchange(scrolled_y_, finger_y_) - finger_y_;
  if (is_flung_) {
    by += speed_ * seconds;
    speed_ *= std::exp(-seconds / kFlingSeconds);
  } else {
    speed_ = mix(speed_, by / seconds, std::min(1.F, 20 * seconds));
  }
  ImGui::SetScrollY(scrolled_, std::round(scrolled_->Scroll.y + by));
  if (is_flung_ && std::abs(speed_) < kSlowestFling) {
    scrolled_ = nullptr;
  }
}

}  // namespace cardtree::gui
