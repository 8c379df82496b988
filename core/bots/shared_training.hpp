#pragma once

#include <memory>
#include <mutex>

#include "cardtree/bot.hpp"
#include "core/bots/training.hpp"

namespace cardtree::bots {

/// Whether either side's bot plays by a policy.
bool needs_policy(const BotOptions& options);
/// `BotOptions::training`, or its default.
std::int64_t training_commands(const BotOptions& options, const Encounter& encounter);

/// The training of one policy, which any number of bots and threads may wait for and help with.
class SharedTraining {
 public:
  /// The one that other bots of this encounter have begun or finished, else a new one. A finished
  /// policy is remembered for as long as its encounter lives.
  static std::shared_ptr<SharedTraining> of(const Encounter& encounter, const BotOptions& options);

  /// Trains a little further. Gives the policy once it is finished, and null until then.
  std::shared_ptr<const Policy> step();
  /// What has been learnt by now.
  [[nodiscard]] std::shared_ptr<const Policy> policy_so_far() const;
  /// From 0 to 1.
  [[nodiscard]] float progress() const;

 private:
  mutable std::mutex mutex_;
  /// Null once it is finished, since it holds the encounter.
  std::unique_ptr<Training> training_;
  std::shared_ptr<const Policy> policy_;
};

}  // namespace cardtree::bots
