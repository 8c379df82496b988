#include "core/bots/search.hpp"

#include <algorithm>
#include <cmath>

#include "core/battle/match.hpp"
#include "core/bots/worth.hpp"
#include "core/rules/seats.hpp"

namespace cardtree::bots {
namespace {

/// A playout goes this many turns on, and between battles through this many of them.
constexpr int kTurnsAhead = 3;
constexpr int kBattlesToPlay = 2;
/// The forecast at each turn on the way takes this share of what is left to count. That evens out
/// both its errors and luck.
constexpr float kShareOfAForecast = 0.35F;
/// A policy with less experience forecasts too badly, so its playouts go further and count alone.
constexpr std::int64_t kExperienceToForecast = 50'000;
constexpr int kTurnsWithoutForecasts = 20;
/// Below that of any loss.
constexpr float kWorthOfAFault = -1;

/// For each of these playouts in its budget a search may look for one more line. For each one, it
/// may carry out this many orders.
constexpr int kPlayoutsForALine = 16;
constexpr int kLeastLines = 12;
constexpr std::int64_t kOrdersForAPlayout = 30;

/// A line is dropped once it is unlikely to be this much better than the best.
constexpr float kSmallestGain = 0.002F;
/// Playouts that have all agreed so far are still taken to vary by this much.
constexpr float kLeastSpread = 0.02F;
/// In standard errors.
constexpr float kBenefitOfDoubt = 1.25F;
constexpr std::size_t kGuessesBeforeAReview = 3;

/// What a line's reluctance takes from the sum of its playouts, by `Policy::part_for`.
constexpr std::array kCostOfReluctance{0.02F, 0.05F};

}  // namespace

void LineJudge::carry_out(const rules::Order& order) {
  ++orders;
  carry_out_at_once(interpreter(), order);
}

/// A forecast above the worth of winning at once would make the search put the win off. Healing can
/// make one true, but more often the policy has not met the situation, so the excess counts little.
float LineJudge::forecast_for(rules::Unit seat) {
  constexpr float kShareOfExcess = 0.25F;
  const rules::State& state = interpreter().state;
  look_at(state, seat);
  const float forecast = foreseen_worth();
  const float ceiling = worth_of_winning(*interpreter().program, state, state.is_enemy(seat));
  return std::min(forecast, ceiling + (kShareOfExcess * (forecast - ceiling)));
}

float LineJudge::worth_in_battle(rules::Unit seat, int turn) {
  const rules::State& state = interpreter().state;
  const bool is_enemy = state.is_enemy(seat);
  const bool is_trusted = policy().experience >= kExperienceToForecast;
  const auto worth_now = [&] { return battle_worth(*interpreter().program, state, is_enemy); };
  float worth = 0;
  float share = 1;
  int turns = 0;
  for (Caps caps; is_fighting(state); share *= kPatience) {
    const bool is_on_line = picks_ahead() > 0;
    const rules::Unit actor = is_on_line ? seat : rules::first_to_act(state);
    if (is_on_line && (!state.standing(seat) || state.unit(seat, rules::kEnded) != 0)) {
      follow({});
      continue;
    }
    if (state.is_enemy(actor) == is_enemy && std::exchange(turn, state.turn) != state.turn) {
      if (++turns == (is_trusted ? kTurnsAhead : kTurnsWithoutForecasts)) {
        return worth + (share * (is_trusted ? forecast_for(actor) : worth_now()));
      }
      if (is_trusted) {
        worth += share * kShareOfAForecast * forecast_for(actor);
        share *= 1 - kShareOfAForecast;
      }
    }
    const rules::Order order = next_order(actor);
    if (caps.forbid(state, order)) {
      break;
    }
    carry_out(order);
  }
  return worth + (share * worth_now());
}

float LineJudge::worth_in_run(int battles) {
  const rules::State& state = interpreter().state;
  float worth = 0;
  for (Caps caps; state.outcome == Outcome::ongoing;) {
    const rules::Unit actor = rules::first_to_act(state);
    if (!state.in_battle() && state.run->battles_begun >= battles + kBattlesToPlay) {
      look_at(state, actor);
      return worth + foreseen_worth();
    }
    const rules::Order order = next_order(actor);
    if (caps.forbid(state, order)) {
      break;
    }
    carry_out(order);
    if (has_ended_a_battle(state)) {
      worth += step_of_run_worth(*interpreter().program, state);
    }
  }
  return worth + end_of_run_worth(state);
}

float LineJudge::worth_of(const Line& line, Battle& trial, rules::Unit seat) {
  const rules::State& state = trial.match().state();
  const bool is_in_battle = state.in_battle();
  const int start = is_in_battle ? state.turn : state.run->battles_begun;
  const Attendance attendance{*this, trial.match().interpreter};
  follow(line.picks);
  try {
    finish_waiting(trial);
    return is_in_battle ? worth_in_battle(seat, start) : worth_in_run(start);
  } catch (const rules::Fault&) {
    orders += kMostPlaysInATurn;
    return kWorthOfAFault;
  }
}

Search::Search(const Policy& policy, const Encounter& encounter)
    : finder_(policy, encounter.program()), judge_(policy, encounter.program()) {}

std::optional<Command> Search::go_on(Plan& plan, const Battle& battle, int seat,
                                     Decider::Counts& counts) {
  if (plan.stops.empty() ||
      plan.stops.front().sight !=
          finder_.sight_of(battle, rules::seat_unit(battle.match().state(), seat))) {
    plan = {};
    return std::nullopt;
  }
  judge_.follow(std::span{plan.line.picks}.subspan(plan.stops.front().picks));
  plan.stops.erase(plan.stops.begin());
  judge_.counts = counts;
  Command command = judge_.command(battle, seat);
  counts = judge_.counts;
  return command;
}

void Search::begin(const Battle& battle, int seat, Decider::Counts counts, int playouts,
                   Generator dice) {
  root_ = battle;
  seat_ = seat;
  unit_ = rules::seat_unit(battle.match().state(), seat);
  counts_ = counts;
  dice_ = dice;
  candidates_.clear();
  traces_left_ = std::max(playouts / kPlayoutsForALine, kLeastLines);
  playouts_left_ = playouts;
  most_orders_ = judge_.orders + (kOrdersForAPlayout * playouts);
  next_ = 0;
  next_review_ = kGuessesBeforeAReview;
  finder_.begin(unit_);
  guess();
}

void Search::guess() {
  guess_ = root_;
  guess_->resample(dice_.next(), {seat_});
}

bool Search::step() {
  if (traces_left_ > 0 && finder_.has_more()) {
    find_line();
    return true;
  }
  // Every line is played at least once, and all equally often.
  const bool is_spent = playouts_left_ <= 0 || judge_.orders >= most_orders_;
  if (candidates_.size() < 2 || (next_ == 0 && is_spent && !candidates_.front().worths.empty())) {
    return false;
  }
  play_line();
  return true;
}

void Search::find_line() {
  --traces_left_;
  trial_ = guess_;
  finder_.counts = counts_;
  if (std::optional<Line> line = finder_.next(*trial_)) {
    candidates_.push_back({.line = *std::move(line), .number = candidates_.size()});
  }
}

void Search::play_line() {
  Candidate& candidate = candidates_[next_];
  trial_ = guess_;
  judge_.counts = counts_;
  candidate.sum += candidate.worths.emplace_back(judge_.worth_of(candidate.line, *trial_, unit_));
  --playouts_left_;
  if (++next_ < candidates_.size()) {
    return;
  }
  next_ = 0;
  if (candidate.worths.size() == next_review_) {
    next_review_ += (next_review_ + 1) / 2;
    drop_laggards();
  }
  guess();
}

/// By mean worth. The policy's own liking counts too, the less the more playouts there are.
void Search::rank_candidates() {
  const auto guesses =
      static_cast<float>(std::max<std::size_t>(candidates_.back().worths.size(), 1));
  const float cost = kCostOfReluctance.at(Policy::part_for(root_->match().state()));
  for (Candidate& candidate : candidates_) {
    candidate.rank = (candidate.sum - (cost * candidate.line.reluctance)) / guesses;
  }
  std::ranges::sort(candidates_, {},
                    [](const Candidate& each) { return std::pair{-each.rank, each.number}; });
}

void Search::drop_laggards() {
  rank_candidates();
  const Candidate& best = candidates_.front();
  const auto guesses = static_cast<float>(best.worths.size());
  const auto lags = [&](const Candidate& other) {
    const float mean = (other.sum - best.sum) / guesses;
    float squares = 0;
    for (std::size_t each = 0; each < best.worths.size(); ++each) {
      const float error = other.worths[each] - best.worths[each] - mean;
      squares += error * error;
    }
    const float variance = (squares / (guesses - 1)) + (kLeastSpread * kLeastSpread);
    return other.rank - best.rank + (kBenefitOfDoubt * std::sqrt(variance / guesses)) <
           kSmallestGain;
  };
  candidates_.erase(std::remove_if(candidates_.begin() + 1, candidates_.end(), lags),
                    candidates_.end());
  // Those that stay must be able to double their playouts within half of what is left.
  const auto affordable =
      static_cast<std::size_t>(std::max(playouts_left_, 0)) / 2 / best.worths.size();
  candidates_.resize(std::min(candidates_.size(), std::max<std::size_t>(affordable, 2)));
}

Plan Search::plan() {
  Plan plan;
  if (!candidates_.empty()) {
    if (next_ == 0) {
      rank_candidates();
    }
    plan.line = candidates_.front().line;
    trial_ = guess_;
    finder_.counts = counts_;
    plan.stops = finder_.stops_of(plan.line, *trial_);
  }
  plan.stops.resize(std::max<std::size_t>(plan.stops.size(), 1));
  plan.stops.front() = {.sight = finder_.sight_of(*root_, unit_)};
  return plan;
}

}  // namespace cardtree::bots
