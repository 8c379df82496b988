#include "app/cli/bot_flags.hpp"

#include <fmt/core.h>

#include <utility>

#include "app/cli/options.hpp"
#include "core/bots/thinker.hpp"
#include "view/platform/system/terminal.hpp"

namespace cardtree::app {

void BotFlags::describe(Flags& flags) {
  flags.add("--enemy-bot", enemy_bot, "Who plays the enemies' seats (default: the same bot)")
      .one_of(bot_names());
  flags.add("--training", training, 0, 2'000'000'000, "The commands that a bot trains on");
  flags.add("--training-seed", training_seed, "The seed of that training (default: 0)");
  flags.add("--policy", policy, "Play by a saved policy, and do not train");
}

bool BotFlags::any() const {
  return !enemy_bot.empty() || training || training_seed != 0 || !policy.empty();
}

BotOptions BotFlags::added_to(BotOptions options) const {
  options.enemy_kind = parse_bot(enemy_bot);
  options.training = training;
  options.training_seed = training_seed;
  return options;
}

Result<std::shared_ptr<const bots::Policy>> BotFlags::read_policy() const {
  if (policy.empty()) {
    return std::shared_ptr<const bots::Policy>{};
  }
  const Result<Json> json = read_json(policy, {.max_bytes = std::size_t{1} << 30U});
  if (!json) {
    return json.errors();
  }
  Result<bots::Policy> read = bots::policy_from_json(*json);
  if (!read) {
    return read.errors();
  }
  return std::make_shared<const bots::Policy>(*std::move(read));
}

std::string training_line(float progress) {
  return fmt::format("training the bot: {}%", static_cast<int>(100 * progress));
}

void train_in_sight(Bot& bot, const Encounter& encounter) {
  constexpr std::string_view kClearLine = "\r\033[K";
  const bool is_shown = platform::stderr_is_terminal();
  int percent = -1;
  while (bot.thinker().train(encounter)) {
    const float progress = bot.thinker().training_progress().value_or(1);
    if (const int now = static_cast<int>(100 * progress);
        is_shown && std::exchange(percent, now) != now) {
      fmt::print(stderr, "{}{}", kClearLine, training_line(progress));
    }
  }
  if (percent >= 0) {
    fmt::print(stderr, "{}", kClearLine);
  }
}

}  // namespace cardtree::app
