#include "core/sim/simulate.hpp"

#include <algorithm>
#include <future>
#include <span>

#include "core/bots/shared_training.hpp"
#include "core/sim/evidence.hpp"
#include "core/sim/run_counter.hpp"

namespace cardtree::sim {
namespace {

bool is_slow(const Trial& trial) {
  return only_kind(trial) != BotKind::random && only_kind(trial) != BotKind::learned;
}

std::shared_ptr<const bots::Policy> trained(bots::Training& training, Monitor& monitor) {
  while (!training.done() && !monitor.stop.load(std::memory_order_relaxed)) {
    training.step();
    monitor.trained.store(training.progress(), std::memory_order_relaxed);
  }
  monitor.trained = -1;
  return std::make_shared<const bots::Policy>(training.policy());
}

/// Hands a range of battles out to the threads in small batches, in rising order.
class WorkQueue {
 public:
  WorkQueue(const Plan& plan, Range range) : next_(range.first), end_(range.end) {
    const bool slow = is_slow(plan.trial) || plan.findings ||
                      std::ranges::any_of(plan.comparisons, is_slow, &Comparison::other);
    run_ = slow ? 1 : std::clamp<std::uint64_t>(range.size() / 256, 1, 256);
  }

  /// The next batch. Empty when none is left.
  Range take() {
    const BattleNumber first = std::min(next_.fetch_add(run_, std::memory_order_relaxed), end_);
    return {.first = first, .end = std::min(first + run_, end_)};
  }

 private:
  std::atomic<BattleNumber> next_;
  BattleNumber end_;
  std::uint64_t run_ = 1;
};

void pair_up(Pairing& pairing, Comparison::Kind kind, BattleNumber battle, const BattleResult& own,
             const BattleResult& other) {
  if (kind == Comparison::Kind::with) {
    pairing.add(battle, own, other);
  } else {
    pairing.add(battle, other, own);
  }
  if (other.kind == BattleResult::Kind::capped) {
    pairing.capped.add(battle);
  } else if (other.kind == BattleResult::Kind::fault) {
    pairing.faulted.add(battle);
  }
}

/// Plays each battle of a plan in all the ways that it asks for, and counts it.
class Worker {
 public:
  Worker(const Plan& plan, const std::atomic<bool>& stop)
      : plan_(&plan),
        stop_(&stop),
        paired_trial_(plan.trial),
        player_(plan.trial, plan.opening, plan.breakdown ? &counter_ : nullptr, stop),
        other_endings_(plan.comparisons.size()) {
    if (plan.trial.encounter.is_run()) {
      runs_.emplace(plan.trial.encounter);
    }
    rivals_.reserve(plan.comparisons.size());
    for (const Comparison& comparison : plan.comparisons) {
      rivals_.emplace_back(comparison.other, plan.opening, nullptr, stop);
      if (comparison.kind != Comparison::Kind::bot && comparison.other.policy && !paired_player_) {
        paired_trial_.policy = comparison.other.policy;
        paired_player_.emplace(paired_trial_, plan.opening, nullptr, stop);
      }
    }
    tally_.pairings.resize(rivals_.size());
    if (plan.findings) {
      gatherer_.emplace(plan, stop);
      tally_.evidence.emplace();
    }
  }

  /// False if it was stopped. The battle then does not count.
  bool play(BattleNumber battle) {
    const std::uint64_t seed = seed_of(plan_->seed, battle);
    const BattleResult ending = player_.play(seed);
    const BattleResult paired = paired_player_ ? paired_player_->play(seed) : ending;
    for (std::size_t place = 0; place < rivals_.size() && !is_stopped(); ++place) {
      other_endings_[place] = rivals_[place].play(seed);
    }
    if (is_stopped() || (gatherer_ && !gather(battle))) {
      counter_.drop_battle();
      return false;
    }
    tally_.add(battle, ending);
    if (runs_ && player_.battle()) {
      runs_->add(*player_.battle(), ending);
    }
    if (ending.kind == BattleResult::Kind::fault) {
      tally_.explain_fault(battle, player_.fault());
    }
    if (plan_->breakdown) {
      counter_.close_battle(ending.won());
    }
    for (std::size_t place = 0; place < rivals_.size(); ++place) {
      const Comparison::Kind kind = plan_->comparisons[place].kind;
      pair_up(tally_.pairings[place], kind, battle, kind == Comparison::Kind::bot ? ending : paired,
              other_endings_[place]);
      if (gatherer_) {
        keep_example(place, battle, paired);
      }
    }
    return true;
  }

  Tally finish() {
    tally_.credits = counter_.credits();
    if (runs_) {
      tally_.runs = runs_->tally();
    }
    return std::move(tally_);
  }

 private:
  [[nodiscard]] bool is_stopped() const { return stop_->load(std::memory_order_relaxed); }

  bool gather(BattleNumber battle) {
    Evidence& evidence = tally_.evidence.value();
    const Evidence more = gatherer_.value().gather(battle, evidence);
    if (!is_stopped()) {
      evidence.merge(more);
    }
    return !is_stopped();
  }

  void keep_example(std::size_t place, BattleNumber battle, const BattleResult& own) {
    const Comparison& comparison = plan_->comparisons[place];
    const BattleResult& other = other_endings_[place];
    const bool is_with = comparison.kind == Comparison::Kind::with;
    std::optional<Example>& example = tally_.pairings[place].example;
    if (example || comparison.subject == nullptr ||
        !(is_with ? is_worse(own, other) : is_worse(other, own))) {
      return;
    }
    const std::uint64_t seed = seed_of(plan_->seed, battle);
    example = {.battle = battle,
               .commands = paired_player_.value().script_for(seed),
               .commands_without = rivals_[place].script_for(seed)};
    if (is_with) {
      std::swap(example->commands, example->commands_without);
    }
  }

  const Plan* plan_;
  const std::atomic<bool>* stop_;
  /// The plan's trial, with the policy of its comparisons.
  Trial paired_trial_;
  CreditCounter counter_;
  std::optional<RunCounter> runs_;
  Player player_;
  std::optional<Player> paired_player_;
  std::vector<Player> rivals_;
  std::vector<BattleResult> other_endings_;
  std::optional<EvidenceGatherer> gatherer_;
  Tally tally_;
};

Tally play_share(const Plan& plan, WorkQueue& queue, Monitor& monitor) {
  Worker worker{plan, monitor.stop};
  for (Range run = queue.take(); run.size() != 0 && !monitor.stop; run = queue.take()) {
    BattleNumber battle = run.first;
    while (battle != run.end && worker.play(battle)) {
      ++battle;
    }
    monitor.played.fetch_add(battle - run.first, std::memory_order_relaxed);
  }
  return worker.finish();
}

}  // namespace

Plan train(Plan plan, Monitor& monitor) {
  std::vector<Trial*> alike{&plan.trial};
  std::vector<Trial*> changed;
  std::vector<Encounter> encounters{plan.trial.encounter};
  for (Comparison& comparison : plan.comparisons) {
    if (comparison.kind == Comparison::Kind::bot) {
      alike.push_back(&comparison.other);
    } else if (bots::needs_policy(comparison.other.bot) && !comparison.other.policy) {
      changed.push_back(&comparison.other);
      encounters.push_back(comparison.other.encounter);
    }
  }
  for (Trial* trial : alike) {
    if (!bots::needs_policy(trial->bot) || trial->policy) {
      continue;
    }
    if (!plan.trial.policy) {
      bots::Training training{{trial->encounter},
                              bots::training_commands(trial->bot, trial->encounter),
                              trial->bot.training_seed};
      plan.trial.policy = trained(training, monitor);
    }
    trial->policy = plan.trial.policy;
  }
  if (!changed.empty()) {
    const BotOptions& bot = plan.trial.bot;
    bots::Training training{encounters, bots::training_commands(bot, plan.trial.encounter),
                            bot.training_seed + 1, plan.trial.policy.get()};
    const auto shared = trained(training, monitor);
    for (Trial* trial : changed) {
      trial->policy = shared;
    }
  }
  return plan;
}

Tally simulate(const Plan& plan, Range range, unsigned threads, Monitor& monitor) {
  const Plan ready = train(plan, monitor);
  WorkQueue queue{ready, range};
  const auto work = [&] { return play_share(ready, queue, monitor); };
  const std::uint64_t workers = std::min<std::uint64_t>(threads, range.size());
  if (workers <= 1) {
    return work();
  }
  // This thread plays no battles. Its allocations would lie next to the compiled rules, and writing
  // to them would slow every thread that reads those cache lines.
  std::vector<std::future<Tally>> shares;
  shares.reserve(workers);
  for (std::uint64_t started = 0; started < workers; ++started) {
    shares.push_back(std::async(std::launch::async, work));
  }
  Tally tally = shares.back().get();
  shares.pop_back();
  for (std::future<Tally>& share : shares) {
    tally.merge(share.get());
  }
  return tally;
}

}  // namespace cardtree::sim
