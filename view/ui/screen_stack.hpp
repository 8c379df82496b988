#pragma once

#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "view/ui/screen.hpp"

namespace cardtree::gui {

/// The window's screens. The top one gets the input. It is updated and drawn, and so are those that
/// show through overlays; the rest wait.
class ScreenStack {
 public:
  ScreenStack() = default;
  ScreenStack(const ScreenStack&) = delete;
  ScreenStack& operator=(const ScreenStack&) = delete;
  ~ScreenStack() { clear(); }

  /// These take effect at once, so a screen may call them only through `defer`.
  void push(std::unique_ptr<Screen> screen);
  void pop();
  void clear();
  /// Runs `change` as soon as the current `handle`, `update` or `draw` has returned. If one change
  /// is waiting already, this one is dropped, since it was asked of screens that are about to
  /// change.
  void defer(std::function<void()> change);

  /// Tells every screen, seen or not.
  void set_looks(const Looks& looks);

  /// These need a stack that is not empty.
  void handle(const Input& input);
  Activity update(Millis elapsed);
  /// Calls `present` once the screens have drawn. A deferred change waits until after that, since
  /// the frame may show a texture that a screen owns.
  void draw(const std::function<void()>& present);
  bool may_close() { return screens_.back()->may_close(); }
  /// The description of the visible screens. An overlay's keys replace those of the screen below.
  [[nodiscard]] Json describe() const;

  [[nodiscard]] bool empty() const { return screens_.empty(); }
  [[nodiscard]] std::size_t size() const { return screens_.size(); }
  [[nodiscard]] bool has_overlay() const { return !empty() && screens_.back()->is_overlay(); }
  /// Rises whenever another screen fills the window. Overlays do not count.
  [[nodiscard]] int generation() const { return generation_; }

  /// Changes with the top screen, and with that screen's own `prompt`.
  [[nodiscard]] std::pair<int, int> prompt() const {
    return {changes_, empty() ? 0 : screens_.back()->prompt()};
  }

 private:
  /// From the back.
  [[nodiscard]] std::span<const std::unique_ptr<Screen>> visible() const;
  void run_deferred();

  std::vector<std::unique_ptr<Screen>> screens_;
  std::function<void()> deferred_;
  int generation_ = 0;
  /// Pushes and pops so far.
  int changes_ = 0;
  /// A screen's own code is running, so the stack must not change.
  bool in_screen_ = false;
};

}  // namespace cardtree::gui
