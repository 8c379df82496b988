#include "core/bots/shared_training.hpp"

#include <algorithm>

namespace cardtree::bots {
namespace {

constexpr std::int64_t kCommandsForABattle = 1'000'000;
constexpr std::int64_t kCommandsForARun = 3'000'000;

struct KnownTraining {
  std::weak_ptr<const void> program;
  std::int64_t commands = 0;
  std::uint64_t seed = 0;
  std::weak_ptr<SharedTraining> training;
  /// Set once it is finished. Until then it would keep its own encounter alive.
  std::shared_ptr<SharedTraining> kept{};
};

struct KnownTrainings {
  std::mutex mutex;
  std::vector<KnownTraining> all;
};

KnownTrainings& known_trainings() {
  static KnownTrainings known;
  return known;
}

void keep_finished(const SharedTraining* finished) {
  KnownTrainings& known = known_trainings();
  const std::scoped_lock lock{known.mutex};
  for (KnownTraining& each : known.all) {
    if (std::shared_ptr<SharedTraining> training = each.training.lock();
        training.get() == finished) {
      each.kept = std::move(training);
    }
  }
}

}  // namespace

bool needs_policy(const BotOptions& options) {
  return std::ranges::any_of(
      std::array{options.kind, options.enemy_kind.value_or(options.kind)},
      [](BotKind kind) { return kind == BotKind::learned || kind == BotKind::search; });
}

std::int64_t training_commands(const BotOptions& options, const Encounter& encounter) {
  const std::int64_t full = encounter.is_run() ? kCommandsForARun : kCommandsForABattle;
  // Whoever asks for a quick search does not want to wait for its training either.
  const bool is_quick = options.playouts < BotOptions{}.playouts &&
                        options.kind != BotKind::learned && options.enemy_kind != BotKind::learned;
  const std::int64_t playouts = std::max(options.playouts, 0);
  const std::int64_t usual = BotOptions{}.playouts;
  return options.training.value_or(is_quick ? full * playouts * playouts / (usual * usual) : full);
}

std::shared_ptr<SharedTraining> SharedTraining::of(const Encounter& encounter,
                                                   const BotOptions& options) {
  const std::int64_t commands = training_commands(options, encounter);
  const std::shared_ptr<const void> program = encounter.owner_of_names();
  KnownTrainings& known = known_trainings();
  const std::scoped_lock lock{known.mutex};
  std::erase_if(known.all, [](const KnownTraining& each) {
    return each.program.expired() || each.training.expired();
  });
  for (const KnownTraining& each : known.all) {
    if (each.program.lock() == program && each.commands == commands &&
        each.seed == options.training_seed) {
      if (std::shared_ptr<SharedTraining> training = each.training.lock()) {
        return training;
      }
    }
  }
  auto training = std::make_shared<SharedTraining>();
  training->training_ =
      std::make_unique<Training>(std::vector{encounter}, commands, options.training_seed);
  known.all.push_back({program, commands, options.training_seed, training});
  return training;
}

std::shared_ptr<const Policy> SharedTraining::step() {
  const std::scoped_lock lock{mutex_};
  if (training_ && !training_->done()) {
    training_->step();
  } else if (training_) {
    policy_ = std::make_shared<const Policy>(training_->policy());
    training_.reset();
    keep_finished(this);
  }
  return policy_;
}

std::shared_ptr<const Policy> SharedTraining::policy_so_far() const {
  const std::scoped_lock lock{mutex_};
  return training_ ? std::make_shared<const Policy>(training_->policy()) : policy_;
}

float SharedTraining::progress() const {
  const std::scoped_lock lock{mutex_};
  return training_ ? training_->progress() : 1;
}

}  // namespace cardtree::bots
