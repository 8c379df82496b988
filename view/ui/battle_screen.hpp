#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "view/ui/battle/director.hpp"
#include "view/ui/dialogs.hpp"
#include "view/ui/log_panel.hpp"

namespace cardtree::gui {

/// A battle in the window, at any session. It finishes when the player asks for something that only
/// its owner can do; after `take_request` it can be shown again.
class BattleScreen final : public Screen {
 public:
  /// `exits` are the buttons that the options offer.
  BattleScreen(Desk& desk, Session& session, const DirectorOptions& options,
               std::vector<Button> exits);

  void handle(const Input& input) override;
  Pace update(Millis elapsed) override;
  void draw() override;
  [[nodiscard]] bool finished() const override { return request_.has_value(); }
  [[nodiscard]] Json describe() const override;

  Button take_request() { return *std::exchange(request_, std::nullopt); }
  [[nodiscard]] Director& director() { return director_; }
  /// Called between frames while nothing animates and the battle is not paused. It may return a
  /// request, as if the player had made it.
  void when_idle(std::function<std::optional<Button>()> call) { when_idle_ = std::move(call); }
  /// Called before each update, to keep the owner's part of the HUD true.
  void before_update(std::function<void()> call) { before_update_ = std::move(call); }

 private:
  bool handle_in_log(const Input& input);
  void take_director_request();

  Desk& desk_;
  Director director_;
  Dialogs dialogs_;
  LogPanel log_;
  std::function<std::optional<Button>()> when_idle_;
  std::function<void()> before_update_;
  std::optional<Button> request_;
};

}  // namespace cardtree::gui
