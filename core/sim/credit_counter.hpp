#pragma once

#include <unordered_map>
#include <vector>

#include "cardtree/tree.hpp"
#include "core/sim/tally.hpp"

namespace cardtree::sim {

/// Reads action trees, and credits each change to the nearest `cast` or `trigger` above it. So a
/// relic's damage is the relic's, not that of the card that set it off, and nothing counts twice.
class CreditCounter {
 public:
  void read(const ActionTree& tree);
  /// Ends the battle whose trees were read since the last call.
  void close_battle(bool won);
  /// Forgets the trees read since the last battle ended.
  void drop_battle();
  /// The totals, with their names left empty. What no definition caused is under the section
  /// "rules".
  [[nodiscard]] Credits credits() const;

 private:
  struct Counts {
    Credit total{};
    Credit this_battle{};
  };

  std::unordered_map<const Definition*, Counts> counts_;
  /// For each node of the tree being read, the counts that its changes add to.
  std::vector<Counts*> causes_;
};

}  // namespace cardtree::sim
