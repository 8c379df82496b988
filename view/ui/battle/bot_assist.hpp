#pragma once

#include <cstdint>
#include <optional>

#include "core/bots/policies.hpp"
#include "core/session/session.hpp"
#include "view/ui/battle/async_bot.hpp"

namespace cardtree::gui {

/// The bots behind Hint and Autoplay.
class BotAssist {
 public:
  /// Autoplay uses `search` unless it is given another bot.
  BotAssist(const std::optional<BotOptions>& autoplay, std::uint64_t seed);

  void request_hint() { wants_hint_ = true; }
  /// Starts each bot that is wanted and is not thinking already. `hero` is whom a hint is for.
  void start_thinking(const Session& session, int hero, bool autoplay);
  std::optional<Command> take_hint() { return hint_bot_.take(); }
  std::optional<Command> take_autoplay_command() { return autoplay_bot_.take(); }

  /// Counts a command of Autoplay's. False once it is past a cap; the count then starts anew.
  bool may_autoplay(const Battle& battle, const Command& command);

  /// These drop answers that are on their way, once those no longer fit.
  void forget_hint() { hint_bot_.forget(); }
  void forget_all();
  [[nodiscard]] bool hint_pending() const { return wants_hint_ || hint_bot_.thinking(); }

 private:
  AsyncBot hint_bot_;
  AsyncBot autoplay_bot_;
  bots::Streak streak_;
  bool wants_hint_ = false;
};

}  // namespace cardtree::gui
