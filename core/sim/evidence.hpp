#pragma once

#include <atomic>

#include "core/sim/player.hpp"

namespace cardtree::sim {

/// Whether the heroes did worse the second time.
bool is_worse(const BattleResult& first, const BattleResult& second);

/// Plays the further battles that a report's findings rest on. It plays by the trial's policy,
/// whatever the trial's bot.
class EvidenceGatherer {
 public:
  /// The plan must be trained.
  EvidenceGatherer(const Plan& plan, const std::atomic<bool>& stop);

  /// What that battle's seed shows. It makes no example for a card of which `known` has one.
  Evidence gather(BattleNumber battle, const Evidence& known);

 private:
  void try_offers(const Battle& run, std::span<const Command> given, BattleNumber battle,
                  const Evidence& known, Evidence& evidence);
  BattleResult ending_after(const Battle& run, const Command& answer);
  [[nodiscard]] std::string script_after(const Battle& run, std::span<const Command> given,
                                         const Command& answer) const;

  const Plan* plan_;
  const std::atomic<bool>* stop_;
  Trial learned_;
  Trial random_;
  bots::LearnedPlayer player_;
};

}  // namespace cardtree::sim
