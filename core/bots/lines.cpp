#include "core/bots/lines.hpp"

#include <algorithm>
#include <bit>

#include "core/battle/match.hpp"
#include "core/bots/worth.hpp"

namespace cardtree::bots {
namespace {

/// However sure the policy is, one pick adds no more reluctance than this. So the lines that leave
/// its way once come before most that leave it twice.
constexpr float kMostReluctance = 5;

Key stirred(Key key) { return cross(key ^ (key >> 31U), 1); }

Key hash_of(Key hash, std::span<const std::int32_t> values) {
  for (const std::int32_t value : values) {
    hash = cross(hash, static_cast<std::uint32_t>(value));
  }
  return stirred(hash);
}

/// Leaves out the order of the piles, and which copy of a card is which.
Key hash_of(const rules::State& state) {
  Key hash = hash_of(hash_of(state.history.size(), state.unit_values), state.battle_values);
  const auto width = static_cast<std::size_t>(state.card_width);
  for (std::size_t card = 1; card < state.cards.size(); ++card) {
    const rules::CardPlace place = state.cards[static_cast<rules::Value>(card)];
    hash += hash_of(cross(cross(cross(place.def, 0), place.owner), place.zone),
                    std::span{state.card_values}.subspan(card * width, width));
  }
  for (const rules::Row& row : state.rows) {
    for (const rules::Unit unit : row.all()) {
      hash = cross(hash, unit);
    }
  }
  return hash;
}

}  // namespace

std::size_t LinePlayer::pick(const Options& options) {
  if (!ahead_.empty()) {
    const auto found = std::ranges::find(options.ids(), ahead_.front());
    if (found != options.ids().end()) {
      ahead_ = ahead_.subspan(1);
      return static_cast<std::size_t>(found - options.ids().begin());
    }
    ahead_ = {};
  }
  return LearnedPlayer::pick(options);
}

void LineFinder::begin(rules::Unit seat) {
  seat_ = seat;
  steps_.assign(1, {});
  forks_ = {};
  forks_.push({});
  reached_.clear();
}

void LineFinder::close_on_surprise() {
  const rules::Interpreter& rules = interpreter();
  is_open_ = is_open_ && !rules.peeked && rules.state.generators == generators_;
}

void LineFinder::begin_decision(rules::Unit seat) {
  LinePlayer::begin_decision(seat);
  if (!generators_) {
    // What a waiting command showed before it asked is no surprise any more.
    generators_ = interpreter().state.generators;
    interpreter().peeked = false;
  } else {
    close_on_surprise();
    is_open_ = is_open_ && seat == seat_ && interpreter().state.in_battle();
  }
  if (is_open_ && stops_ != nullptr) {
    stops_->push_back({.sight = hash_of_sight(), .picks = line_.picks.size()});
  }
}

std::size_t LineFinder::pick(const Options& options) {
  const bool is_new = picks_ahead() == 0;
  const std::size_t picked = LinePlayer::pick(options);
  if (!is_open_) {
    return picked;
  }
  line_.picks.push_back(options.ids()[picked]);
  if (is_new) {
    const std::size_t first = steps_.size();
    for (std::size_t place = 0; place < options.size(); ++place) {
      steps_.push_back({.before = last_step_, .id = options.ids()[place]});
      if (place != picked) {
        const float gap = std::min(scores()[picked] - scores()[place], kMostReluctance);
        forks_.push({.reluctance = line_.reluctance + gap, .step = first + place});
      }
    }
    last_step_ = first + picked;
  }
  return picked;
}

bool LineFinder::trace(Battle& trial) {
  rules::Interpreter& rules = trial.match().interpreter;
  const rules::State& state = rules.state;
  const Attendance attendance{*this, rules};
  const int turn = state.turn;
  line_.picks.clear();
  generators_.reset();
  is_open_ = true;
  try {
    if (trial.choice() != nullptr) {
      finish_waiting(trial);
      close_on_surprise();
      is_open_ = is_open_ && is_fighting(state) && state.turn == turn;
    }
    while (is_open_ && state.standing(seat_) && state.unit(seat_, rules::kEnded) == 0) {
      if (picks_ahead() == 0 && stops_ == nullptr && !reached_.insert(hash_of(state)).second) {
        return false;
      }
      const rules::Order order = next_order(seat_);
      if (order.kind != rules::Order::Kind::play) {
        break;
      }
      carry_out_at_once(rules, order);
      close_on_surprise();
      is_open_ = is_open_ && is_fighting(state) && state.turn == turn;
    }
  } catch (const rules::Fault&) {
    return false;
  }
  return true;
}

std::optional<Line> LineFinder::next(Battle& trial) {
  const Fork fork = forks_.top();
  forks_.pop();
  given_.clear();
  for (std::size_t step = fork.step; step != 0; step = steps_[step].before) {
    given_.push_back(steps_[step].id);
  }
  std::ranges::reverse(given_);
  follow(given_);
  last_step_ = fork.step;
  line_.reluctance = fork.reluctance;
  return trace(trial) ? std::optional{line_} : std::nullopt;
}

std::vector<LineFinder::Stop> LineFinder::stops_of(const Line& line, Battle& trial) {
  std::vector<Stop> stops;
  follow(line.picks);
  stops_ = &stops;
  trace(trial);
  stops_ = nullptr;
  return stops;
}

Key LineFinder::hash_of_sight() {
  features().describe_fully(terms_);
  Key hash = 0;
  for (const Term& term : terms_.all()) {
    hash += stirred(cross(term.key, std::bit_cast<std::uint32_t>(term.amount)));
  }
  return hash;
}

Key LineFinder::sight_of(const Battle& battle, rules::Unit seat) {
  look_at(battle.match().state(), seat);
  return hash_of_sight();
}

}  // namespace cardtree::bots
