#include "cardtree/tree.hpp"

namespace cardtree {

std::vector<NodeIndex> ActionTree::children(NodeIndex node) const {
  std::vector<NodeIndex> found;
  for (NodeIndex child = node + 1; child < nodes[node].end; child = nodes[child].end) {
    found.push_back(child);
  }
  return found;
}

std::span<const Datum> ActionTree::data_of(NodeIndex node) const {
  return std::span{data}.subspan(nodes[node].first_datum, nodes[node].datum_count);
}

std::vector<UnitId> ActionTree::targets(NodeIndex node) const {
  std::vector<UnitId> found;
  for (const Datum& datum : data_of(node)) {
    const auto* unit = std::get_if<UnitId>(&datum.value);
    if (datum.role == Datum::Role::target && unit != nullptr &&
        (found.empty() || found.back() != *unit)) {
      found.push_back(*unit);
    }
  }
  return found;
}

std::optional<int> ActionTree::number(NodeIndex node, std::string_view name) const {
  for (const Datum& datum : data_of(node)) {
    if (const auto* value = std::get_if<int>(&datum.value);
        value != nullptr && datum.name == name) {
      return *value;
    }
  }
  return std::nullopt;
}

}  // namespace cardtree
