#include "core/bots/training.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/bots/learned.hpp"
#include "core/bots/worth.hpp"
#include "core/rules/setup.hpp"

namespace cardtree::bots {
namespace {

constexpr Learner::Settings kInBattles{
    .trace = 0.8F, .rate = 0.02F, .curiosity = 0.2F, .batch = 128};
/// Without whims, a card that it dislikes at first would never be taken, and so never be learnt.
constexpr Learner::Settings kBetweenBattles{
    .trace = 0.9F, .rate = 0.008F, .curiosity = 0.13F, .whims = 0.1F, .batch = 200};

// The budget is kept in work, so that heavy rules do not make training take long. Each action and
// each step of a selector is one unit, on top of these.
constexpr std::int64_t kWorkOfAnOrder = 40;
constexpr std::int64_t kWorkOfAFault = 1000;
/// What a command takes in all, in a plain battle.
constexpr std::int64_t kUsualWork = 60;

constexpr int kCommandsInAStep = 64;

/// It plays what it can before it ends a turn, and expects a battle to be worth a narrow win.
Policy first_policy() {
  const auto fixed_score = [](float score) {
    Row row;
    row.set(0, score);
    return row;
  };
  Policy policy;
  policy.parts[0].picks.add(kEndOfTurn, fixed_score(-3));
  policy.parts[0].worth.add(Policy::kWorth[0].key, fixed_score(1));
  return policy;
}

}  // namespace

/// Plays one encounter, and tells the learners what happens.
class Training::Trainee final : public Decider {
 public:
  Trainee(Training& training, Encounter encounter)
      : Decider(encounter.program()), training_(&training), encounter_(std::move(encounter)) {
    rules_.program = &encounter_.program();
  }

  /// Gives a few more commands, in a new battle or run if the last is over. True if it is over.
  bool play_a_little() {
    const Attendance attendance{*this, rules_};
    try {
      for (int given = 0; given < kCommandsInAStep; ++given) {
        if (!give_order()) {
          finish_episode();
          return true;
        }
      }
      return false;
    } catch (const rules::Fault&) {
      // It is the worst that can happen to the side that caused it.
      training_->spent_ += kWorkOfAFault + work_done();
      finish(0, {is_enemies_ ? 1.0F : 0.0F, is_enemies_ ? 0.0F : 1.0F});
      finish_episode();
      return true;
    }
  }

 private:
  /// By the last order.
  [[nodiscard]] std::int64_t work_done() const {
    return (kMaxActions - rules_.actions_left) + (kMaxSteps - rules_.steps_left);
  }

  /// False once the battle or run is over, or has reached a cap.
  bool give_order() {
    const rules::State& state = rules_.state;
    rules::Order order;
    if (std::exchange(has_begun_, true)) {
      order = next_order(rules::first_to_act(state));
    } else {
      rules::populate(rules_, training_->dice_.next());
    }
    if (caps_.forbid(state, order)) {
      finish_battle();
      return false;
    }
    carry_out_at_once(rules_, order);
    training_->spent_ += kWorkOfAnOrder + work_done();
    if (has_ended_a_battle(state)) {
      finish_battle();
    }
    return state.outcome == Outcome::ongoing;
  }

  void finish_episode() {
    finish(1, {end_of_run_worth(rules_.state), 0});
    counts = {};
    caps_ = {};
    has_begun_ = is_enemies_ = false;
  }

  void finish_battle() {
    const rules::Program& program = *rules_.program;
    finish(0,
           {battle_worth(program, rules_.state, false), battle_worth(program, rules_.state, true)});
    if (rules_.state.run) {
      training_->learners_[1].reward(step_of_run_worth(program, rules_.state));
    }
  }

  void finish(std::size_t part, std::array<float, 2> worth) {
    training_->learners_.at(part).finish_episode(worth, 1 - training_->progress());
  }

  Learner& learner() { return training_->learners_[Policy::part_for(rules_.state)]; }

  void begin_decision(rules::Unit seat) override {
    is_enemies_ = rules_.state.is_enemy(seat);
    learner().begin_decision(features(), is_enemies_, training_->dice_);
  }

  std::size_t pick(const Options& options) override {
    return learner().pick(features(), options, training_->dice_);
  }

  Training* training_;
  Encounter encounter_;
  rules::Interpreter rules_;
  Caps caps_;
  bool has_begun_ = false;
  /// Whose the last decision was.
  bool is_enemies_ = false;
};

Training::Training(const std::vector<Encounter>& encounters, std::int64_t commands,
                   std::uint64_t seed, const Policy* start)
    : policy_(start != nullptr ? *start : first_policy()),
      learners_{Learner{policy_.parts[0], kInBattles}, Learner{policy_.parts[1], kBetweenBattles}},
      dice_(Generator::stream(seed, key_of("training"))),
      budget_(commands * kUsualWork) {
  assert(!encounters.empty());
  for (const Encounter& encounter : encounters) {
    trainees_.push_back(std::make_unique<Trainee>(*this, encounter));
  }
}

Training::~Training() = default;

void Training::step() {
  if (trainees_[episodes_ % trainees_.size()]->play_a_little()) {
    ++episodes_;
  }
}

float Training::progress() const {
  return done() ? 1 : static_cast<float>(spent_) / static_cast<float>(budget_);
}

Policy Training::policy() const {
  Policy rounded = policy_;
  rounded.experience += spent_ / kUsualWork;
  for (Policy::Networks& part : rounded.parts) {
    for (Network* network : {&part.picks, &part.worth}) {
      for (Network::Place each = 1; each < network->size(); ++each) {
        Row& row = network->row(each);
        for (std::size_t place = 0; place < Row::kWidth; ++place) {
          const float steps = std::round(row.at(place) * Policy::kSteps);
          row.set(place,
                  std::clamp(steps, -Policy::kMostSteps, Policy::kMostSteps) / Policy::kSteps);
        }
      }
    }
  }
  return rounded;
}

}  // namespace cardtree::bots
