#pragma once

#include <optional>

#include "cardtree/animator.hpp"
#include "core/session/session.hpp"

namespace cardtree::gui {

/// Whether the session controls this hero, and the hero has a legal command.
bool can_act(const Session& session, int hero);

/// Tracks whose hand is shown, and moves on to a hero who can act once that one cannot.
class HeroSelector {
 public:
  /// Starts with the first hero that the session controls, or else with `otherwise`.
  HeroSelector(const Session& session, int otherwise);

  [[nodiscard]] int current() const { return hero_; }
  [[nodiscard]] bool is_on_own_side(int seat) const;
  /// The seat after the one that is shown. A player never looks from an opponent's seat.
  [[nodiscard]] int next() const;
  /// False if that hero is shown already, or has no seat.
  bool select(int hero);
  /// False while the screen still shows a turn that is over, so a late click cannot reach the next.
  [[nodiscard]] bool may_command(const Animator& animator) const;

  void on_reset();
  void on_played();
  void pass_time(Millis elapsed, bool animating) {
    idle_for_ = animating ? 0 : idle_for_ + elapsed;
  }
  /// Call while nothing animates. Once after each command, it returns the hero to show instead of
  /// one who cannot act.
  std::optional<int> take_switch();
  /// `take_switch` has yet to look at the last command.
  [[nodiscard]] bool check_due() const { return check_due_; }

 private:
  [[nodiscard]] int seats() const { return session_.seen().encounter().seats(); }

  const Session& session_;
  int hero_ = 0;
  /// Real time since anything animated.
  Millis idle_for_ = 0;
  bool check_due_ = true;
};

}  // namespace cardtree::gui
