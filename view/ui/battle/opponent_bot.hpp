#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/bots/policies.hpp"
#include "core/session/local_session.hpp"
#include "view/ui/battle/async_bot.hpp"

namespace cardtree::gui {

/// Plays the seats that a local session keeps from the screen. It thinks for a part of each frame,
/// on what its own seat can see.
class OpponentBot {
 public:
  /// The session must outlive it.
  OpponentBot(LocalSession& session, const BotOptions& options, std::uint64_t seed)
      : session_(session), bot_(options, seed) {}

  /// Works on its next command, if the battle waits for one. Call it once a frame.
  void think();
  /// Gives that command, if it is ready. If the rules fault, it returns the fault and gives up the
  /// turn instead; else "".
  std::string act();
  /// The battle has changed under it.
  void forget();
  /// Whether a command of its own is still to come.
  [[nodiscard]] bool is_due() const { return !is_stuck_ && session_.opponent_to_move(); }

 private:
  LocalSession& session_;
  AsyncBot bot_;
  std::optional<Command> decided_;
  bots::Streak streak_;
  /// Even ending its turn faults.
  bool is_stuck_ = false;
};

}  // namespace cardtree::gui
