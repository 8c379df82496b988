#pragma once

#include <chrono>
#include <optional>

#include "cardtree/bot.hpp"

namespace cardtree::gui {

/// A bot that thinks for a part of each frame, and so needs no thread. If it has to train, it
/// answers after a short start, and trains on between its answers.
class AsyncBot {
 public:
  AsyncBot(const BotOptions& options, std::uint64_t seed) : bot_(options, seed) {}

  /// Starts on a copy of the battle, unless it is thinking already.
  void ask(const Battle& battle, int hero);
  /// The battle has moved on, so the question is dropped.
  void forget() { is_asked_ = false; }
  [[nodiscard]] bool thinking() const { return is_asked_; }
  /// Thinks for a few milliseconds, and gives the answer if it has it. Call it once a frame.
  std::optional<Command> take();

 private:
  using Clock = std::chrono::steady_clock;

  void train_until(Clock::time_point end);

  Bot bot_;
  /// That of the last question.
  std::optional<Battle> battle_;
  /// The time spent on the training in hand.
  Clock::duration trained_{};
  bool is_asked_ = false;
};

}  // namespace cardtree::gui
