#include "core/bots/policies.hpp"
#include "core/rules/playout.hpp"

namespace cardtree::bots {
namespace {

/// Ends the turn for every hero, with choices answered at random. False on a fault.
bool finish_turn(Battle& battle, int turn, Generator& dice) {
  for (auto hero = battle.next_hero(); hero; hero = battle.next_hero()) {
    const bool choosing = battle.choice() != nullptr;
    if (!choosing && battle.turn() != turn) {
      break;
    }
    const Command command = choosing ? random_command(battle, *hero, dice)
                                     : Command{.kind = Command::Kind::end, .hero = *hero};
    if (!battle.apply(command, Detail::none)) {
      return false;
    }
  }
  return true;
}

/// Higher is better for the heroes.
std::int64_t advantage(const Standing& now) {
  constexpr std::int64_t kDecided = std::int64_t{1} << 48U;
  const std::int64_t lead = now.hero_hp - now.enemy_hp;
  if (now.outcome == Outcome::ongoing) {
    return lead;
  }
  return now.outcome == Outcome::win ? lead + kDecided : lead - kDecided;
}

}  // namespace

std::optional<Command> best_by_one_play(const Battle& battle, std::span<const Command> options,
                                        Generator& dice) {
  Battle guess = battle;
  guess.resample(dice.next());
  const Generator answers{dice.next()};

  Battle trial = guess;
  const Command* best = nullptr;
  std::int64_t best_score = 0;
  // `end` is the last option, so any play that does no harm goes before it.
  for (const Command& option : options) {
    trial = guess;
    Generator same_answers = answers;
    if (!trial.apply(option, Detail::none) || !finish_turn(trial, battle.turn(), same_answers)) {
      continue;
    }
    const std::int64_t score = advantage(standing(trial));
    if (best == nullptr || score > best_score) {
      best = &option;
      best_score = score;
    }
  }
  return best != nullptr ? std::optional{*best} : std::nullopt;
}

}  // namespace cardtree::bots
