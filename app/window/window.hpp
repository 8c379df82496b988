#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "app/window/frame_pacer.hpp"
#include "app/window/stored_settings.hpp"
#include "app/window/theme_watcher.hpp"
#include "cardtree/result.hpp"
#include "view/platform/native_window.hpp"
#include "view/ui/input_guard.hpp"
#include "view/ui/ui_context.hpp"

namespace cardtree::app {

/// The program's one window: a stack of screens, with the renderer, fonts, sound and settings that
/// they share.
class Window {
 public:
  /// `language` holds for this run only; "" is the player's setting. With no display, the error
  /// names the commands that need none. An exported game gives its id, and has its own `folder`.
  static Result<std::unique_ptr<Window>> open(const std::string& language,
                                              const std::string& game_id = {});

  Window(std::unique_ptr<gui::NativeWindow> native, std::unique_ptr<gui::Renderer> renderer,
         std::unique_ptr<gui::Fonts> fonts, const std::string& language,
         const std::string& game_id = {});
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  [[nodiscard]] gui::UiContext& ui() { return ui_; }
  [[nodiscard]] gui::ScreenStack& screens() { return screens_; }
  /// Where saves, settings and bug reports go.
  [[nodiscard]] const Result<std::filesystem::path>& folder() const { return folder_; }
  /// Has the next frame drawn, although no screen has changed.
  void wake() { pacer_.wake(); }
  /// Gives the window the game's title and icon. With `tools`, it also follows edits to the theme:
  /// it hands the new looks to every screen, and then to `on_reload`.
  void use_looks(const Looks& looks, bool tools, std::function<void(const Looks&)> on_reload = {});
  /// What follows the game's name in the title bar.
  void set_title(const std::string& title);

  /// Does one frame and returns: delivers the input, updates the screens, and draws if a picture is
  /// due. It never waits for an event, so a host that owns the loop, such as a browser, can call
  /// it. False once the stack is empty or the player has closed the window.
  bool frame();
  /// The program's only loop: calls `frame` until it gives false, and sleeps in between.
  void run();

  /// What the screens show and where, in stage coordinates, for programs that drive the window.
  [[nodiscard]] Json describe() const;

  /// For a browser, whose player cannot reach the game's files.
  void download_with(std::function<void(const std::filesystem::path&)> download) {
    download_ = std::move(download);
  }
  /// Gives the player a file that was written for them, and returns what to call it.
  [[nodiscard]] std::string hand_over(const std::filesystem::path& file) const;

 private:
  void deliver_inputs();
  /// Starts afresh if another screen has come to fill the window.
  void follow_stack();
  /// Tells the guard if the screens have begun to ask something else.
  void follow_prompt();
  /// Keeps the title in the player's language, and looks for an edited theme now and then.
  void follow_theme(Millis elapsed);
  void show_title();
  void restore_graphics();
  void draw();
  /// Keeps $CARDTREE_SCREEN_FILE up to date.
  void publish();

  std::unique_ptr<gui::NativeWindow> native_;
  std::unique_ptr<gui::Renderer> renderer_;
  gui::Painter painter_;
  gui::ImGuiLayer imgui_;
  gui::AudioDevice audio_;
  bool is_export_;
  Result<std::filesystem::path> folder_;
  StoredSettings settings_;
  gui::ScreenStack screens_;
  gui::UiContext ui_;
  FramePacer pacer_;
  /// What the last update reported, and when it was on the wall clock.
  gui::Activity activity_ = gui::Activity::moving;
  Millis updated_at_ = 0;
  /// The stack's generation at the last `follow_stack`.
  int generation_ = 0;
  gui::InputGuard guard_;
  /// The stack's prompt at the last `follow_prompt`.
  std::pair<int, int> prompt_;
  /// Presses, releases, turns of the wheel and keys so far.
  int inputs_ = 0;
  Json published_;
  std::optional<ThemeWatcher> theme_;
  std::function<void(const Looks&)> on_reload_;
  std::function<void(const std::filesystem::path&)> download_;
  Millis theme_unchecked_for_ = 0;
  /// The end of the title, and the language of its start.
  std::string subtitle_;
  std::string title_language_;
  bool tools_ = true;
};

}  // namespace cardtree::app
