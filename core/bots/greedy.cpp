#include <algorithm>
#include <utility>
#include <vector>

#include "core/battle/playout.hpp"
#include "core/bots/policies.hpp"

namespace cardtree::bots {
namespace {

/// Adds up each loss of HP. Comparing totals would make the bot avoid an attack that sets off a
/// revival or a summons, since those raise the total.
std::int64_t hp_taken_from_foes(const ActionTree& tree, Side own) {
  std::int64_t taken = 0;
  for (const Change& change : tree.changes) {
    if (change.kind == Change::Kind::unit_value && change.field == "hp" &&
        change.unit->side != own && change.to < change.from) {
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
  if (hero && battle.turn() == turn && !standing(battle).is_between_battles()) {
    return Command{.kind = Command::Kind::end, .hero = *hero};
  }
  return std::nullopt;
}

/// How things stand if the turn ends after an option.
struct TurnResult {
  /// For the side that plays.
  Outcome outcome = Outcome::ongoing;
  std::int64_t damage = 0;
  std::int64_t own_hp = 0;

  [[nodiscard]] std::int64_t score() const {
    constexpr std::int64_t kDecided = std::int64_t{1} << 56U;
    if (outcome != Outcome::win && outcome != Outcome::loss) {
      return damage + own_hp;
    }
    return damage + own_hp + (outcome == Outcome::win ? kDecided : -kDecided);
  }
};

/// None if it faults.
std::optional<TurnResult> turn_result_after(Battle& trial, const Command& option, Generator dice) {
  const int turn = trial.turn();
  const Side own = trial.encounter().seat(option.hero).side;
  std::int64_t damage = 0;
  // A rule may cancel `end`, so each hero gets only a few tries.
  int ends_left = 3 * trial.encounter().seats();
  for (std::optional command = option; command; command = step_to_next_turn(trial, turn, dice)) {
    if (command->kind == Command::Kind::end && --ends_left < 0) {
      break;
    }
    const Result<ActionTree> tree = trial.apply(*command);
    if (!tree) {
      return std::nullopt;
    }
    damage += hp_taken_from_foes(*tree, own);
  }
  const Standing end = standing(trial);
  Outcome outcome = end.is_victory() ? Outcome::win : end.outcome;
  if (own == Side::enemy && (outcome == Outcome::win || outcome == Outcome::loss)) {
    outcome = outcome == Outcome::win ? Outcome::loss : Outcome::win;
  }
  return TurnResult{.outcome = outcome,
                    .damage = damage,
                    .own_hp = own == Side::enemy ? end.enemy_hp : end.hero_hp};
}

/// A higher rank is better. An attack may cost more HP than it deals, as against thorns, but ending
/// the turn only puts that cost off. So an option that deals more damage than ending the turn
/// always ranks above ending it.
std::pair<std::int64_t, std::int64_t> rank_of(const TurnResult& result,
                                              const std::optional<TurnResult>& waiting) {
  const bool gains_ground = waiting && waiting->outcome == Outcome::ongoing &&
                            result.outcome == Outcome::ongoing && result.damage > waiting->damage;
  const std::int64_t score = result.score();
  return {gains_ground ? std::max(score, waiting->score() + 1) : score, score};
}

}  // namespace

std::optional<Command> best_by_one_play(const Battle& battle, std::span<const Command> options,
                                        Generator& dice, EarlyStop stop) {
  Battle guess = battle;
  guess.resample(dice.next(), {options.empty() ? 0 : options.front().hero});
  const Generator answers{dice.next()};

  Battle trial = guess;
  std::vector<std::optional<TurnResult>> results;
  std::optional<TurnResult> waiting;
  for (const Command& option : options) {
    if (stop.is_flagged()) {
      return std::nullopt;
    }
    trial = guess;
    results.push_back(turn_result_after(trial, option, answers));
    if (option.kind == Command::Kind::end) {
      waiting = results.back();
    }
  }
  // `end` is the last option, so a play that ranks the same is picked before it.
  std::optional<std::size_t> best;
  for (std::size_t place = 0; place < options.size(); ++place) {
    if (results[place] &&
        (!best || rank_of(*results[place], waiting) > rank_of(*results[*best], waiting))) {
      best = place;
    }
  }
  return best ? std::optional{options[*best]} : std::nullopt;
}

}  // namespace cardtree::bots
