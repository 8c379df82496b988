#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cardtree/battle.hpp"
#include "core/base/generator.hpp"
#include "core/battle/playout.hpp"

namespace cardtree::bots {

/// The bot's generator. It is independent of those that a battle with this seed uses.
constexpr Generator dice_for(std::uint64_t seed) {
  constexpr std::uint64_t kBotStream = 0xB07'0000'0000;
  return Generator::stream(seed, kBotStream);
}

/// Whether the battle has reached the cap on turns or plays. Bots that play alone then stop.
bool is_past_the_caps(const Battle& battle);

/// Which cap stopped `Bot::next` in a battle that is not over, in words.
std::string why_given_up(const Battle& battle);

/// Holds bots that share a battle with people to the same caps, counted from when it was made.
/// Make a new one whenever a person acts.
class Streak {
 public:
  /// Counts a command that a bot is about to give. False if it is past a cap.
  bool admits(const Battle& battle, const Command& command);

 private:
  std::optional<int> turn_;
  int turns_ = 0;
  int plays_ = 0;
  int ends_this_turn_ = 0;
};

/// The legal commands, with one play for all the copies of a card that are alike.
std::vector<Command> distinct_commands(const Battle& battle, int hero);

// Both policies try the options only on copies whose secrets are guessed. They return no command if
// no option can be tried: each one faults, or the battle was read from a seen state while a choice
// waited (see ChoiceHistory).

std::optional<Command> best_by_one_play(const Battle& battle, std::span<const Command> options,
                                        Generator& dice, EarlyStop stop);
std::optional<Command> best_by_playouts(const Battle& battle, std::span<const Command> options,
                                        int playouts, Generator& dice, EarlyStop stop);

}  // namespace cardtree::bots
