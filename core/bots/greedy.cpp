#include "core/bots/policies.hpp"
#include "core/rules/playout.hpp"

namespace cardtree::bots {
namespace {

/// Not the fall in their total, which would shy from a blow that sets off a revival or a summons.
std::int64_t hp_taken_from_enemies(const ActionTree& tree) {
  std::int64_t taken = 0;
  for (const Change& change : tree.changes) {
    if (change.kind == Change::Kind::unit_value && change.field == "hp" &&
        change.unit->side == Side::enemy && change.to < change.from) {
      taken += change.from - change.to;
    }
  }
  return taken;
}

/// Answers a choice at random, else ends the turn. None once that turn is over.
std::optional<Command> step_to_next_turn(const Battle& battle, int turn, Generator& dice) {
  const std::optional<int> hero = battle.next_hero();
  if (hero && battle.choice() != nullptr) {
    return random_command(battle, *hero, dice);
  }
  if (hero && battle.turn() == turn) {
    return Command{.kind = Command::Kind::end, .hero = *hero};
  }
  return std::nullopt;
}

/// How well off the heroes are if the turn ends after the option. None if that faults.
std::optional<std::int64_t> advantage_after(Battle& trial, const Command& option, Generator dice) {
  constexpr std::int64_t kDecided = std::int64_t{1} << 56U;
  const int turn = trial.turn();
  std::int64_t score = 0;
  for (std::optional command = option; command; command = step_to_next_turn(trial, turn, dice)) {
    const Result<ActionTree> tree = trial.apply(*command);
    if (!tree) {
      return std::nullopt;
    }
    score += hp_taken_from_enemies(*tree);
  }
  const Standing end = standing(trial);
  if (end.outcome != Outcome::ongoing) {
    score += end.outcome == Outcome::win ? kDecided : -kDecided;
  }
  return score + end.hero_hp;
}

}  // namespace

std::optional<Command> best_by_one_play(const Battle& battle, std::span<const Command> options,
                                        Generator& dice) {
  Battle guess = battle;
  guess.resample(dice.next());
  const Generator answers{dice.next()};

  Battle trial = guess;
  std::optional<Command> best;
  std::optional<std::int64_t> best_score;
  // `end` is the last option, so any play that does no harm goes before it.
  for (const Command& option : options) {
    trial = guess;
    if (const auto score = advantage_after(trial, option, answers); score > best_score) {
      best = option;
      best_score = score;
    }
  }
  return best;
}

}  // namespace cardtree::bots
