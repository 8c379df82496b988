#include "cardtree/bot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/battle/playout.hpp"
#include "core/bots/policies.hpp"
#include "core/bots/thinker.hpp"

namespace cardtree {
namespace {

constexpr std::array<std::string_view, 4> kBotNames{"random", "greedy", "search", "learned"};

bool same_play(const Command& a, const Command& b, const Snapshot& snapshot) {
  if (!a.copy || !b.copy || a.target != b.target || a.targets != b.targets) {
    return false;
  }
  const Snapshot::Card* first = snapshot.card(*a.copy);
  const Snapshot::Card* second = snapshot.card(*b.copy);
  return first != nullptr && second != nullptr && *first == *second;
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
  for (const BotKind kind : {BotKind::random, BotKind::greedy, BotKind::search, BotKind::learned}) {
    if (to_string(kind) == name) {
      return kind;
    }
  }
  return std::nullopt;
}

Bot::Bot(const BotOptions& options, std::uint64_t seed)
    : thinker_(std::make_unique<bots::Thinker>(options, seed)) {}

Bot::Bot(const Bot& other)
    : thinker_(std::make_unique<bots::Thinker>(other.thinker_->memory())),
      turn_(other.turn_),
      ends_this_turn_(other.ends_this_turn_),
      stop_(other.stop_) {}

Bot& Bot::operator=(const Bot& other) {
  if (this != &other) {
    thinker_ = std::make_unique<bots::Thinker>(other.thinker_->memory());
    turn_ = other.turn_;
    ends_this_turn_ = other.ends_this_turn_;
    stop_ = other.stop_;
  }
  return *this;
}

Bot::~Bot() = default;

Command Bot::decide(const Battle& battle, int hero) {
  const EarlyStop stop{.flag = stop_};
  thinker_->begin(hero);
  while (true) {
    if (stop.is_flagged()) {
      thinker_->hurry();
    }
    if (std::optional<Command> command = thinker_->step(battle, stop)) {
      return *std::move(command);
    }
  }
}

std::optional<Command> Bot::next(const Battle& battle) {
  const std::optional<int> hero = battle.next_hero();
  if (!hero || bots::is_past_the_caps(battle)) {
    return std::nullopt;
  }
  if (std::exchange(turn_, battle.turn()) != battle.turn() ||
      standing(battle).is_between_battles()) {
    ends_this_turn_ = 0;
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
