#include "core/bots/thinker.hpp"

#include <utility>

#include "core/battle/match.hpp"
#include "core/bots/policies.hpp"

namespace cardtree::bots {

Thinker::Thinker(const BotOptions& options, std::uint64_t seed)
    : memory_{.options = options, .dice = dice_for(seed)} {}

void Thinker::use(std::shared_ptr<const Policy> policy) {
  memory_.was_given_policy = policy != nullptr;
  memory_.policy = std::move(policy);
  memory_.training.reset();
}

void Thinker::meet(const Encounter& encounter) {
  if (memory_.encounter && &memory_.encounter->program() == &encounter.program()) {
    return;
  }
  equip(nullptr);
  // A sandbox command links the battle anew, but it stays the battle that was learnt.
  const bool is_the_same = memory_.encounter && !encounter.program().sandbox.empty() &&
                           memory_.encounter->setup() == encounter.setup();
  if (!is_the_same && !memory_.was_given_policy) {
    use(nullptr);
  }
  memory_.encounter = encounter;
  memory_.plan = {};
}

void Thinker::equip(std::shared_ptr<const Policy> policy) {
  if (policy != policy_) {
    player_.reset();
    search_.reset();
    is_searching_ = false;
    policy_ = std::move(policy);
  }
}

bool Thinker::train(const Encounter& encounter) {
  if (!needs_policy(memory_.options)) {
    return false;
  }
  meet(encounter);
  if (!memory_.policy) {
    if (!memory_.training) {
      memory_.training = SharedTraining::of(encounter, memory_.options);
    }
    memory_.policy = memory_.training->step();
  }
  return !memory_.policy;
}

std::optional<float> Thinker::training_progress() const {
  return memory_.training && !memory_.policy ? std::optional{memory_.training->progress()}
                                             : std::nullopt;
}

void Thinker::begin(int seat) {
  seat_ = seat;
  is_searching_ = skips_training_ = is_hurried_ = false;
}

std::optional<Command> Thinker::step(const Battle& battle, EarlyStop stop) {
  if (is_searching_) {
    return search_step(battle);
  }
  const BotOptions& options = memory_.options;
  const bool is_enemy = battle.encounter().seat(seat_).side == Side::enemy;
  const BotKind kind = is_enemy ? options.enemy_kind.value_or(options.kind) : options.kind;
  if (kind == BotKind::random) {
    return random_command(battle, seat_, memory_.dice);
  }
  if (kind == BotKind::greedy) {
    return greedy_command(battle, stop);
  }
  if (train(battle.encounter()) && !skips_training_) {
    return std::nullopt;
  }
  equip(memory_.policy ? memory_.policy : memory_.training->policy_so_far());
  const std::optional<rules::Waiting>& waiting = battle.match().waiting;
  if (kind == BotKind::learned || (waiting && !waiting->resumable)) {
    return learned_command(battle);
  }
  if (!search_) {
    search_ = std::make_unique<Search>(*policy_, battle.encounter());
  }
  if (std::optional<Command> planned =
          search_->go_on(memory_.plan, battle, seat_, memory_.counts)) {
    return planned;
  }
  search_->begin(battle, seat_, memory_.counts, options.playouts, Generator{memory_.dice.next()});
  is_searching_ = true;
  return std::nullopt;
}

std::optional<Command> Thinker::search_step(const Battle& battle) {
  if (!is_hurried_ && search_->step()) {
    return std::nullopt;
  }
  is_searching_ = false;
  memory_.plan = search_->plan();
  return search_->go_on(memory_.plan, battle, seat_, memory_.counts);
}

Command Thinker::learned_command(const Battle& battle) {
  if (!player_) {
    player_ = std::make_unique<LearnedPlayer>(*policy_, battle.encounter().program());
  }
  player_->counts = memory_.counts;
  Command command = player_->command(battle, seat_);
  memory_.counts = player_->counts;
  return command;
}

Command Thinker::greedy_command(const Battle& battle, EarlyStop stop) {
  int& commands = memory_.commands_this_turn;
  commands = std::exchange(memory_.turn, battle.turn()) == battle.turn() ? commands + 1 : 1;
  const bool is_between_battles = standing(battle).is_between_battles();
  if (commands > kMostPlaysInATurn && is_between_battles) {
    // A page may lead back to itself. A random answer finds the way out.
    commands -= kMostPlaysInATurn / 10;
    return random_command(battle, seat_, memory_.dice);
  }
  if (commands > kMostPlaysInATurn && battle.choice() == nullptr) {
    commands = 0;
    return {.kind = Command::Kind::end, .hero = seat_};
  }
  const std::vector<Command> options = distinct_commands(battle, seat_);
  if (options.size() == 1) {
    return options.front();
  }
  // What is picked between battles shows only in later ones, which one play does not reach.
  constexpr int kPlayoutsAnOption = 4;
  std::optional<Command> best =
      is_between_battles
          ? best_by_playouts(battle, options, kPlayoutsAnOption * static_cast<int>(options.size()),
                             memory_.dice, stop)
          : best_by_one_play(battle, options, memory_.dice, stop);
  return best ? *std::move(best) : random_command(battle, seat_, memory_.dice);
}

}  // namespace cardtree::bots
