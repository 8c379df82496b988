#pragma once

#include <functional>
#include <optional>
#include <string>

#include "app/window/window.hpp"
#include "cardtree/bot.hpp"
#include "core/session/session.hpp"
#include "view/ui/screens/battle_screen.hpp"

namespace cardtree::app {

struct JoinedGameOptions {
  /// Follows the game's name in the title bar.
  std::string title{};
  /// As in `GameOptions`.
  bool tools = true;
  /// Starts with Autoplay on, by this bot.
  std::optional<BotOptions> bot{};
  std::uint64_t bot_seed = 0;
  /// The button with which the player leaves.
  gui::Button exit = gui::Button::quit;
  /// Asked between frames, once nothing is animating; true closes the screen.
  std::function<bool()> should_close{};
  /// Gets the state that the screen showed last.
  std::function<void(const Snapshot&)> on_close{};
};

/// A battle on a server, as the only screen of a window. No call blocks. When the player leaves,
/// the window's stack is empty.
class JoinedGame {
 public:
  /// The session's `seen` must be ready. The window and the session must outlive this.
  JoinedGame(Window& window, Session& session, const Looks& looks, JoinedGameOptions options);
  JoinedGame(const JoinedGame&) = delete;
  JoinedGame& operator=(const JoinedGame&) = delete;
  ~JoinedGame() { close(); }

 private:
  void close();

  Window& window_;
  JoinedGameOptions options_;
  /// Null once the screen has closed.
  gui::BattleController* controller_ = nullptr;
};

}  // namespace cardtree::app
