#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cardtree/bot.hpp"
#include "core/session/session.hpp"

namespace cardtree::app {

struct JoinedGameOptions {
  /// Follows the game's name in the title bar.
  std::string title{};
  /// "" for the player's setting.
  std::string language{};
  /// Starts with Autoplay on, by this bot.
  std::optional<BotOptions> bot{};
  std::uint64_t bot_seed = 0;
  /// Asked between frames, once nothing is animating; true closes the window.
  std::function<bool()> should_close{};
  /// Gets the state that the screen showed last.
  std::function<void(const Snapshot&)> on_close{};
};

/// Opens the window on a session whose `seen` is ready, and returns when the player closes it.
/// Calls `poll` at least twenty times a second, on this thread. Fails if there is no display.
Result<void> show_joined_game(Session& session, const JoinedGameOptions& options);

}  // namespace cardtree::app
