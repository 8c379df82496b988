#include "tests/window/desktop.hpp"

#include <stdexcept>

namespace cardtree::test {

Desktop::Desktop()
    : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
               "1280x720x24"}) {
  wait_until("Xvfb to start", [&] { return server_.out().ends_with('\n'); });
  display_ = "DISPLAY=:" + server_.out().substr(0, server_.out().size() - 1);
  home_.write("cardtree/settings.json",
              R"({"format": 1, "language": "en", "speed": 4, "reduced_motion": true})");
}

void Desktop::launch(const std::vector<std::string>& arguments) {
  program_.reset();
  std::filesystem::remove(home_.path() / "screen.json");
  std::vector<std::string> words{"env",
                                 display_,
                                 "XDG_SESSION_TYPE=x11",  // Or GLFW 3.4 tries Wayland first.
                                 "XDG_DATA_HOME=" + home_.path().string(),
                                 "CARDTREE_SCREEN_FILE=" + (home_.path() / "screen.json").string(),
                                 "ALSOFT_DRIVERS=null",
                                 CARDTREE_PROGRAM};
  words.insert(words.end(), arguments.begin(), arguments.end());
  program_.emplace(words);
  inputs_sent_ = 0;
  scale_ = 1;
  wait_for_rest();
  // With no window manager, nothing else gives it the keyboard.
  xdotool({"search", "--class", "cardtree", "windowmove", "0", "0", "windowfocus", "--sync"});
}

void Desktop::click(const std::string& widget) {
  move_to(widget);
  xdotool({"click", "--delay", "0", "1"});
  inputs_sent_ += 2;
  wait_for_rest();
}

void Desktop::double_click(const std::string& widget) {
  move_to(widget);
  xdotool({"click", "--repeat", "2", "--delay", "60", "1"});
  inputs_sent_ += 4;
  wait_for_rest();
}

void Desktop::set_layout(const std::string& layout) const {
  if (const Finished run = run_process({"env", display_, "setxkbmap", layout}); run.status != 0) {
    throw std::runtime_error("setxkbmap failed: " + run.err);
  }
}

void Desktop::drag(const std::string& from, const std::string& to) {
  move_to(from);
  xdotool({"mousedown", "1"});
  move_to(to);
  xdotool({"mouseup", "1"});
  inputs_sent_ += 2;
  wait_for_rest();
}

void Desktop::drag_slowly(const std::string& from, const std::string& to) {
  for (const auto& [widget, event] : {std::pair{from, "mousedown"}, std::pair{to, "mouseup"}}) {
    move_to(widget);
    xdotool({event, "1"});
    ++inputs_sent_;
    wait_for_rest();
  }
}

void Desktop::keys(const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    xdotool({"key", "--delay", "0", key});
    ++inputs_sent_;
    wait_for_rest();
  }
}

void Desktop::enter(const std::string& text) {
  xdotool({"type", "--delay", "0", text});
  xdotool({"key", "--delay", "0", "Return"});
  wait_until("the field to be left", [&] { return read_screen() && screen_["typing"] == false; });
  inputs_sent_ = static_cast<int>(screen_["inputs"].integer().value());
  wait_for_rest();
}

void Desktop::key_until(const std::string& key, const std::function<bool(const Json&)>& reached) {
  xdotool({"key", "--delay", "0", key});
  ++inputs_sent_;
  wait_until("the key " + key + " to take effect",
             [&] { return read_screen() && reached(screen_); });
}

void Desktop::resize(int width, int height) {
  xdotool({"search", "--class", "cardtree", "windowsize", "--sync", std::to_string(width),
           std::to_string(height)});
  scale_ = width / 1280.0;
}

void Desktop::wait_for(const std::string& key, const Json& value) {
  wait_until(key + " to be " + to_string(value), [&] {
    wait_for_rest();
    return screen_[key] == value;
  });
}

void Desktop::xdotool(const std::vector<std::string>& arguments) const {
  std::vector<std::string> words{"env", display_, "xdotool"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  if (const Finished run = run_process(words); run.status != 0) {
    throw std::runtime_error("xdotool failed: " + run.err);
  }
}

void Desktop::move_to(const std::string& widget) {
  const std::vector<Json>& point = screen_["spots"][widget].items();
  if (point.empty()) {
    throw std::runtime_error("there is no '" + widget + "' in " + to_string(screen_));
  }
  const auto pixel = [&](const Json& place) {
    return std::to_string(static_cast<int>(*place.real() * scale_));
  };
  xdotool({"mousemove", pixel(point[0]), pixel(point[1])});
}

bool Desktop::read_screen() {
  if (program_->has_ended()) {
    throw std::runtime_error("cardtree has ended: " + program_->err());
  }
  const Result<Json> read = read_json(home_.path() / "screen.json");
  screen_ = read ? *read : Json{};
  return screen_["inputs"].integer() >= inputs_sent_;
}

void Desktop::wait_for_rest() {
  wait_until("the window to come to rest",
             [&] { return read_screen() && screen_["settled"].boolean().value_or(false); });
}

}  // namespace cardtree::test
