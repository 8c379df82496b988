#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "app/cli/flags.hpp"
#include "cardtree/bot.hpp"

namespace cardtree::bots {
struct Policy;
}

namespace cardtree::app {

/// The flags that go with `--bot` wherever a simulation's battle can be played again.
struct BotFlags {
  std::string enemy_bot{};
  std::optional<int> training{};
  std::uint64_t training_seed = 0;
  std::filesystem::path policy{};

  void describe(Flags& flags);
  [[nodiscard]] bool any() const;
  [[nodiscard]] BotOptions added_to(BotOptions options) const;
  /// Null without `--policy`.
  [[nodiscard]] Result<std::shared_ptr<const bots::Policy>> read_policy() const;
};

/// "training the bot: 42%"
std::string training_line(float progress);
/// Lets the bot train, if it has to, and shows how far it is if standard error is a terminal.
void train_in_sight(Bot& bot, const Encounter& encounter);

}  // namespace cardtree::app
