#include "core/bots/learner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/bots/worth.hpp"

namespace cardtree::bots {
namespace {

/// A new row of the hidden layer starts within this of 0.
constexpr float kFirstReach = 0.1F;
/// In usual surprises.
constexpr float kMostAdvantage = 8;
/// Curiosity fades to this share of itself, and the rate to nothing.
constexpr float kLastCuriosity = 0.1F;
constexpr float kCriticsShareOfRate = 0.3F;

/// From 0 up to, but not including, 1.
float fraction_from(Generator& dice) {
  constexpr float kSteps = 1 << 24;
  return static_cast<float>(dice.next() >> 40U) / kSteps;
}

/// Close to e to the power of a number that is not positive. `std::exp` differs between platforms.
float exponential(float power) {
  float result = 1 + (std::max(power, -16.0F) / 64);
  for (int squarings = 0; squarings < 6; ++squarings) {
    result *= result;
  }
  return result;
}

Row random_row(Generator& dice, float reach) {
  Row row;
  for (std::size_t place = 0; place < Row::kWidth; ++place) {
    row.set(place, reach * ((2 * fraction_from(dice)) - 1));
  }
  return row;
}

}  // namespace

Optimiser::Optimiser(Network& network) : network_(&network), rows_(network.size()) {}

Network::Place Optimiser::add(Key key, const Row& row) {
  rows_.emplace_back();
  return network_->add(key, row);
}

Row Optimiser::hidden_layer(std::span<const Term> situation, std::vector<Use>& uses,
                            Generator& dice) {
  const std::size_t first = uses.size();
  uses.resize(first + situation.size());
  Use* use = uses.data() + first;
  for (const Term& term : situation) {
    const Network::Place place = network_->find(term.key);
    *use++ = {.place = place != 0 ? place : add(term.key, random_row(dice, kFirstReach)),
              .amount = term.amount};
  }
  Row sum;
  for (const Use& each : std::span{uses}.subspan(first)) {
    sum.add(network_->row(each.place), each.amount);
  }
  sum.activate();
  return {sum};
}

float Optimiser::score(const Row& hidden, std::span<const Term> option, std::vector<Use>& uses) {
  float sum = 0;
  for (const Term& term : option) {
    Network::Place place = network_->find(term.key);
    place = place != 0 ? place : add(term.key, {});
    uses.push_back({.place = place, .amount = term.amount});
    sum += term.amount * hidden.dot(network_->row(place));
  }
  return sum;
}

inline void Optimiser::push(Use use, const Row& direction, float amount) {
  Progress& row = rows_[use.place];
  if (!std::exchange(row.is_pushed, true)) [[unlikely]] {
    pushed_.push_back(use.place);
  }
  row.push.add(direction, use.amount * amount);
}

void Optimiser::push_option(const Row& hidden, std::span<const Use> option, float push,
                            Row& hidden_push) {
  for (const Use use : option) {
    hidden_push.add(network_->row(use.place), use.amount * push);
    this->push(use, hidden, push);
  }
}

void Optimiser::push_situation(const Row& hidden, std::span<const Use> situation, Row hidden_push) {
  hidden_push.leak(hidden);
  hidden_push.set(0, 0);
  for (const Use use : situation) {
    push(use, hidden_push, 1);
  }
}

void Optimiser::step(float rate) {
  constexpr float kNews = 0.02F;
  // Keeps a row that is seldom used from moving as far as one that always is.
  constexpr float kLeastSquare = 0.1F;
  for (const Network::Place place : pushed_) {
    Progress& row = rows_[place];
    row.mean_square += kNews * ((row.push.dot(row.push) / Row::kWidth) - row.mean_square);
    row.seen += kNews * (1 - row.seen);
    network_->row(place).add(row.push,
                             rate / std::sqrt((row.mean_square / row.seen) + kLeastSquare));
    row.push = {};
    row.is_pushed = false;
  }
  pushed_.clear();
}

Learner::Learner(Policy::Networks& networks, const Settings& settings)
    : settings_(settings), picker_(networks.picks), critic_(networks.worth) {}

std::span<const Optimiser::Use> Learner::uses_in(Range range) const {
  return std::span{uses_}.subspan(range.first, range.end - range.first);
}

void Learner::begin_decision(const Features& features, bool is_enemies, Generator& dice) {
  Decision& decision = decisions_.emplace_back();
  decision.is_enemies = is_enemies;
  decision.picks = {.first = picks_.size(), .end = picks_.size()};
  features.describe_fully(terms_);
  decision.worth_uses.first = uses_.size();
  decision.worth_layer = critic_.hidden_layer(terms_.all(), uses_, dice);
  decision.worth_uses.end = uses_.size();
  decision.foreseen = critic_.score(decision.worth_layer, Policy::kWorth, uses_);
}

std::size_t Learner::pick(const Features& features, const Options& options, Generator& dice) {
  if (settings_.whims > 0 && fraction_from(dice) < settings_.whims) {
    return dice.below(static_cast<std::uint32_t>(options.size()));
  }
  Decision& decision = decisions_.back();
  if (decision.picks.end++ == decision.picks.first) {
    features.describe_briefly(terms_);
    decision.pick_uses.first = uses_.size();
    decision.pick_layer = picker_.hidden_layer(terms_.all(), uses_, dice);
    decision.pick_uses.end = uses_.size();
  }
  const std::size_t first = options_.size();
  for (std::size_t place = 0; place < options.size(); ++place) {
    const std::size_t first_use = uses_.size();
    const float score = picker_.score(decision.pick_layer, options.terms_of(place), uses_);
    options_.push_back({.uses = {.first = first_use, .end = uses_.size()}, .score = score});
  }
  const std::span own = std::span{options_}.subspan(first);
  const float best = std::ranges::max(own, {}, &Option::score).score;
  float total = 0;
  for (Option& option : own) {
    total += option.chance = exponential(option.score - best);
  }
  float roll = fraction_from(dice);
  std::size_t taken = 0;
  for (Option& option : own) {
    option.chance /= total;
    roll -= option.chance;
    taken += roll >= 0 && taken + 1 < own.size() ? 1U : 0U;
  }
  picks_.push_back({.options = {.first = first, .end = options_.size()}, .taken = taken});
  return taken;
}

void Learner::reward(float worth) {
  if (!decisions_.empty()) {
    decisions_.back().reward += worth;
  }
}

void Learner::learn_picks(const Decision& decision, float advantage, float curiosity) {
  Row hidden_push;
  for (std::size_t each = decision.picks.first; each < decision.picks.end; ++each) {
    const Pick& pick = picks_[each];
    const std::span own =
        std::span{options_}.subspan(pick.options.first, pick.options.end - pick.options.first);
    float mean = 0;
    for (const Option& option : own) {
      mean += option.chance * option.score;
    }
    // The gradients of the logarithm of the taken option's chance, and of the entropy.
    for (const Option& option : own) {
      const float is_taken = &option == &own[pick.taken] ? 1 : 0;
      const float push = (advantage * (is_taken - option.chance)) +
                         (curiosity * option.chance * (mean - option.score));
      picker_.push_option(decision.pick_layer, uses_in(option.uses), push, hidden_push);
    }
  }
  picker_.push_situation(decision.pick_layer, uses_in(decision.pick_uses), hidden_push);
}

// Generalised advantage estimation, for each side apart.
void Learner::finish_episode(std::array<float, 2> worth, float left) {
  std::array<float, 2> later_surprise{};
  for (std::size_t place = decisions_.size(); place-- > 0;) {
    const Decision& decision = decisions_[place];
    const std::size_t side = decision.is_enemies ? 1 : 0;
    const float surprise = decision.reward + (kPatience * worth[side]) - decision.foreseen +
                           (settings_.trace * later_surprise[side]);
    worth[side] = decision.foreseen;
    later_surprise[side] = surprise;
    surprise_ += 0.001F * ((surprise * surprise) + 1e-6F - surprise_);
    const float measured = surprise / std::sqrt(surprise_);

    Row hidden_push;
    const Range output{.first = decision.worth_uses.end, .end = decision.worth_uses.end + 1};
    critic_.push_option(decision.worth_layer, uses_in(output), measured, hidden_push);
    critic_.push_situation(decision.worth_layer, uses_in(decision.worth_uses), hidden_push);
    if (decision.picks.end != decision.picks.first) {
      learn_picks(decision, std::clamp(measured, -kMostAdvantage, kMostAdvantage),
                  settings_.curiosity * (left + kLastCuriosity));
    }
  }
  unapplied_ += decisions_.size();
  if (unapplied_ >= settings_.batch) {
    unapplied_ = 0;
    picker_.step(settings_.rate * left);
    critic_.step(settings_.rate * left * kCriticsShareOfRate);
  }
  uses_.clear();
  options_.clear();
  picks_.clear();
  decisions_.clear();
}

}  // namespace cardtree::bots
