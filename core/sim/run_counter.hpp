#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "cardtree/battle.hpp"
#include "cardtree/text.hpp"
#include "core/rules/program.hpp"
#include "core/sim/tally.hpp"

namespace cardtree::sim {

/// Adds up how the runs of one encounter ended. It counts by index, and names things only at the
/// end.
class RunCounter {
 public:
  explicit RunCounter(const Encounter& encounter);

  void add(const Battle& run, const BattleResult& ending);
  [[nodiscard]] RunTally tally() const;

 private:
  struct Figure {
    const rules::Variable* variable = nullptr;
    Moments values{};
  };

  const rules::Program* program_;
  Moments floors_;
  Moments hp_;
  Moments deck_size_;
  std::vector<Figure> variables_;
  /// By floor, battle and room.
  std::map<std::tuple<rules::Value, rules::Value, rules::Value>, std::uint64_t> ends_;
  /// By the card's definition.
  std::vector<Offers> offers_;
};

/// Gives the ends and the offers their names in the writer's language.
void name_run_tally(RunTally& runs, const Encounter& encounter, const Writer& writer);

}  // namespace cardtree::sim
