#include "view/ui/battle/advisor.hpp"

#include <chrono>

namespace cardtree::gui {

void Advisor::ask(const Battle& battle, int hero) {
  if (thinking()) {
    return;
  }
  stale_ = false;
  answer_ = std::async(std::launch::async, [bot = bot_, battle, hero]() mutable {
    Command command = bot.decide(battle, hero);
    return std::pair{std::move(command), bot};
  });
}

std::optional<Command> Advisor::take() {
  if (!thinking() || answer_.wait_for(std::chrono::seconds{0}) != std::future_status::ready) {
    return std::nullopt;
  }
  auto [command, bot] = answer_.get();
  if (stale_) {
    return std::nullopt;
  }
  bot_ = bot;
  return command;
}

}  // namespace cardtree::gui
