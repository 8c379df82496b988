#include "view/platform/gl.hpp"
// It comes before any other header that knows of GL.
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>
#include <utility>

#include "view/platform/browser_keys.hpp"
#include "view/platform/imgui_input.hpp"
#include "view/platform/native_window.hpp"

namespace cardtree::gui {
namespace {

constexpr const char* kCanvas = "#canvas";
/// No picture is larger, since a phone's GL may allow no more.
constexpr float kMostCanvasPixels = 4096;
/// The shortcuts with Ctrl that a screen uses. The browser keeps the rest.
constexpr std::u32string_view kOwnShortcuts = U"ASYZ";

/// The canvas lies at the page's top left, so an event's place in the page is its place there.
template <typename Event>
Vec2 place_of(const Event& event) {
  return {static_cast<float>(event.clientX), static_cast<float>(event.clientY)};
}

/// The page's canvas. It lives as long as the page.
class BrowserWindow final : public NativeWindow {
 public:
  BrowserWindow();
  ~BrowserWindow() override { emscripten_html5_remove_all_event_listeners(); }

  void attach_imgui() override {
    ImGuiInput::attach();
    ImGui_ImplOpenGL3_Init(kShaderVersion);
  }
  void detach_imgui() override { ImGui_ImplOpenGL3_Shutdown(); }
  void begin_imgui_frame() override;
  void forget_imgui_presses() override { imgui_.forget_presses(); }

  std::vector<Input> take_inputs() override { return std::exchange(inputs_, {}); }
  bool take_dirty() override;
  bool take_new_context() override { return std::exchange(has_new_context_, false); }

  [[nodiscard]] bool hidden() const override;
  [[nodiscard]] Vec2 size() const override { return size_; }
  [[nodiscard]] Vec2 pixels() const override { return pixels_; }
  [[nodiscard]] float density() const override { return pixels_.x / size_.x; }
  /// The browser paces the frames itself.
  [[nodiscard]] double frame_seconds() const override { return 0; }
  void set_title(const char* title) override { emscripten_set_window_title(title); }

 private:
  /// A browser's callback that calls a member. It returns true to keep the event from the browser.
  template <auto Member, typename Event>
  static bool call(int type, const Event* event, void* window) {
    return (static_cast<BrowserWindow*>(window)->*Member)(type, event);
  }

  bool on_mouse(int type, const EmscriptenMouseEvent* event);
  bool on_wheel(int type, const EmscriptenWheelEvent* event);
  bool on_touch(int type, const EmscriptenTouchEvent* event);
  bool on_key(int type, const EmscriptenKeyboardEvent* event);
  bool on_blur(int type, const EmscriptenFocusEvent* event);
  bool on_context(int type, const void* event);
  void add_pointer_input(Input::Kind kind, Vec2 at, float scroll = 0);

  std::vector<Input> inputs_;
  ImGuiInput imgui_;
  GestureReader gestures_;
  Vec2 size_;
  Vec2 pixels_;
  /// The part of a notch that the wheel has turned. A touchpad sends many small turns.
  float wheel_ = 0;
  double drawn_at_ = 0;
  bool has_new_context_ = false;
};

BrowserWindow::BrowserWindow() {
  const auto mouse = call<&BrowserWindow::on_mouse, EmscriptenMouseEvent>;
  emscripten_set_mousedown_callback(kCanvas, this, false, mouse);
  // A drag goes on over the page's own buttons, and outside the browser's window.
  emscripten_set_mousemove_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, this, false, mouse);
  emscripten_set_mouseup_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, this, false, mouse);
  emscripten_set_wheel_callback(kCanvas, this, false, call<&BrowserWindow::on_wheel>);
  const auto touch = call<&BrowserWindow::on_touch, EmscriptenTouchEvent>;
  emscripten_set_touchstart_callback(kCanvas, this, false, touch);
  emscripten_set_touchmove_callback(kCanvas, this, false, touch);
  emscripten_set_touchend_callback(kCanvas, this, false, touch);
  emscripten_set_touchcancel_callback(kCanvas, this, false, touch);
  emscripten_set_keydown_callback(kCanvas, this, false, call<&BrowserWindow::on_key>);
  emscripten_set_keyup_callback(kCanvas, this, false, call<&BrowserWindow::on_key>);
  emscripten_set_blur_callback(kCanvas, this, false, call<&BrowserWindow::on_blur>);
  const auto context = call<&BrowserWindow::on_context, void>;
  emscripten_set_webglcontextlost_callback(kCanvas, this, false, context);
  emscripten_set_webglcontextrestored_callback(kCanvas, this, false, context);
  take_dirty();
}

void BrowserWindow::begin_imgui_frame() {
  const double now = emscripten_get_now() / 1000;
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {size_.x, size_.y};
  // ImGui rounds the product down, and must get the canvas's own size.
  io.DisplayFramebufferScale = {(pixels_.x + 0.01F) / size_.x, (pixels_.y + 0.01F) / size_.y};
  imgui_.begin_frame(
      std::clamp(static_cast<float>(now - std::exchange(drawn_at_, now)), 1e-3F, 0.1F));
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

// A canvas is wiped when its size is set, so that is done here, just before it is drawn again.
bool BrowserWindow::take_dirty() {
  double width = 0;
  double height = 0;
  emscripten_get_element_css_size(kCanvas, &width, &height);
  const Vec2 size{std::max(1.F, static_cast<float>(width)),
                  std::max(1.F, static_cast<float>(height))};
  const float ratio = std::min(static_cast<float>(emscripten_get_device_pixel_ratio()),
                               kMostCanvasPixels / std::max(size.x, size.y));
  const Vec2 pixels{std::max(1.F, std::round(size.x * ratio)),
                    std::max(1.F, std::round(size.y * ratio))};
  if (size == size_ && pixels == pixels_) {
    return imgui_.pending();
  }
  size_ = size;
  pixels_ = pixels;
  emscripten_set_canvas_element_size(kCanvas, static_cast<int>(pixels.x),
                                     static_cast<int>(pixels.y));
  return true;
}

bool BrowserWindow::hidden() const {
  EmscriptenVisibilityChangeEvent page{};
  emscripten_get_visibility_status(&page);
  return page.hidden || emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context());
}

void BrowserWindow::add_pointer_input(Input::Kind kind, Vec2 at, float scroll) {
  inputs_.push_back({.kind = kind, .at = fit_stage(size_).to_local(at), .scroll = scroll});
}

bool BrowserWindow::on_mouse(int type, const EmscriptenMouseEvent* event) {
  constexpr int kLeft = 0;
  constexpr int kRight = 2;
  const Vec2 at = place_of(*event);
  const bool down = type == EMSCRIPTEN_EVENT_MOUSEDOWN;
  imgui_.add(ImGuiInput::Point{at});
  if (type == EMSCRIPTEN_EVENT_MOUSEMOVE) {
    add_pointer_input(Input::Kind::move, at);
  } else if (event->button == kLeft) {
    add_pointer_input(down ? Input::Kind::press : Input::Kind::release, at);
    imgui_.add(ImGuiInput::MouseButton{ImGuiMouseButton_Left, down});
  } else if (event->button == kRight) {
    add_pointer_input(down ? Input::Kind::right_press : Input::Kind::move, at);
    imgui_.add(ImGuiInput::MouseButton{ImGuiMouseButton_Right, down});
  }
  return false;
}

bool BrowserWindow::on_wheel(int /*type*/, const EmscriptenWheelEvent* event) {
  double notch = 1;
  if (event->deltaMode != DOM_DELTA_PAGE) {
    notch = event->deltaMode == DOM_DELTA_LINE ? 3 : 100;
  }
  const auto turn = static_cast<float>(-event->deltaY / notch);
  imgui_.add(ImGuiInput::Wheel{turn});
  wheel_ += turn;
  if (std::abs(wheel_) >= 0.5F) {
    add_pointer_input(Input::Kind::scroll, place_of(event->mouse), std::exchange(wheel_, 0));
  }
  return true;
}

bool BrowserWindow::on_touch(int type, const EmscriptenTouchEvent* event) {
  const auto read = [&](const EmscriptenTouchPoint& finger) {
    switch (type) {
      case EMSCRIPTEN_EVENT_TOUCHSTART:
        return gestures_.down(finger.identifier, place_of(finger), event->timestamp);
      case EMSCRIPTEN_EVENT_TOUCHMOVE:
        return gestures_.move(finger.identifier, place_of(finger));
      case EMSCRIPTEN_EVENT_TOUCHEND:
        return gestures_.up(finger.identifier, place_of(finger), event->timestamp);
      default:
        return gestures_.cancel(finger.identifier);
    }
  };
  for (const EmscriptenTouchPoint& finger : std::span{event->touches}.first(event->numTouches)) {
    if (const std::optional<Gesture> gesture = finger.isChanged ? read(finger) : std::nullopt) {
      std::ranges::copy(inputs_of(*gesture, fit_stage(size_)), std::back_inserter(inputs_));
      imgui_.add(*gesture);
    }
  }
  // This keeps the browser from making clicks of it.
  return type == EMSCRIPTEN_EVENT_TOUCHSTART;
}

bool BrowserWindow::on_key(int type, const EmscriptenKeyboardEvent* event) {
  const bool down = type == EMSCRIPTEN_EVENT_KEYDOWN;
  // AltGr, which types signs on many layouts, comes as Ctrl and Alt.
  const bool control = (event->ctrlKey || event->metaKey) && !event->altKey;
  const char32_t key = event->altKey ? 0 : browser_keycode(event->key, event->code);
  const bool is_browsers = (control && kOwnShortcuts.find(key) == std::u32string_view::npos) ||
                           (key == key_tab && event->shiftKey);
  if (!event->repeat) {
    imgui_.add(ImGuiInput::Key{event->keyCode, down, control, event->shiftKey});
    // macOS reports no release of a key that went down with Command.
    if (down && event->metaKey) {
      imgui_.add(ImGuiInput::Key{event->keyCode, false, control, event->shiftKey});
    }
  }
  if (!down || is_browsers) {
    return false;
  }
  if (const char32_t typed = typed_character(event->key); typed != 0 && !control) {
    imgui_.add(ImGuiInput::Character{typed});
  }
  if (key != 0) {
    inputs_.push_back(
        {.kind = Input::Kind::key, .key = key, .repeat = event->repeat, .control = control});
  }
  return key != 0;
}

bool BrowserWindow::on_blur(int /*type*/, const EmscriptenFocusEvent* /*event*/) {
  imgui_.add(ImGuiInput::Blur{});
  return false;
}

bool BrowserWindow::on_context(int type, const void* /*event*/) {
  if (type == EMSCRIPTEN_EVENT_WEBGLCONTEXTLOST) {
    // Now, since a lost context takes any call in silence.
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplOpenGL3_Init(kShaderVersion);
  } else {
    has_new_context_ = true;
  }
  // This asks the browser to give a lost context back.
  return true;
}

}  // namespace

Result<std::unique_ptr<NativeWindow>> NativeWindow::open() {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  attributes.alpha = attributes.depth = attributes.antialias = false;
  attributes.enableExtensionsByDefault = false;
  const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context =
      emscripten_webgl_create_context(kCanvas, &attributes);
  if (context == 0) {
    return Diagnostic{"this browser has no WebGL 2"};
  }
  emscripten_webgl_make_context_current(context);
  return std::unique_ptr<NativeWindow>{std::make_unique<BrowserWindow>()};
}

}  // namespace cardtree::gui
