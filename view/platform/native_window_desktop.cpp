#include "view/platform/gl.hpp"
// It comes before any other header that knows of GL.
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <deque>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/utf8.hpp"
#include "view/platform/native_window.hpp"

namespace cardtree::gui {
namespace {

constexpr auto kNamedKeys = std::to_array<std::pair<int, char32_t>>({
    {GLFW_KEY_ENTER, key_enter},
    {GLFW_KEY_KP_ENTER, key_enter},
    {GLFW_KEY_TAB, key_tab},
    {GLFW_KEY_ESCAPE, key_escape},
    {GLFW_KEY_LEFT, key_left},
    {GLFW_KEY_RIGHT, key_right},
    {GLFW_KEY_UP, key_up},
    {GLFW_KEY_DOWN, key_down},
    {GLFW_KEY_PAGE_UP, key_page_up},
    {GLFW_KEY_PAGE_DOWN, key_page_down},
    {GLFW_KEY_KP_ADD, U'='},
    {GLFW_KEY_KP_SUBTRACT, U'-'},
});

/// The `Input::key` for a GLFW key, or 0 if no screen uses it. A key is what it types on the
/// keyboard's layout. The digit row is always digits, and a layout that is not Latin has the US
/// letters.
char32_t keycode_of(int key, int scancode) {
  const auto* named = std::ranges::find(kNamedKeys, key, &std::pair<int, char32_t>::first);
  if (named != kNamedKeys.end()) {
    return named->second;
  }
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) {
    return key_f1 + (key - GLFW_KEY_F1);
  }
  if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) {
    return U'0' + (key - GLFW_KEY_KP_0);
  }
  if (key == GLFW_KEY_SPACE) {
    return U' ';
  }
  const char* name = glfwGetKeyName(key, scancode);
  std::string_view typed = name != nullptr ? name : "";
  const char32_t character = typed.empty() ? 0 : take_character(typed);
  const bool is_ascii = character > U' ' && character <= U'~';
  const bool is_digit_row = key >= GLFW_KEY_0 && key <= GLFW_KEY_9;
  if (is_digit_row || (!is_ascii && key >= GLFW_KEY_A && key <= GLFW_KEY_Z)) {
    return key;
  }
  return is_ascii ? std::toupper(static_cast<int>(character)) : character;
}

std::string glfw_reason() {
  const char* reason = nullptr;
  glfwGetError(&reason);
  return reason != nullptr ? reason : "no reason given";
}

class DesktopWindow final : public NativeWindow {
 public:
  explicit DesktopWindow(GLFWwindow* window);
  ~DesktopWindow() override;

  void attach_imgui() override;
  void detach_imgui() override;
  void begin_imgui_frame() override;
  void forget_imgui_presses() override;

  void wait(double seconds) override;
  std::vector<Input> take_inputs() override { return std::exchange(inputs_, {}); }
  bool take_dirty() override { return std::exchange(dirty_, false) || !imgui_keys_.empty(); }

  [[nodiscard]] bool closing() const override;
  void stay_open() override;
  [[nodiscard]] bool hidden() const override;
  [[nodiscard]] Vec2 size() const override;
  [[nodiscard]] Vec2 pixels() const override;
  [[nodiscard]] float density() const override;
  [[nodiscard]] double frame_seconds() const override;

  void set_title(const char* title) override { glfwSetWindowTitle(window_, title); }
  void set_icon(const view::Pixels& icon) override;
  void toggle_full_screen() override;
  void swap() override { glfwSwapBuffers(window_); }

 private:
  struct KeyEvent {
    int key = 0;
    int scancode = 0;
    int action = 0;
    int modifiers = 0;
  };

  static DesktopWindow& of(GLFWwindow* window);
  void add_pointer_input(Input::Kind kind, float scroll = 0);
  void on_key(const KeyEvent& event);
  /// Comes right after the key that typed it.
  void on_character(char32_t character);

  GLFWwindow* window_;
  std::vector<Input> inputs_;
  /// ImGui is given one key event a frame, since its older releases lose a key that goes down and
  /// up between two frames.
  std::deque<KeyEvent> imgui_keys_;
  Vec2 pointer_;
  /// Where the window was before it filled the screen.
  Rect windowed_;
  bool dirty_ = true;
  /// The button has gone down since ImGui's last frame, and whether ImGui is to miss that.
  bool clicked_ = false;
  bool hides_click_ = false;
};

DesktopWindow::DesktopWindow(GLFWwindow* window) : window_(window) {
  glfwSetWindowUserPointer(window, this);
  glfwSetWindowSizeLimits(window, 480, 270, GLFW_DONT_CARE, GLFW_DONT_CARE);
  double x = 0;
  double y = 0;
  glfwGetCursorPos(window, &x, &y);
  pointer_ = {static_cast<float>(x), static_cast<float>(y)};

  glfwSetCursorPosCallback(window, [](GLFWwindow* from, double to_x, double to_y) {
    of(from).pointer_ = {static_cast<float>(to_x), static_cast<float>(to_y)};
    of(from).add_pointer_input(Input::Kind::move);
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int) {
    if (button == GLFW_MOUSE_BUTTON_LEFT) {
      if (action == GLFW_PRESS) {
        of(from).clicked_ = true;
      }
      of(from).add_pointer_input(action == GLFW_PRESS ? Input::Kind::press : Input::Kind::release);
    } else if (button == GLFW_MOUSE_BUTTON_RIGHT && action == GLFW_PRESS) {
      of(from).add_pointer_input(Input::Kind::right_press);
    }
    of(from).dirty_ = true;
  });
  glfwSetScrollCallback(window, [](GLFWwindow* from, double, double amount) {
    if (amount != 0) {  // It is 0 for sideways scrolling.
      of(from).add_pointer_input(Input::Kind::scroll, static_cast<float>(amount));
    }
    of(from).dirty_ = true;
  });
  glfwSetCharCallback(
      window, [](GLFWwindow* from, unsigned int character) { of(from).on_character(character); });
  glfwSetWindowRefreshCallback(window, [](GLFWwindow* from) { of(from).dirty_ = true; });
  glfwSetFramebufferSizeCallback(window,
                                 [](GLFWwindow* from, int, int) { of(from).dirty_ = true; });
}

DesktopWindow::~DesktopWindow() {
  glfwDestroyWindow(window_);
  glfwTerminate();
}

void DesktopWindow::attach_imgui() {
  ImGui_ImplGlfw_InitForOpenGL(window_, true);
  ImGui_ImplOpenGL3_Init(kShaderVersion);
  glfwSetKeyCallback(window_,
                     [](GLFWwindow* from, int key, int scancode, int action, int modifiers) {
                       of(from).on_key({key, scancode, action, modifiers});
                     });
}

void DesktopWindow::detach_imgui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
}

void DesktopWindow::begin_imgui_frame() {
  if (!imgui_keys_.empty()) {
    const KeyEvent event = imgui_keys_.front();
    imgui_keys_.pop_front();
    ImGui_ImplGlfw_KeyCallback(window_, event.key, event.scancode, event.action, event.modifiers);
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
  clicked_ = false;
  if (std::exchange(hides_click_, false)) {
    ImGui::GetIO().MouseClicked[ImGuiMouseButton_Left] = false;
  }
}

void DesktopWindow::forget_imgui_presses() {
  hides_click_ = clicked_;
  std::erase_if(imgui_keys_, [](const KeyEvent& event) { return event.action == GLFW_PRESS; });
}

DesktopWindow& DesktopWindow::of(GLFWwindow* window) {
  return *static_cast<DesktopWindow*>(glfwGetWindowUserPointer(window));
}

void DesktopWindow::add_pointer_input(Input::Kind kind, float scroll) {
  inputs_.push_back({.kind = kind, .at = fit_stage(size()).to_local(pointer_), .scroll = scroll});
}

void DesktopWindow::on_key(const KeyEvent& event) {
  if (event.action != GLFW_REPEAT) {
    imgui_keys_.push_back(event);
  }
  const char32_t key = event.action == GLFW_RELEASE ? 0 : keycode_of(event.key, event.scancode);
  if (key != 0 && (event.modifiers & GLFW_MOD_ALT) == 0) {
    inputs_.push_back({.kind = Input::Kind::key,
                       .key = key,
                       .repeat = event.action == GLFW_REPEAT,
                       .control = (event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0});
  }
}

// Layouts put digits and signs on either level of a key: AZERTY types "-" and, with Shift, "6".
void DesktopWindow::on_character(char32_t character) {
  const char32_t key = character == U'+' ? U'=' : character;
  const bool counts = key == U'-' || key == U'=' || (key >= U'0' && key <= U'9');
  if (counts && !inputs_.empty() && inputs_.back().kind == Input::Kind::key) {
    inputs_.back().key = key;
  }
}

void DesktopWindow::wait(double seconds) {
  if (seconds > 0) {
    glfwWaitEventsTimeout(seconds);
  } else {
    glfwPollEvents();
  }
}

bool DesktopWindow::closing() const { return glfwWindowShouldClose(window_) != 0; }

void DesktopWindow::stay_open() { glfwSetWindowShouldClose(window_, GLFW_FALSE); }

bool DesktopWindow::hidden() const {
  return glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0 || pixels().x < 1 || pixels().y < 1;
}

Vec2 DesktopWindow::size() const {
  int width = 0;
  int height = 0;
  glfwGetWindowSize(window_, &width, &height);
  return {static_cast<float>(width), static_cast<float>(height)};
}

Vec2 DesktopWindow::pixels() const {
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(window_, &width, &height);
  return {static_cast<float>(width), static_cast<float>(height)};
}

float DesktopWindow::density() const {
  float density = 1;
  glfwGetWindowContentScale(window_, &density, nullptr);
  return density > 0 ? density : 1;
}

double DesktopWindow::frame_seconds() const {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  return 1.0 / std::max(60, mode != nullptr ? mode->refreshRate : 0);
}

void DesktopWindow::set_icon(const view::Pixels& icon) {
  // GLFW only reads the pixels.
  const GLFWimage image{icon.width, icon.height, const_cast<std::uint8_t*>(icon.rgba.data())};
  glfwSetWindowIcon(window_, icon.rgba.empty() ? 0 : 1, &image);
}

void DesktopWindow::toggle_full_screen() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (glfwGetWindowMonitor(window_) != nullptr) {
    glfwSetWindowMonitor(window_, nullptr, static_cast<int>(windowed_.x),
                         static_cast<int>(windowed_.y), static_cast<int>(windowed_.w),
                         static_cast<int>(windowed_.h), GLFW_DONT_CARE);
  } else if (const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr) {
    int x = 0;
    int y = 0;
    glfwGetWindowPos(window_, &x, &y);
    windowed_ = {static_cast<float>(x), static_cast<float>(y), size().x, size().y};
    glfwSetWindowMonitor(window_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
  }
}

}  // namespace

Result<std::unique_ptr<NativeWindow>> NativeWindow::open() {
  const std::string headless =
      "these commands need no display: run, timeline, render, sim, check, test and verify";
  if (glfwInit() == GLFW_FALSE) {
    return Diagnostic{
        "there is no display to open a window on (" + glfw_reason() + ")", {}, headless};
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "cardtree");
  GLFWwindow* window = glfwCreateWindow(static_cast<int>(kStage.w), static_cast<int>(kStage.h),
                                        "cardtree", nullptr, nullptr);
  if (window == nullptr) {
    Diagnostic error{"cannot open a window with OpenGL 3.3 (" + glfw_reason() + ")", {}, headless};
    glfwTerminate();
    return error;
  }
  std::unique_ptr<NativeWindow> display = std::make_unique<DesktopWindow>(window);
  glfwMakeContextCurrent(window);
  if (gladLoadGL(glfwGetProcAddress) == 0) {
    return Diagnostic{"cannot load OpenGL", {}, headless};
  }
  glfwSwapInterval(1);
  return display;
}

}  // namespace cardtree::gui
