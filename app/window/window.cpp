#include "app/window/window.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <chrono>
#include <cstdlib>
#include <ctime>

#include "app/window/display.hpp"
#include "app/window/frame_pacer.hpp"
#include "app/window/stored_settings.hpp"
#include "app/window/warn.hpp"
#include "core/base/files.hpp"

namespace cardtree::app {
namespace {

/// After a stall, such as a sleeping laptop, the animation goes on from where it was.
constexpr Millis kLongestStep = 500;

double wall_seconds() {
  return std::chrono::duration<double>{std::chrono::steady_clock::now().time_since_epoch()}.count();
}

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

}  // namespace

class Window::Loop {
 public:
  Loop(std::unique_ptr<Display> display, std::unique_ptr<gui::Renderer> renderer,
       std::unique_ptr<gui::Fonts> fonts, const std::string& language)
      : display_(std::move(display)),
        renderer_(std::move(renderer)),
        painter_(std::move(fonts)),
        panels_(painter_.fonts()),
        settings_(language),
        desk_{painter_, *renderer_, panels_, speaker_, settings_.current()},
        pacer_(Display::frame_seconds()) {
    display_->attach_imgui();
  }
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop() { Display::detach_imgui(); }

  gui::Desk& desk() { return desk_; }
  Display& display() { return *display_; }

  bool show(gui::Screen& screen) {
    display_->forget_imgui_presses();
    pacer_.disturb();
    auto updated = static_cast<Millis>(wall_seconds() * 1000);
    while (!screen.finished() && !display_->closing()) {
      deliver_inputs(screen);
      if (screen.finished()) {
        break;  // One more frame would flash what lay behind the thing that was just answered.
      }
      speaker_.set_volume(static_cast<float>(settings_.current().volume) / 100);
      const auto now = static_cast<Millis>(wall_seconds() * 1000);
      const gui::Pace pace =
          screen.update(std::min(now - std::exchange(updated, now), kLongestStep));
      if (display_->take_damage() || pace == gui::Pace::moving) {
        pacer_.disturb();
      }
      const bool hidden = display_->hidden();
      if (!hidden && pacer_.until_frame(pace, wall_seconds()) <= 0) {
        draw(screen);
      }
      settings_.save_if_changed();
      publish(screen);
      Display::wait(std::min(hidden ? 1 : pacer_.until_frame(pace, wall_seconds()),
                             FramePacer::kLongestWait));
    }
    return screen.finished();
  }

 private:
  void deliver_inputs(gui::Screen& screen) {
    for (const gui::Input& input : display_->take_inputs()) {
      pacer_.disturb();
      inputs_ += input.kind == gui::Input::Kind::move ? 0 : 1;
      if (input.kind == gui::Input::Kind::key && input.key == gui::key_f11) {
        if (!input.repeat) {
          display_->toggle_full_screen();
        }
      } else if (!screen.finished()) {
        screen.handle(input);
      }
    }
  }

  void draw(gui::Screen& screen) {
    const double started = wall_seconds();
    const double spent = processor_seconds();
    const float ratio = display_->pixels().x / display_->size().x;
    if (panels_.prepare(display_->size(), ratio, display_->density() / ratio)) {
#if IMGUI_VERSION_NUM < 19200
      ImGui_ImplOpenGL3_DestroyDeviceObjects();
      ImGui_ImplOpenGL3_CreateDeviceObjects();
#endif
    }
    display_->begin_imgui_frame();
    painter_.canvas().begin(display_->pixels());
    screen.draw();
    ImGui::Render();
    renderer_->draw(painter_.canvas());
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    display_->swap();
    pacer_.drew(started, processor_seconds() - spent);
    warn(painter_.take_warnings());
    warn(speaker_.take_warnings());
  }

  /// Keeps $CARDTREE_SCREEN_FILE up to date.
  void publish(const gui::Screen& screen) {
    const char* file = std::getenv("CARDTREE_SCREEN_FILE");
    if (file == nullptr || *file == '\0') {
      return;
    }
    Json json = screen.describe();
    json.set("settled", json["settled"].boolean().value_or(true) && !pacer_.owes_frames());
    json.set("inputs", inputs_);
    if (json != published_) {
      warn(write_atomically(file, to_string(json)).errors());
      published_ = std::move(json);
    }
  }

  std::unique_ptr<Display> display_;
  std::unique_ptr<gui::Renderer> renderer_;
  gui::Painter painter_;
  gui::PanelKit panels_;
  gui::Speaker speaker_;
  StoredSettings settings_;
  gui::Desk desk_;
  FramePacer pacer_;
  /// Presses, releases, turns of the wheel and keys so far.
  int inputs_ = 0;
  Json published_;
};

Result<Window> Window::open(const std::string& language) {
  auto display = Display::open();
  if (!display) {
    return display.errors();
  }
  auto renderer = gui::Renderer::create();
  auto fonts = gui::Fonts::find();
  if (!renderer || !fonts) {
    return renderer ? fonts.errors() : renderer.errors();
  }
  return Window{std::make_unique<Loop>(*std::move(display), *std::move(renderer), *std::move(fonts),
                                       language)};
}

Window::Window(std::unique_ptr<Loop> loop) : loop_(std::move(loop)) {}
Window::Window(Window&& other) noexcept = default;
Window& Window::operator=(Window&& other) noexcept = default;
Window::~Window() = default;

gui::Desk& Window::desk() { return loop_->desk(); }

void Window::set_title(const std::string& title) {
  loop_->display().set_title((title.empty() ? "cardtree" : "cardtree - " + title).c_str());
}

bool Window::show(gui::Screen& screen) { return loop_->show(screen); }

}  // namespace cardtree::app
