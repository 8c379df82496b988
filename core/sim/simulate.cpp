#include "core/sim/simulate.hpp"

#include <algorithm>
#include <future>
#include <span>

#include "core/battle/playout.hpp"
#include "core/bots/policies.hpp"
#include "core/sim/credit_counter.hpp"
#include "core/sim/run_counter.hpp"

namespace cardtree::sim {
namespace {

BattleResult ending_of(const Battle& battle) {
  const Standing end = standing(battle);
  BattleResult ending{.kind = BattleResult::Kind::capped,
                      .enemy_hp = end.enemy_hp,
                      .turns = end.earlier_turns + end.turn,
                      .cards = end.earlier_plays + end.cards_played};
  if (end.outcome == Outcome::win) {
    ending.kind = BattleResult::Kind::win;
    ending.hp = end.hero_hp;
  } else if (end.outcome == Outcome::loss) {
    ending.kind = BattleResult::Kind::loss;
  }
  return ending;
}

/// Plays one trial again and again, in the same memory.
class Player {
 public:
  /// If `counter` is not null, it is given every tree.
  Player(const Trial& trial, std::span<const Command> opening, CreditCounter* counter,
         const std::atomic<bool>& stop)
      : trial_(&trial),
        opening_(opening),
        counter_(counter),
        stop_(&stop),
        needs_commands_(trial.bot.kind != BotKind::random || !opening.empty()),
        reader_{.read = [counter](const ActionTree& tree) { counter->read(tree); }} {}

  BattleResult play(std::uint64_t seed) {
    if (!needs_commands_ && play_by_playout(seed)) {
      return ending_of(*battle_);
    }
    if (counter_ != nullptr) {
      counter_->drop_battle();
    }
    // A playout that faults leaves the battle unreadable, so play it again, one command at a time.
    return play_by_commands(seed);
  }

  /// The battle that was played last. None if it faulted as it started.
  [[nodiscard]] const std::optional<Battle>& battle() const { return battle_; }
  /// The error of the last battle that faulted.
  [[nodiscard]] const Diagnostic& fault() const { return fault_; }

 private:
  /// False after a fault, or if the counter would miss a start that stops at a choice.
  bool play_by_playout(std::uint64_t seed) {
    if (!battle_) {
      auto opening = Battle::start(trial_->encounter, seed, Detail::none);
      if (!opening) {
        return false;
      }
      battle_.emplace(std::move(opening->battle));
    }
    TreeReader* const reader = counter_ != nullptr ? &reader_ : nullptr;
    if (!restart(*battle_, seed, reader) || (reader != nullptr && battle_->choice() != nullptr)) {
      return false;
    }
    Generator policy = bots::dice_for(seed);
    return static_cast<bool>(play_out(*battle_, policy, kTurnCap, reader, {.flag = stop_}));
  }

  BattleResult play_by_commands(std::uint64_t seed) {
    auto opening = Battle::start(trial_->encounter, seed, detail());
    if (!opening) {
      fault_ = opening.errors().front();
      battle_.reset();
      return {.kind = BattleResult::Kind::fault};
    }
    account_for(opening->tree);
    Battle& battle = battle_.emplace(std::move(opening->battle));
    Bot bot{trial_->bot, seed};
    bot.stop_on(*stop_);
    for (std::size_t step = 0; battle.outcome() == Outcome::ongoing; ++step) {
      const auto command = step < opening_.size() ? opening_[step] : bot.next(battle);
      if (!command) {
        break;
      }
      const auto tree = battle.apply(*command, detail());
      if (!tree) {
        fault_ = tree.errors().front();
        BattleResult ending = ending_of(battle);
        ending.kind = BattleResult::Kind::fault;
        return ending;
      }
      account_for(*tree);
    }
    return ending_of(battle);
  }

  [[nodiscard]] Detail detail() const { return counter_ != nullptr ? Detail::tree : Detail::none; }

  void account_for(const ActionTree& tree) {
    if (counter_ != nullptr) {
      counter_->read(tree);
    }
  }

  const Trial* trial_;
  std::span<const Command> opening_;
  CreditCounter* counter_;
  const std::atomic<bool>* stop_;
  bool needs_commands_;
  TreeReader reader_;
  std::optional<Battle> battle_;
  Diagnostic fault_;
};

/// Hands a range of battles out to the threads in small batches, in rising order.
class WorkQueue {
 public:
  WorkQueue(const Plan& plan, Range range) : next_(range.first), end_(range.end) {
    const auto thinks = [](const Comparison& each) {
      return each.other.bot.kind != BotKind::random;
    };
    const bool slow =
        plan.trial.bot.kind != BotKind::random || std::ranges::any_of(plan.comparisons, thinks);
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

Tally play_share(const Plan& plan, WorkQueue& queue, Monitor& monitor) {
  CreditCounter counter;
  std::optional<RunCounter> runs;
  if (plan.trial.encounter.is_run()) {
    runs.emplace(plan.trial.encounter);
  }
  Player player{plan.trial, plan.opening, plan.breakdown ? &counter : nullptr, monitor.stop};
  std::vector<Player> rivals;
  rivals.reserve(plan.comparisons.size());
  for (const Comparison& comparison : plan.comparisons) {
    rivals.emplace_back(comparison.other, plan.opening, nullptr, monitor.stop);
  }
  Tally tally;
  tally.pairings.resize(rivals.size());
  std::vector<BattleResult> other_endings(rivals.size());

  const auto stopped = [&] { return monitor.stop.load(std::memory_order_relaxed); };
  for (Range run = queue.take(); run.size() != 0 && !stopped(); run = queue.take()) {
    BattleNumber battle = run.first;
    for (; battle != run.end && !stopped(); ++battle) {
      const std::uint64_t seed = seed_of(plan.seed, battle);
      const BattleResult ending = player.play(seed);
      for (std::size_t place = 0; place < rivals.size() && !stopped(); ++place) {
        other_endings[place] = rivals[place].play(seed);
      }
      if (stopped()) {
        counter.drop_battle();
        break;
      }
      tally.add(battle, ending);
      if (runs && player.battle()) {
        runs->add(*player.battle(), ending);
      }
      if (ending.kind == BattleResult::Kind::fault) {
        tally.explain_fault(battle, player.fault());
      }
      if (plan.breakdown) {
        counter.close_battle(ending.won());
      }
      for (std::size_t place = 0; place < rivals.size(); ++place) {
        pair_up(tally.pairings[place], plan.comparisons[place].kind, battle, ending,
                other_endings[place]);
      }
    }
    monitor.played.fetch_add(battle - run.first, std::memory_order_relaxed);
  }
  tally.credits = counter.credits();
  if (runs) {
    tally.runs = runs->tally();
  }
  return tally;
}

}  // namespace

Tally simulate(const Plan& plan, Range range, unsigned threads, Monitor& monitor) {
  WorkQueue queue{plan, range};
  const auto work = [&] { return play_share(plan, queue, monitor); };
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
