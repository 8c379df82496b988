#include "app/window/window.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <utility>

#include "app/window/warn.hpp"
#include "core/base/files.hpp"
#include "view/looks/art.hpp"
#include "view/looks/catalog.hpp"

namespace cardtree::app {
namespace {

/// The most time that one update passes, so that a stall, such as a laptop asleep, skips nothing.
constexpr Millis kLongestStep = 500;
constexpr Millis kThemeCheckMs = 300;

double wall_seconds() {
  return std::chrono::duration<double>{std::chrono::steady_clock::now().time_since_epoch()}.count();
}

/// `std::clock` would count the wait for the display on Windows.
double processor_seconds() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

Millis wall_ms() { return static_cast<Millis>(wall_seconds() * 1000); }

Result<std::filesystem::path> folder_of_game(const std::string& id) {
  Result<std::filesystem::path> shared = user_folder();
  if (!shared || id.empty()) {
    return shared;
  }
  const std::filesystem::path own = *shared / "games" / id;
  const Result<void> made = make_folder(own);
  return made ? Result<std::filesystem::path>{own} : made.errors();
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(const std::string& language,
                                             const std::string& game_id) {
  auto native = gui::NativeWindow::open();
  if (!native) {
    return native.errors();
  }
  auto renderer = gui::Renderer::create();
  auto fonts = gui::Fonts::find();
  if (!renderer || !fonts) {
    return renderer ? fonts.errors() : renderer.errors();
  }
  return std::make_unique<Window>(*std::move(native), *std::move(renderer), *std::move(fonts),
                                  language, game_id);
}

Window::Window(std::unique_ptr<gui::NativeWindow> native, std::unique_ptr<gui::Renderer> renderer,
               std::unique_ptr<gui::Fonts> fonts, const std::string& language,
               const std::string& game_id)
    : native_(std::move(native)),
      renderer_(std::move(renderer)),
      painter_(std::move(fonts)),
      imgui_(painter_, *renderer_),
      is_export_(!game_id.empty()),
      folder_(folder_of_game(game_id)),
      settings_(folder_, language),
      ui_{painter_, *renderer_, imgui_, audio_, settings_.current(), screens_},
      pacer_(native_->frame_seconds()) {
  native_->attach_imgui();
}

Window::~Window() {
  screens_.clear();
  native_->detach_imgui();
}

void Window::use_looks(const Looks& looks, bool tools,
                       std::function<void(const Looks&)> on_reload) {
  theme_.emplace(looks);
  tools_ = tools;
  on_reload_ = std::move(on_reload);
  native_->set_icon(view::icon_pixels(looks).value_or(view::Pixels{}));
  show_title();
}

void Window::set_title(const std::string& title) {
  subtitle_ = title;
  show_title();
}

void Window::show_title() {
  title_language_ = settings_.current().language;
  std::string title = "cardtree";
  if (theme_ && (is_export_ || view::theme_of(theme_->looks()).is_games_own)) {
    const Looks& looks = theme_->looks();
    title = view::game_title(looks, Writer{looks.catalog().content(), title_language_});
  }
  native_->set_title((subtitle_.empty() ? title : title + " - " + subtitle_).c_str());
}

void Window::follow_theme(Millis elapsed) {
  if (title_language_ != settings_.current().language) {
    show_title();
  }
  theme_unchecked_for_ += elapsed;
  if (!theme_ || !tools_ || theme_unchecked_for_ < kThemeCheckMs) {
    return;
  }
  theme_unchecked_for_ = 0;
  const Result<bool> reloaded = theme_->reload_if_changed();
  warn(reloaded.errors());
  if (reloaded && *reloaded) {
    const Looks& looks = theme_->looks();
    native_->set_icon(view::icon_pixels(looks).value_or(view::Pixels{}));
    show_title();
    screens_.set_looks(looks);
    if (on_reload_) {
      on_reload_(looks);
    }
    pacer_.wake();
  }
}

void Window::run() {
  while (frame()) {
    const double until_frame =
        native_->hidden() ? 1 : pacer_.until_frame(activity_, wall_seconds());
    native_->wait(std::min(until_frame, FramePacer::kLongestWait));
  }
}

bool Window::frame() {
  if (screens_.empty() || (native_->closing() && screens_.may_close())) {
    return false;
  }
  native_->stay_open();
  if (native_->take_new_context()) {
    restore_graphics();
  }
  follow_stack();
  deliver_inputs();
  if (screens_.empty()) {
    return false;
  }
  follow_stack();

  // A screen that has only just been pushed is neither drawn nor published before its first update.
  const auto is_updated = [this] { return screens_.generation() == generation_; };
  const gui::Settings& settings = settings_.current();
  const auto share = [](int percent) { return static_cast<float>(percent) / 100; };
  audio_.set_volume(share(settings.volume), share(settings.music_volume),
                    share(settings.ambience_volume));
  const Millis now = wall_ms();
  const Millis elapsed = std::min(now - std::exchange(updated_at_, now), kLongestStep);
  guard_.pass_time(elapsed);
  follow_theme(elapsed);
  activity_ = screens_.update(elapsed);
  follow_prompt();
  audio_.update(elapsed);
  if (native_->take_dirty() || activity_ == gui::Activity::moving) {
    pacer_.wake();
  }
  if (is_updated() && !native_->hidden() && pacer_.until_frame(activity_, wall_seconds()) <= 0) {
    draw();
    follow_prompt();
  }
  settings_.save_if_changed();
  if (is_updated()) {
    publish();
  } else {
    pacer_.wake();
  }
  return !screens_.empty();
}

void Window::deliver_inputs() {
  for (const gui::Input& input : native_->take_inputs()) {
    pacer_.wake();
    inputs_ += input.kind == gui::Input::Kind::move ? 0 : 1;
    if (input.kind == gui::Input::Kind::key && input.key == gui::key_f11) {
      if (!input.repeat) {
        native_->toggle_full_screen();
      }
    } else if (!guard_.admits(input)) {
      native_->forget_imgui_presses();
    } else if (screens_.generation() == generation_) {
      // Input that was aimed at one screen never reaches the next.
      screens_.handle(input);
      follow_prompt();
    }
  }
}

void Window::follow_stack() {
  if (std::exchange(generation_, screens_.generation()) != screens_.generation()) {
    pacer_.wake();
    updated_at_ = wall_ms();
  }
  follow_prompt();
}

void Window::follow_prompt() {
  if (std::exchange(prompt_, screens_.prompt()) != screens_.prompt()) {
    native_->forget_imgui_presses();
    guard_.on_new_prompt();
    updated_at_ = wall_ms();
  }
}

void Window::restore_graphics() {
  warn(renderer_->start().errors());
  painter_.canvas().atlas().clear();
  pacer_.wake();
}

void Window::draw() {
  const double started = wall_seconds();
  const double spent = processor_seconds();
  const float ratio = native_->pixels().x / native_->size().x;
  if (imgui_.prepare(native_->size(), ratio, native_->density() / ratio)) {
    gui::NativeWindow::reload_imgui_fonts();
  }
  native_->begin_imgui_frame();
  painter_.canvas().begin(native_->pixels());
  screens_.draw([this] {
    renderer_->draw(painter_.canvas());
    gui::NativeWindow::draw_imgui();
    native_->swap();
  });
  pacer_.drew(started, processor_seconds() - spent);
  warn(painter_.take_warnings());
  warn(audio_.take_warnings());
}

std::string Window::hand_over(const std::filesystem::path& file) const {
  if (!download_) {
    return file.string();
  }
  download_(file);
  return file.filename().string();
}

Json Window::describe() const {
  Json json = screens_.describe();
  json.set("settled", json["settled"].boolean().value_or(true) && !pacer_.owes_frames() &&
                          !guard_.is_active());
  json.set("inputs", inputs_);
  json.set("buttons", imgui_.describe_buttons());
  return json;
}

void Window::publish() {
  const char* file = std::getenv("CARDTREE_SCREEN_FILE");
  if (file == nullptr || *file == '\0') {
    return;
  }
  if (Json json = describe(); json != published_) {
    warn(write_atomically(file, to_string(json)).errors());
    published_ = std::move(json);
  }
}

}  // namespace cardtree::app
