#include "view/ui/battle/async_bot.hpp"

namespace cardtree::gui {

void AsyncBot::ask(const Battle& battle, int hero) {
  if (thinking()) {
    return;
  }
  stale_ = false;
  answer_.start([bot = bot_, battle, hero]() mutable {
    Command command = bot.decide(battle, hero);
    return std::pair{std::move(command), bot};
  });
}

std::optional<Command> AsyncBot::take() {
  auto answer = answer_.take();
  if (!answer || stale_) {
    return std::nullopt;
  }
  bot_ = answer->second;
  return std::move(answer->first);
}

}  // namespace cardtree::gui
