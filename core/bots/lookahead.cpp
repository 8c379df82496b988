#include <algorithm>
#include <bit>
#include <utility>

#include "core/battle/playout.hpp"
#include "core/bots/policies.hpp"

namespace cardtree::bots {
namespace {

/// A playout that has not ended after this many turns is scored as it stands.
constexpr int kHorizon = 30;
/// So is one that has not ended after this many plays.
constexpr int kPlayHorizon = 1000;
/// Between the battles of a run, a playout goes through this many more of them.
constexpr int kBattlesAhead = 3;
constexpr std::int64_t kWhole = 1024;

struct Candidate {
  const Command* command = nullptr;
  std::int64_t score = 0;
  bool ever_applied = false;
};

std::int64_t share_left(std::int64_t hp, std::int64_t max_hp) {
  return max_hp > 0 ? std::clamp<std::int64_t>(hp * kWhole / max_hp, 0, kWhole) : 0;
}

/// A win counts most. The HP left separates options whose playouts nearly all win, or all lose.
/// In a run, each battle won on the way to `last_battle` counts too.
std::int64_t playout_score(const Standing& end, int last_battle) {
  const std::int64_t health = share_left(end.hero_hp, end.hero_max_hp);
  const std::int64_t progress = kWhole - share_left(end.enemy_hp, end.enemy_max_hp);
  const int missed = end.is_victory() ? 0 : last_battle - end.battles;
  const std::int64_t on_the_way = end.stage ? (kBattlesAhead - missed) * kWhole : 0;
  if (end.is_victory()) {
    return on_the_way + (2 * kWhole) + (2 * health) + kWhole;
  }
  return on_the_way + (end.is_between_battles() ? 0 : 2 * progress) +
         (end.outcome == Outcome::ongoing ? health : 0);
}

/// Runs one playout for each candidate. All use the same guess at the secrets, so that luck favours
/// none of them. False if every playout was stuck in turns that would not pass, so that more rounds
/// would cost much and tell little.
bool play_round(const Battle& battle, std::span<Candidate> candidates, Battle& guess, Battle& trial,
                Generator& dice, EarlyStop stop) {
  bool some_were_stuck = false;
  bool some_were_not = false;
  const int last_turn = battle.turn() + kHorizon;
  guess = battle;
  guess.resample(dice.next(), {candidates.front().command->hero});
  const Generator policy{dice.next()};
  for (Candidate& candidate : candidates) {
    trial = guess;
    if (stop.is_flagged() || !trial.apply(*candidate.command, Detail::none)) {
      continue;
    }
    candidate.ever_applied = true;
    Generator same_policy = policy;
    if (play_out(trial, same_policy, last_turn, nullptr, stop)) {
      const Standing end = standing(trial);
      candidate.score += playout_score(end, stop.battles);
      const bool is_stuck =
          end.outcome == Outcome::ongoing && !end.is_victory() && end.turn < last_turn;
      (is_stuck ? some_were_stuck : some_were_not) = true;
    }
  }
  return some_were_not || !some_were_stuck;
}

}  // namespace

// Sequential halving: each stage has an equal part of the budget, and the worse half drops out.
std::optional<Command> best_by_playouts(const Battle& battle, std::span<const Command> options,
                                        int playouts, Generator& dice, EarlyStop stop) {
  const Standing now = standing(battle);
  stop.plays = now.cards_played + kPlayHorizon;
  stop.battles = now.battles + (now.is_between_battles() ? kBattlesAhead : 0);
  std::vector<Candidate> candidates;
  for (const Command& option : options) {
    candidates.push_back({.command = &option});
  }
  Battle guess = battle;
  Battle trial = battle;
  int left = playouts;
  bool is_worth_going_on = true;
  while (candidates.size() > 1) {
    const auto count = static_cast<int>(candidates.size());
    const auto stages = static_cast<int>(std::bit_width(candidates.size() - 1));
    const bool first_stage = candidates.size() == options.size();
    const int rounds = std::max(left / stages / count, first_stage ? 1 : 0);
    for (int round = 0; round < rounds && is_worth_going_on; ++round) {
      is_worth_going_on =
          play_round(battle, candidates, guess, trial, dice, stop) && !stop.is_flagged();
    }
    left -= rounds * count;
    std::erase_if(candidates, [](const Candidate& candidate) { return !candidate.ever_applied; });
    std::ranges::sort(candidates, {},
                      [](const Candidate& each) { return std::pair{-each.score, each.command}; });
    candidates.resize((candidates.size() + 1) / 2);
  }
  return candidates.empty() ? std::nullopt : std::optional{*candidates.front().command};
}

}  // namespace cardtree::bots
