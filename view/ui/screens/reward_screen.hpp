#pragma once

#include <functional>
#include <utility>

#include "view/ui/screens/battle_screen.hpp"

namespace cardtree::gui {

/// Offers a reward over a battle that has been won. It shows that battle's screen, which lies below
/// it on the stack, so the player can still look at the piles and the units.
class RewardScreen final : public Screen {
 public:
  /// `on_request` gets `confirm` or `decline`, or an exit such as Quit. After `confirm`, the
  /// battle's controller knows which reward was taken.
  RewardScreen(BattleScreen& battle, Offer offer, std::function<void(Button)> on_request)
      : battle_(battle), battle_handler_(battle.redirect_requests(std::move(on_request))) {
    battle.controller().offer(std::move(offer));
  }
  ~RewardScreen() override { battle_.redirect_requests(std::move(battle_handler_)); }

  void handle(const Input& input) override { battle_.handle(input); }
  Activity update(Millis elapsed) override { return battle_.update(elapsed); }
  void draw() override { battle_.draw(); }
  void draw_covered() override { battle_.draw_covered(); }
  [[nodiscard]] int prompt() const override { return battle_.prompt(); }
  [[nodiscard]] Json describe() const override { return battle_.describe(); }

 private:
  BattleScreen& battle_;
  std::function<void(Button)> battle_handler_;
};

}  // namespace cardtree::gui
