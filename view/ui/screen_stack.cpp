#include "view/ui/screen_stack.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace cardtree::gui {
namespace {

/// Sets a flag for as long as it lives.
class ScopedFlag {
 public:
  explicit ScopedFlag(bool& flag) : flag_(flag) { flag_ = true; }
  ScopedFlag(const ScopedFlag&) = delete;
  ScopedFlag& operator=(const ScopedFlag&) = delete;
  ~ScopedFlag() { flag_ = false; }

 private:
  bool& flag_;
};

}  // namespace

void ScreenStack::push(std::unique_ptr<Screen> screen) {
  assert(!in_screen_ && "a screen changes the stack through defer");
  assert(!screen->is_overlay() || !empty());
  generation_ += screen->is_overlay() ? 0 : 1;
  ++changes_;
  screens_.push_back(std::move(screen));
}

void ScreenStack::pop() {
  assert(!in_screen_ && "a screen changes the stack through defer");
  assert(!empty());
  generation_ += screens_.back()->is_overlay() ? 0 : 1;
  ++changes_;
  screens_.pop_back();
}

// From the top, since a screen may refer to those below it.
void ScreenStack::clear() {
  while (!empty()) {
    pop();
  }
}

void ScreenStack::defer(std::function<void()> change) {
  if (!deferred_) {
    deferred_ = std::move(change);
  }
}

void ScreenStack::set_looks(const Looks& looks) {
  for (const std::unique_ptr<Screen>& screen : screens_) {
    screen->set_looks(looks);
  }
}

void ScreenStack::handle(const Input& input) {
  assert(!empty());
  {
    const ScopedFlag running{in_screen_};
    screens_.back()->handle(input);
  }
  run_deferred();
}

Activity ScreenStack::update(Millis elapsed) {
  Activity activity = Activity::still;
  for (const std::unique_ptr<Screen>& screen : visible()) {
    const ScopedFlag running{in_screen_};
    activity = std::max(activity, screen->update(elapsed));
  }
  run_deferred();
  return activity;
}

void ScreenStack::draw(const std::function<void()>& present) {
  for (const std::unique_ptr<Screen>& screen : visible()) {
    const ScopedFlag running{in_screen_};
    if (screen == screens_.back()) {
      screen->draw();
    } else {
      screen->draw_covered();
    }
  }
  present();
  run_deferred();
}

Json ScreenStack::describe() const {
  Json json = Json::object();
  for (const std::unique_ptr<Screen>& screen : visible()) {
    const Json own = screen->describe();
    for (const Json::Member& member : own.members()) {
      json.set(member.key, member.value);
    }
  }
  return json;
}

std::span<const std::unique_ptr<Screen>> ScreenStack::visible() const {
  assert(!empty());
  std::size_t first = screens_.size() - 1;
  while (screens_[first]->is_overlay()) {
    --first;
  }
  return std::span{screens_}.subspan(first);
}

void ScreenStack::run_deferred() {
  while (const std::function<void()> change = std::exchange(deferred_, nullptr)) {
    change();
  }
}

}  // namespace cardtree::gui
