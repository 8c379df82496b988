#pragma once

#include <optional>
#include <vector>

#include "app/net/client/remote_session.hpp"
#include "cardtree/bot.hpp"

namespace cardtree::net {

struct HeadlessOptions {
  /// Commands to give in order, each as soon as the battle waits for this seat.
  std::vector<Command> script{};
  /// Plays on after the script.
  std::optional<Bot> bot{};
};

/// Plays with no window. With a script and no bot, it stops when the script ends. Otherwise it
/// stops when the battle ends.
Result<void> play_headless(RemoteSession& session, HeadlessOptions options);

}  // namespace cardtree::net
