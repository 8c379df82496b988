#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cardtree/battle.hpp"
#include "core/base/generator.hpp"

namespace cardtree::bots {

/// The bot's generator. It is independent of those that a battle with this seed uses.
constexpr Generator dice_for(std::uint64_t seed) {
  constexpr std::uint64_t kBotStream = 0xB07'0000'0000;
  return Generator::stream(seed, kBotStream);
}

/// Whether the battle has reached the cap on turns or plays. Bots that play alone then stop.
bool is_past_the_caps(const Battle& battle);

/// The legal commands, with one play for all the copies of a card that are alike.
std::vector<Command> distinct_commands(const Battle& battle, int hero);

// Both policies try the options only on copies whose secrets are guessed. They return no command if
// no option can be tried: each one faults, or the battle was read from a seen state while a choice
// waited (see ChoiceHistory).

std::optional<Command> best_by_one_play(const Battle& battle, std::span<const Command> options,
                                        Generator& dice);
std::optional<Command> best_by_playouts(const Battle& battle, std::span<const Command> options,
                                        int playouts, Generator& dice);

}  // namespace cardtree::bots
