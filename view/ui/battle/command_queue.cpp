#include "view/ui/battle/command_queue.hpp"

#include <algorithm>
#include <utility>

namespace cardtree::gui {
namespace {

bool answers_choice(const Command& command) {
  return command.kind == Command::Kind::choose || command.kind == Command::Kind::cancel;
}

}  // namespace

void CommandQueue::add(const Command& command, int turn) {
  const auto first_unsent = commands_.begin() + (sent_ ? 1 : 0);
  if (std::exchange(turn_, turn) != turn) {
    commands_.erase(first_unsent, commands_.end());
  }
  const auto shadows = [&](const Command& earlier) {
    if (answers_choice(command)) {
      return answers_choice(earlier);
    }
    return earlier.kind == Command::Kind::go ||
           (earlier.kind == Command::Kind::end && earlier.hero == command.hero) ||
           (earlier.copy && earlier.copy == command.copy);
  };
  if (std::ranges::none_of(commands_, shadows)) {
    commands_.insert(
        answers_choice(command) ? commands_.begin() + (sent_ ? 1 : 0) : commands_.end(), command);
  }
}

std::optional<Session::Refused> CommandQueue::send_next(Session& session) {
  const Battle& battle = session.seen();
  if (!sent_ && (battle.turn() != turn_ || battle.outcome() != Outcome::ongoing)) {
    commands_.clear();
  }
  if (sent_ || commands_.empty()) {
    return std::nullopt;
  }
  const Command command = commands_.front();
  // An answer to a choice is sent unchecked. Checking it needs secrets that only the session has.
  if (!answers_choice(command)) {
    if (battle.choice() != nullptr) {
      return std::nullopt;
    }
    if (const Result<void> allowed = battle.allows(command); !allowed) {
      commands_.erase(commands_.begin());
      return Session::Refused{command, allowed.errors().front().message};
    }
  }
  sent_ = true;
  session.request(command);
  return std::nullopt;
}

bool CommandQueue::holds_answer() const { return std::ranges::any_of(commands_, answers_choice); }

void CommandQueue::answered() {
  if (std::exchange(sent_, false)) {
    commands_.erase(commands_.begin());
  }
}

}  // namespace cardtree::gui
