#pragma once

#include <optional>
#include <utility>

#include "cardtree/bot.hpp"
#include "view/platform/system/background_task.hpp"

namespace cardtree::gui {

/// A bot that thinks on another thread, for Hint and Autoplay.
class AsyncBot {
 public:
  AsyncBot(const BotOptions& options, std::uint64_t seed) : bot_(options, seed) {}

  /// Starts on a copy of the battle, unless it is thinking already.
  void ask(const Battle& battle, int hero);
  /// The battle has moved on, so the answer that is on its way will be dropped.
  void forget() { stale_ = true; }
  [[nodiscard]] bool thinking() const { return answer_.running(); }
  /// The answer, once it is ready. Never blocks.
  std::optional<Command> take();

 private:
  Bot bot_;
  /// The command, and the bot with its generator moved on.
  platform::BackgroundTask<std::pair<Command, Bot>> answer_;
  bool stale_ = false;
};

}  // namespace cardtree::gui
