#pragma once

#include <optional>
#include <vector>

#include "app/net/client/remote_session.hpp"
#include "cardtree/bot.hpp"

namespace cardtree::net {

struct Errand {
  /// Given in turn, each as soon as the battle waits for this seat.
  std::vector<Command> script{};
  /// Plays on after the script.
  std::optional<Bot> bot{};
};

/// Plays with no window: to the end of a script that no bot follows, else to the battle's end.
Result<void> run_errand(RemoteSession& session, Errand errand);

}  // namespace cardtree::net
