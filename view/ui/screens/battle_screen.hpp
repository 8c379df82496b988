#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "view/ui/battle/battle_controller.hpp"
#include "view/ui/screens/log_panel.hpp"
#include "view/ui/ui_context.hpp"

namespace cardtree::gui {

/// How a battle screen calls its owner.
struct BattleHooks {
  /// Gets each button that only the owner can carry out, such as Restart. It may change the stack.
  std::function<void(Button)> on_request{};
  /// Optional. Called before each update, to keep the `HudInfo` true.
  std::function<void(BattleController&)> before_update{};
  /// Optional. Called at each update while nothing animates and the battle is not paused. It may
  /// return a request, as if the player had made it.
  std::function<std::optional<Button>()> when_idle{};
};

/// A battle in the window, from any session.
class BattleScreen final : public Screen {
 public:
  /// `exits` are the buttons that the options dialog offers. The session must outlive the screen.
  BattleScreen(UiContext& ui, Session& session, const BattleScreenOptions& options,
               std::vector<Button> exits, BattleHooks hooks);

  void handle(const Input& input) override;
  Activity update(Millis elapsed) override;
  void draw() override;
  void draw_covered() override;
  void set_looks(const Looks& looks) override { controller_.set_looks(looks); }
  [[nodiscard]] int prompt() const override { return controller_.prompt(); }
  [[nodiscard]] Json describe() const override;

  [[nodiscard]] BattleController& controller() { return controller_; }
  /// Sends later requests to `handler`, and returns the handler that had them.
  std::function<void(Button)> redirect_requests(std::function<void(Button)> handler) {
    return std::exchange(hooks_.on_request, std::move(handler));
  }

 private:
  [[nodiscard]] bool shows_log() const { return controller_.hud().log_open; }
  /// Where the battle lies on the stage.
  [[nodiscard]] Transform battle_place() const;
  /// Whether a restart would give up a battle or a gauntlet that is under way.
  [[nodiscard]] bool has_progress() const;
  bool handle_in_log(const Input& input);
  /// Opens a dialog, or passes the button on to the owner.
  void request(Button button);
  void tell_owner(Button button);
  void open_dialog(Button dialog);

  UiContext& ui_;
  Content words_;
  std::vector<Button> exits_;
  BattleHooks hooks_;
  BattleController controller_;
  LogPanel log_;
};

}  // namespace cardtree::gui
