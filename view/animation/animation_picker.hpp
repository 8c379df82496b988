#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "cardtree/tree.hpp"
#include "view/looks/battle_appearance.hpp"

namespace cardtree::view {

/// How the animation and the variant of one node were picked. explain_pick.hpp puts it in words.
struct PickTrace {
  /// Who named the animation.
  enum class Owner : std::uint8_t { action, move, subject, unit, hit_unit, dying_unit };
  enum class Verdict : std::uint8_t { holds, fails_when, fails_does, fails_if, no_weight };

  NodeIndex node = kNoNode;
  Owner owner = Owner::action;
  /// The unit's own animation, if it has one and none of its variants suits.
  const Animation* unsuited = nullptr;
  std::vector<std::pair<const Variant*, Verdict>> passed_over{};
  /// One of the animation's, or null.
  const Variant* picked = nullptr;
  double chance = 1;
  std::vector<WorkedOut> values{};
};

/// What working out the expressions of one tree's animations gave.
struct WorkedOutVariants {
  /// By the variant and the values, so that equal hits share their parts.
  std::map<std::pair<const Variant*, std::vector<std::optional<double>>>, Variant> variants{};
  /// A warning for each expression that faulted.
  Diagnostics faults{};
};

/// Picks the animation and the variant for each node of an action tree, and works out their
/// expressions.
class AnimationPicker {
 public:
  /// `before` is the shown state before the tree. If there is a `trace`, it is filled in for the
  /// node that it names.
  AnimationPicker(const ActionTree& tree, const Snapshot& before, const Catalog& catalog,
                  const BattleAppearance& appearances, std::uint64_t seed,
                  PickTrace* trace = nullptr);

  /// Null if it has none.
  [[nodiscard]] const Animation* animation(NodeIndex node) const { return picks_[node].animation; }
  /// Its parts have plain numbers. Null if no variant suits the node.
  [[nodiscard]] const Variant* variant(NodeIndex node) const { return picks_[node].variant; }
  /// Keep this for as long as any variant or look from this picker is in use.
  [[nodiscard]] std::shared_ptr<const WorkedOutVariants> worked_out() const { return worked_out_; }
  /// The look of the first part with a cue in std's animation for the node. Null if std has none,
  /// or if the node's own variant draws something.
  [[nodiscard]] const PartLook* std_look(NodeIndex node) const;
  /// The clips that a part would play on the first unit that it shows on.
  [[nodiscard]] Tracks tracks(const PartLook& look, NodeIndex node) const;

 private:
  struct Pick {
    const Animation* animation = nullptr;
    const Variant* variant = nullptr;
    /// The variant of std's animation, if the node needs its look.
    const Variant* standard = nullptr;
  };

  void pick(NodeIndex node, PickTrace* trace);
  [[nodiscard]] std::pair<const Animation*, PickTrace::Owner> own_animation(NodeIndex node) const;
  const Variant* pick_variant(const Animation& animation, NodeIndex node, PickTrace* trace);
  const Variant* work_out(const Variant* variant, NodeIndex node, PickTrace* trace);
  /// Unset, with a warning, if it faults.
  std::optional<double> evaluate(const AnimationExpression& expression, NodeIndex node);
  double weight(const Variant& variant, NodeIndex node);
  PickTrace::Verdict judge(const Variant& variant, NodeIndex node);
  [[nodiscard]] bool does_any(const std::vector<std::string>& actions, NodeIndex node) const;
  [[nodiscard]] bool holds(Circumstance circumstance, NodeIndex node) const;

  const ActionTree& tree_;
  const Catalog& catalog_;
  const BattleAppearance& appearances_;
  std::uint64_t seed_;
  /// For each node, whether its first change lowers a value.
  std::vector<bool> lowers_;
  std::vector<Pick> picks_;
  /// Unset if no animation of the game has an expression.
  std::optional<TreeEvaluator> evaluator_;
  std::shared_ptr<WorkedOutVariants> worked_out_ = std::make_shared<WorkedOutVariants>();
};

}  // namespace cardtree::view
