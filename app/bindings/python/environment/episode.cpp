#include "app/bindings/python/environment/episode.hpp"

#include <fmt/core.h>

#include "app/bindings/python/environment/observation.hpp"
#include "core/battle/legality.hpp"
#include "core/bots/policies.hpp"
#include "core/rules/seats.hpp"

namespace cardtree::environment {
namespace {

constexpr std::uint64_t kSeedStream = 0xE9'0000'0000;
/// The seeds that it makes have 53 bits, which any reader of JSON keeps.
constexpr unsigned kDroppedSeedBits = 11;

std::vector<int> checked_seats(const Encounter& encounter,
                               const std::optional<std::vector<int>>& wanted) {
  std::vector<int> seats = wanted.value_or(std::vector<int>{});
  for (int seat = 0; !wanted && seat < encounter.seats(); ++seat) {
    if (encounter.seat(seat).side == Side::hero) {
      seats.push_back(seat);
    }
  }
  if (seats.empty()) {
    throw std::invalid_argument{"the agent needs at least one seat"};
  }
  for (const int seat : seats) {
    if (seat < 0 || seat >= encounter.seats()) {
      throw std::invalid_argument{
          fmt::format("there is no seat {}; they go from 0 to {}", seat, encounter.seats() - 1)};
    }
    if (encounter.seat(seat).side != encounter.seat(seats.front()).side) {
      throw std::invalid_argument{"the agent's seats must all be on one side"};
    }
  }
  return seats;
}

UnitSlots checked_slots(UnitSlots slots) {
  if (std::ranges::min(slots) < 1 || std::cmp_greater(std::ranges::max(slots), kMaxUnits)) {
    throw std::invalid_argument{fmt::format("'units' must each be from 1 to {}", kMaxUnits)};
  }
  return slots;
}

template <typename T>
void require(const Result<T>& result) {
  if (!result) {
    throw RulesError{to_string(result.errors().front())};
  }
}

double reward_for(Outcome outcome, Side side) {
  if (outcome != Outcome::win && outcome != Outcome::loss) {
    return 0;
  }
  return (outcome == Outcome::win) == (side == Side::hero) ? 1 : -1;
}

}  // namespace

Task::Task(Encounter linked, const std::optional<std::vector<int>>& seats, const BotOptions& bot,
           std::optional<UnitSlots> unit_slots, int most_steps)
    : encounter(std::move(linked)),
      agent_seats(checked_seats(encounter, seats)),
      side(encounter.seat(agent_seats.front()).side),
      others(bot),
      max_steps(most_steps),
      actions(encounter.program(), unit_slots ? checked_slots(*unit_slots)
                                              : usual_unit_slots(encounter.program(), side)),
      entries(encounter.program(), actions, side) {
  if (max_steps < 1) {
    throw std::invalid_argument{"'max_steps' must be at least 1"};
  }
}

Episode::Episode(std::shared_ptr<const Task> task)
    : task_(std::move(task)),
      battle_(std::make_unique<rules::Match>(task_->encounter)),
      view_(battle_, task_->actions),
      decision_(view_, task_->actions) {}

void Episode::reset(std::optional<std::uint64_t> seed) {
  if (seed) {
    seeds_ = Generator::stream(*seed, kSeedStream);
  } else {
    seed = seeds_.next() >> kDroppedSeedBits;
  }
  seed_.reset();
  is_running_ = is_capped_ = false;
  actions_taken_.clear();
  bot_.reset();
  dice_ = Generator::stream(*seed, kSeedStream + 1);
  seat_ = task_->agent_seats.front();
  require(restart(battle_, *seed));
  if (task_->encounter.seats() > 1) {
    bot_.emplace(task_->others, *seed);
  }
  try {
    play_to_decision();
  } catch (const rules::Fault& fault) {
    throw RulesError{to_string(fault.diagnostic)};
  }
  seed_ = seed;
  is_running_ = true;
}

bool Episode::is_over() const {
  const rules::Match& match = battle_.match();
  return is_capped_ || (match.state().outcome != Outcome::ongoing && !match.waiting);
}

void Episode::play_to_decision() {
  const rules::State& state = battle_.match().state();
  for (int commands = 0; !is_over(); ++commands) {
    const bool is_long = state.turn > kTurnCap || state.cards_played >= kPlayCap;
    is_capped_ = (is_long && bots::is_past_the_caps(battle_)) || commands == kPlayCap;
    const int seat = bot_ ? battle_.next_hero().value() : 0;
    if (std::ranges::count(task_->agent_seats, seat) > 0) {
      seat_ = seat;
      break;
    }
    if (!is_capped_) {
      const Command command = bot_->decide(battle_, seat);
      require(battle_.apply(command, Detail::none));
      if (log_ != nullptr) {
        log_->push_back(command);
      }
    }
  }
  open_decision();
}

void Episode::open_decision() {
  view_.look_from(rules::seat_unit(battle_.match().state(), seat_));
  if (!is_over()) {
    decision_.begin();
  }
}

std::optional<rules::Order> Episode::unveil(rules::Order order) {
  rules::Match& whole = battle_.match();
  const rules::State& known = view_.known().state();
  const rules::Program& program = whole.program();
  // A hidden card of the share stands for any of those that lie hidden in its pile.
  const auto unveil_card = [&](rules::Card card) {
    if (known.cards[card].def != program.visibility.hidden_card) {
      return card;
    }
    std::vector<rules::Card> cards;
    for (const rules::Card each : whole.state().piles[known.pile_of(card)]) {
      if (known.cards[each].def == program.visibility.hidden_card) {
        cards.push_back(each);
      }
    }
    return cards[dice_.below(static_cast<std::uint32_t>(cards.size()))];
  };
  const auto& targets = program.cards[known.cards[order.card].def].targets;
  const rules::Picks shared = order.picks;
  for (std::size_t place = 0; place < targets.size(); ++place) {
    if (targets[place].kind != rules::Kind::card) {
      continue;
    }
    // No card can be picked twice, and its pile has as many hidden cards as the share's has.
    const auto is_taken = [&] {
      for (std::size_t earlier = 0; earlier < place; ++earlier) {
        if (targets[earlier].kind == rules::Kind::card &&
            order.picks[earlier] == order.picks[place]) {
          return true;
        }
      }
      return false;
    };
    do {
      order.picks[place] = unveil_card(rules::as_card(shared[place]));
    } while (is_taken());
  }
  const Result<rules::Order> checked = rules::check_command(
      whole, rules::play_command(whole, unveil_card(order.card), order.target, order.picks));
  if (!checked && checked.errors().front().where.file != nullptr) {
    require(checked);
  }
  return checked ? std::optional{*checked} : std::nullopt;
}

bool Episode::carry_out_decision() {
  rules::Match& match = battle_.match();
  if (decision_.question() == Question::choice) {
    if (log_ != nullptr) {
      log_->push_back({.kind = Command::Kind::choose, .hero = seat_, .picks = decision_.answer()});
    }
    require(match.answer(decision_.answer(), Detail::none, no_tree_));
    return true;
  }
  std::optional<rules::Order> order = decision_.order();
  const rules::Order::Kind kind = order->kind;
  if (kind == rules::Order::Kind::play && &view_.known() != &match) {
    order = unveil(*order);
  }
  if (!order) {
    return false;
  }
  if (log_ != nullptr && kind == rules::Order::Kind::play) {
    log_->push_back(rules::play_command(match, order->card, order->target, order->picks));
  } else if (log_ != nullptr) {
    log_->push_back(kind == rules::Order::Kind::go ? rules::go_command(match, seat_, order->way)
                                                   : Command{Command::Kind::end, seat_});
  }
  require(match.begin(*order, Detail::none, no_tree_));
  return true;
}

Episode::Step Episode::step(Index action) {
  assert(is_running_);
  Step step;
  is_running_ = false;
  // A battle may be over before the agent's first decision. Its one step then tells the result.
  try {
    const Decision::Progress progress =
        is_over() ? Decision::Progress::open : decision_.take(action);
    step.refused = progress == Decision::Progress::refused;
    if (progress == Decision::Progress::made && carry_out_decision()) {
      play_to_decision();
    } else if (progress == Decision::Progress::made) {
      step.refused = true;
      decision_.forbid_order();
    }
  } catch (const rules::Fault& fault) {
    throw RulesError{to_string(fault.diagnostic)};
  }
  actions_taken_.add(action);
  step.terminated = is_over() && !is_capped_;
  step.truncated = !step.terminated && (is_capped_ || actions_taken_.count() >= task_->max_steps);
  step.reward = step.terminated ? reward_for(battle_.outcome(), task_->side) : 0;
  is_running_ = !step.terminated && !step.truncated;
  return step;
}

void Episode::observe(std::span<float> observation) const {
  observe_battle(task_->entries, task_->actions, view_, observation);
  if (!is_over()) {
    observe_decision(task_->entries, view_, decision_, observation);
  }
}

void Episode::mask(std::span<std::int8_t> mask) const {
  if (is_over()) {
    mask[Actions::kStop] = 1;
    return;
  }
  for (const Picker::Option& option : decision_.options()) {
    mask[static_cast<std::size_t>(option.action)] = 1;
  }
}

std::vector<Command> Episode::commands() const {
  std::vector<Command> log;
  Episode again{task_};
  again.log_ = &log;
  again.reset(seed());
  for (const Index action : actions_taken_) {
    again.step(action);
  }
  return log;
}

void Episode::guess_secrets(std::uint64_t seed) {
  battle_.resample(seed, Viewer{seat_});
  open_decision();
}

}  // namespace cardtree::environment
