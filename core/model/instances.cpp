#include "core/model/instances.hpp"

namespace cardtree {

std::vector<ShownStatus> shown_statuses(const Snapshot& snapshot, const Snapshot::Unit& unit) {
  std::vector<ShownStatus> shown;
  for (const Snapshot::Status& status : unit.statuses) {
    const std::size_t first = shown.size();
    for (const CardId id : unit.zone("status_instances")) {
      const Snapshot::Card& card = *snapshot.card(id);
      const auto stacks = card.variables.find("instance_stacks");
      if (card.definition == status.definition && stacks != card.variables.end()) {
        shown.push_back({{status.definition, stacks->second}, id});
      }
    }
    if (shown.size() == first) {
      shown.push_back({status});
    }
  }
  return shown;
}

}  // namespace cardtree
