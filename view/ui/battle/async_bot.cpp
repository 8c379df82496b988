#include "view/ui/battle/async_bot.hpp"

#include "core/bots/thinker.hpp"

namespace cardtree::gui {
namespace {

/// Of one frame, while an answer is awaited and while none is.
constexpr std::chrono::milliseconds kTimeToThink{8};
constexpr std::chrono::milliseconds kTimeToPractise{3};
/// The training that it has before it answers anything.
constexpr std::chrono::milliseconds kLeastTraining{250};

}  // namespace

void AsyncBot::ask(const Battle& battle, int hero) {
  if (!is_asked_) {
    is_asked_ = true;
    battle_ = battle;
    bot_.thinker().begin(hero);
    bot_.thinker().skip_training();
  }
}

void AsyncBot::train_until(Clock::time_point end) {
  const Clock::time_point start = Clock::now();
  bool has_more = true;
  while (has_more && Clock::now() < end) {
    has_more = bot_.thinker().train(battle_->encounter());
  }
  trained_ = has_more ? trained_ + (Clock::now() - start) : Clock::duration{};
}

std::optional<Command> AsyncBot::take() {
  if (!battle_) {
    return std::nullopt;
  }
  const Clock::time_point end = Clock::now() + (is_asked_ ? kTimeToThink : kTimeToPractise);
  if (!is_asked_ || trained_ < kLeastTraining) {
    train_until(end);
    if (!is_asked_ || bot_.thinker().training_progress()) {
      return std::nullopt;
    }
  }
  std::optional<Command> answer = bot_.thinker().step(*battle_);
  while (!answer && Clock::now() < end) {
    answer = bot_.thinker().step(*battle_);
  }
  is_asked_ = !answer;
  return answer;
}

}  // namespace cardtree::gui
