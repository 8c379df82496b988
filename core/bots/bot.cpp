#include "cardtree/bot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/battle/playout.hpp"
#include "core/bots/policies.hpp"

namespace cardtree {
namespace {

constexpr std::array<std::string_view, 3> kBotNames{"random", "greedy", "search"};

bool same_play(const Command& a, const Command& b, const Snapshot& snapshot) {
  if (!a.copy || !b.copy || a.target != b.target) {
    return false;
  }
  const Snapshot::Card* first = snapshot.card(*a.copy);
  const Snapshot::Card* second = snapshot.card(*b.copy);
  return first != nullptr && second != nullptr && *first == *second;
}

std::optional<Command> think(const BotOptions& bot, const Battle& battle, int hero, Generator& dice,
                             EarlyStop stop) {
  if (bot.kind == BotKind::random) {
    return std::nullopt;
  }
  const std::vector<Command> options = bots::distinct_commands(battle, hero);
  if (options.size() == 1) {
    return options.front();
  }
  if (bot.kind == BotKind::greedy && standing(battle).is_between_battles()) {
    // What is picked here shows only in later battles, which one play does not reach.
    constexpr int kPlayoutsAnOption = 4;
    return bots::best_by_playouts(battle, options,
                                  kPlayoutsAnOption * static_cast<int>(options.size()), dice, stop);
  }
  return bot.kind == BotKind::greedy
             ? bots::best_by_one_play(battle, options, dice, stop)
             : bots::best_by_playouts(battle, options, bot.playouts, dice, stop);
}

}  // namespace

std::vector<Command> bots::distinct_commands(const Battle& battle, int hero) {
  const Snapshot snapshot = battle.snapshot();
  std::vector<Command> distinct;
  for (Command& command : battle.legal_commands(hero)) {
    const auto alike = [&](const Command& kept) { return same_play(kept, command, snapshot); };
    if (command.kind != Command::Kind::cancel && std::ranges::none_of(distinct, alike)) {
      distinct.push_back(std::move(command));
    }
  }
  return distinct;
}

bool bots::is_past_the_caps(const Battle& battle) {
  const Standing now = standing(battle);
  return battle.choice() == nullptr && !now.is_between_battles() &&
         (now.turn > kTurnCap || now.cards_played >= kPlayCap);
}

std::string bots::why_given_up(const Battle& battle) {
  const Standing now = standing(battle);
  if (now.cards_played >= kPlayCap) {
    return fmt::format("the battle did not end within the cap of {} plays", kPlayCap);
  }
  return now.turn >= kTurnCap
             ? fmt::format("the battle did not end within the cap of {} turns", kTurnCap)
             : fmt::format("turn {} did not end within the cap of {} 'end' commands", now.turn,
                           kEndCap);
}

bool bots::Streak::admits(const Battle& battle, const Command& command) {
  if (standing(battle).is_between_battles()) {
    *this = {};
  }
  if (std::exchange(turn_, battle.turn()) != battle.turn()) {
    ++turns_;
    ends_this_turn_ = 0;
  }
  plays_ += command.kind == Command::Kind::play ? 1 : 0;
  ends_this_turn_ += command.kind == Command::Kind::end ? 1 : 0;
  return turns_ <= kTurnCap && plays_ <= kPlayCap && ends_this_turn_ <= kEndCap;
}

std::string_view to_string(BotKind kind) { return kBotNames.at(static_cast<std::size_t>(kind)); }

std::optional<BotKind> parse_bot(std::string_view name) {
  for (const BotKind kind : {BotKind::random, BotKind::greedy, BotKind::search}) {
    if (to_string(kind) == name) {
      return kind;
    }
  }
  return std::nullopt;
}

Bot::Bot(const BotOptions& options, std::uint64_t seed)
    : options_(options), dice_(bots::dice_for(seed).state()) {}

Command Bot::decide(const Battle& battle, int hero) {
  // Without this, a card that costs nothing and returns to the hand would be played for ever.
  constexpr int kMostCommandsInATurn = 100;
  if (std::exchange(turn_, battle.turn()) != battle.turn()) {
    commands_this_turn_ = 0;
    ends_this_turn_ = 0;
  }
  ++commands_this_turn_;
  const bool is_stuck =
      options_.kind != BotKind::random && commands_this_turn_ > kMostCommandsInATurn;
  const bool is_between_battles = is_stuck && standing(battle).is_between_battles();
  if (is_between_battles) {
    // So would a page that leads back to itself. A random answer finds the way out.
    commands_this_turn_ -= kMostCommandsInATurn / 10;
  } else if (is_stuck && battle.choice() == nullptr) {
    commands_this_turn_ = 0;
    return {.kind = Command::Kind::end, .hero = hero};
  }
  Generator dice{dice_};
  std::optional<Command> best =
      is_between_battles ? std::nullopt : think(options_, battle, hero, dice, {.flag = stop_});
  Command command = best ? std::move(*best) : random_command(battle, hero, dice);
  dice_ = dice.state();
  return command;
}

std::optional<Command> Bot::next(const Battle& battle) {
  const std::optional<int> hero = battle.next_hero();
  if (!hero || bots::is_past_the_caps(battle)) {
    return std::nullopt;
  }
  Command command = decide(battle, *hero);
  const bool is_capped = command.kind == Command::Kind::end &&
                         (battle.turn() == kTurnCap || ++ends_this_turn_ > kEndCap);
  if (is_capped || EarlyStop{.flag = stop_}.is_flagged()) {
    return std::nullopt;
  }
  return command;
}

}  // namespace cardtree
