#include "view/ui/battle/opponent_bot.hpp"

#include <optional>
#include <utility>
#include <vector>

namespace cardtree::gui {

void OpponentBot::think() {
  const std::optional<int> seat = session_.opponent_to_move();
  if (!seat) {
    streak_ = {};
  } else if (!is_stuck_ && !decided_ && !bot_.thinking()) {
    bot_.ask(session_.battle_for(*seat), *seat);
  }
  if (std::optional<Command> answer = bot_.take()) {
    decided_ = std::move(answer);
  }
}

std::string OpponentBot::act() {
  const std::optional<Command> command = std::exchange(decided_, std::nullopt);
  if (!command) {
    return "";
  }
  const Battle& battle = session_.recording().battle();
  std::string fault;
  if (streak_.admits(battle, *command)) {
    const Result<void> done = session_.play_for_opponent(*command);
    if (done) {
      return "";
    }
    fault = done.errors().front().message;
  }
  // The last of them is `end`, or an answer to the choice that waits.
  const std::vector<Command> legal = battle.legal_commands(command->hero);
  is_stuck_ = legal.empty() || !session_.play_for_opponent(legal.back());
  return fault;
}

void OpponentBot::forget() {
  bot_.forget();
  decided_.reset();
  is_stuck_ = false;
}

}  // namespace cardtree::gui
