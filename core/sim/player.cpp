#include "core/sim/player.hpp"

#include "core/bots/policies.hpp"
#include "core/bots/thinker.hpp"

namespace cardtree::sim {

BattleResult ending_of(const Battle& battle) {
  using Kind = BattleResult::Kind;
  // By Outcome.
  constexpr std::array kKinds{Kind::capped, Kind::win, Kind::loss, Kind::draw, Kind::flight};
  const Standing end = standing(battle);
  return {.kind = kKinds[static_cast<std::size_t>(end.outcome)],
          .hp = end.outcome == Outcome::win ? end.hero_hp : 0,
          .enemy_hp = end.enemy_hp,
          .turns = end.earlier_turns + end.turn,
          .cards = end.earlier_plays + end.cards_played};
}

std::string script_of(std::span<const Command> commands) {
  std::string script;
  for (const Command& command : commands) {
    script += (script.empty() ? "" : "; ") + to_string(command);
  }
  return script;
}

std::optional<BotKind> only_kind(const Trial& trial) {
  const BotOptions& bot = trial.bot;
  return bot.enemy_kind.value_or(bot.kind) == bot.kind ? std::optional{bot.kind} : std::nullopt;
}

Player::Player(const Trial& trial, std::span<const Command> opening, CreditCounter* counter,
               const std::atomic<bool>& stop)
    : trial_(&trial),
      opening_(opening),
      counter_(counter),
      stop_(&stop),
      reader_{.read = [counter](const ActionTree& tree) { counter->read(tree); }} {
  if (only_kind(trial) == BotKind::learned) {
    learned_ = std::make_unique<bots::LearnedPlayer>(*trial.policy, trial.encounter.program());
  }
  needs_commands_ = !opening.empty() || (!learned_ && only_kind(trial) != BotKind::random);
}

BattleResult Player::play(std::uint64_t seed) {
  if (!needs_commands_ && play_by_playout(seed)) {
    return ending_of(*battle_);
  }
  if (counter_ != nullptr) {
    counter_->drop_battle();
  }
  // A playout that faults leaves the battle unreadable, so play it again, one command at a time.
  return play_by_commands(seed);
}

/// False after a fault, or if the counter would miss a start that stops at a choice.
bool Player::play_by_playout(std::uint64_t seed) {
  if (!battle_) {
    auto opening = Battle::start(trial_->encounter, seed, Detail::none);
    if (!opening) {
      return false;
    }
    battle_.emplace(std::move(opening->battle));
  }
  TreeReader* const reader = counter_ != nullptr ? &reader_ : nullptr;
  if (learned_) {
    return learned_->play(*battle_, seed, reader, {.flag = stop_});
  }
  Generator policy = bots::dice_for(seed);
  if (reader == nullptr) {
    return static_cast<bool>(play_anew(*battle_, seed, policy, {.flag = stop_}));
  }
  if (!restart(*battle_, seed, reader) || battle_->choice() != nullptr) {
    return false;
  }
  return static_cast<bool>(play_out(*battle_, policy, kTurnCap, reader, {.flag = stop_}));
}

BattleResult Player::play_by_commands(std::uint64_t seed, const Visit& visit) {
  const Detail detail = counter_ != nullptr ? Detail::tree : Detail::none;
  auto opening = Battle::start(trial_->encounter, seed, detail);
  if (!opening) {
    fault_ = opening.errors().front();
    battle_.reset();
    return {.kind = BattleResult::Kind::fault};
  }
  account_for(opening->tree);
  Battle& battle = battle_.emplace(std::move(opening->battle));
  Bot bot{trial_->bot, seed};
  bot.thinker().use(trial_->policy);
  bot.stop_on(*stop_);
  for (std::size_t step = 0; battle.outcome() == Outcome::ongoing; ++step) {
    const auto command = step < opening_.size() ? opening_[step] : bot.next(battle);
    if (!command) {
      break;
    }
    if (visit) {
      visit(battle, *command);
    }
    const auto tree = battle.apply(*command, detail);
    if (!tree) {
      fault_ = tree.errors().front();
      BattleResult ending = ending_of(battle);
      ending.kind = BattleResult::Kind::fault;
      ending.hp = 0;
      return ending;
    }
    account_for(*tree);
  }
  return ending_of(battle);
}

std::string Player::script_for(std::uint64_t seed) {
  std::vector<Command> given;
  Player{*trial_, opening_, nullptr, *stop_}.play_by_commands(
      seed, [&](const Battle& /*battle*/, const Command& command) { given.push_back(command); });
  return script_of(given);
}

void Player::account_for(const ActionTree& tree) {
  if (counter_ != nullptr) {
    counter_->read(tree);
  }
}

}  // namespace cardtree::sim
