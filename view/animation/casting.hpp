#pragma once

#include <cstdint>
#include <vector>

#include "cardtree/tree.hpp"
#include "view/looks/troupe.hpp"

namespace cardtree::view {

/// Chooses what each node of a tree plays.
class Casting {
 public:
  Casting(const ActionTree& tree, const Catalog& catalog, const Troupe& troupe, std::uint64_t seed);

  /// Null if it has none.
  [[nodiscard]] const Animation* animation(NodeIndex node) const;
  /// Null if no variant suits the node.
  [[nodiscard]] const Variant* variant(const Animation& animation, NodeIndex node) const;
  /// What std's default would draw at the node's main moment. Null if nothing.
  [[nodiscard]] const PartLook* std_look(NodeIndex node) const;
  /// The clips that a part would play on the first unit that it shows on.
  [[nodiscard]] Tracks tracks(const PartLook& look, NodeIndex node) const;

 private:
  [[nodiscard]] bool holds(const Variant::Condition& condition, NodeIndex node) const;
  [[nodiscard]] bool holds(Circumstance circumstance, NodeIndex node) const;

  const ActionTree& tree_;
  const Catalog& catalog_;
  const Troupe& troupe_;
  std::uint64_t seed_;
  /// By node: whether its first change lowers a value.
  std::vector<bool> lowers_;
};

}  // namespace cardtree::view
