#pragma once

#include <cstdint>
#include <vector>

#include "cardtree/tree.hpp"
#include "view/looks/battle_appearance.hpp"

namespace cardtree::view {

/// Picks the animation and the variant for each node of an action tree.
class AnimationPicker {
 public:
  AnimationPicker(const ActionTree& tree, const Catalog& catalog,
                  const BattleAppearance& appearances, std::uint64_t seed);

  /// Null if it has none.
  [[nodiscard]] const Animation* animation(NodeIndex node) const;
  /// Null if no variant suits the node.
  [[nodiscard]] const Variant* variant(const Animation& animation, NodeIndex node) const;
  /// The look of the first part with a cue in std's animation for the node. Null if std has none.
  [[nodiscard]] const PartLook* std_look(NodeIndex node) const;
  /// The clips that a part would play on the first unit that it shows on.
  [[nodiscard]] Tracks tracks(const PartLook& look, NodeIndex node) const;

 private:
  [[nodiscard]] bool holds(const Variant::Condition& condition, NodeIndex node) const;
  [[nodiscard]] bool holds(Circumstance circumstance, NodeIndex node) const;

  const ActionTree& tree_;
  const Catalog& catalog_;
  const BattleAppearance& appearances_;
  std::uint64_t seed_;
  /// For each node, whether its first change lowers a value.
  std::vector<bool> lowers_;
};

}  // namespace cardtree::view
