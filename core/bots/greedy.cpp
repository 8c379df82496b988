#include <algorithm>
#include <utility>
#include <vector>

#include "core/battle/playout.hpp"
#include "core/bots/policies.hpp"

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

/// How things stand if the turn ends after an option.
struct Outlook {
  Outcome outcome = Outcome::ongoing;
  std::int64_t damage = 0;
  std::int64_t hero_hp = 0;

  [[nodiscard]] std::int64_t score() const {
    constexpr std::int64_t kDecided = std::int64_t{1} << 56U;
    if (outcome == Outcome::ongoing) {
      return damage + hero_hp;
    }
    return damage + hero_hp + (outcome == Outcome::win ? kDecided : -kDecided);
  }
};

/// None if it faults.
std::optional<Outlook> outlook_after(Battle& trial, const Command& option, Generator dice) {
  const int turn = trial.turn();
  std::int64_t damage = 0;
  for (std::optional command = option; command; command = step_to_next_turn(trial, turn, dice)) {
    const Result<ActionTree> tree = trial.apply(*command);
    if (!tree) {
      return std::nullopt;
    }
    damage += hp_taken_from_enemies(*tree);
  }
  const Standing end = standing(trial);
  return Outlook{.outcome = end.outcome, .damage = damage, .hero_hp = end.hero_hp};
}

/// The greater is the better. A blow may cost more than it deals, by thorns or by what it summons,
/// but waiting wins nothing and makes it no cheaper: so it ranks just above ending the turn.
std::pair<std::int64_t, std::int64_t> rank_of(const Outlook& outlook,
                                              const std::optional<Outlook>& waiting) {
  const bool gains_ground = waiting && waiting->outcome == Outcome::ongoing &&
                            outlook.outcome == Outcome::ongoing && outlook.damage > waiting->damage;
  const std::int64_t score = outlook.score();
  return {gains_ground ? std::max(score, waiting->score() + 1) : score, score};
}

}  // namespace

std::optional<Command> best_by_one_play(const Battle& battle, std::span<const Command> options,
                                        Generator& dice) {
  Battle guess = battle;
  guess.resample(dice.next());
  const Generator answers{dice.next()};

  Battle trial = guess;
  std::vector<std::optional<Outlook>> outlooks;
  std::optional<Outlook> waiting;
  for (const Command& option : options) {
    trial = guess;
    outlooks.push_back(outlook_after(trial, option, answers));
    if (option.kind == Command::Kind::end) {
      waiting = outlooks.back();
    }
  }
  // `end` is the last option, so any play that does no harm goes before it.
  std::optional<std::size_t> best;
  for (std::size_t place = 0; place < options.size(); ++place) {
    if (outlooks[place] &&
        (!best || rank_of(*outlooks[place], waiting) > rank_of(*outlooks[*best], waiting))) {
      best = place;
    }
  }
  return best ? std::optional{options[*best]} : std::nullopt;
}

}  // namespace cardtree::bots
