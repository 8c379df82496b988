#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "cardtree/tree.hpp"
#include "view/looks/battle_appearance.hpp"

namespace cardtree::view {

struct WorkedOutVariants;

/// The mirror of an action tree: one animation for each action. Each node has its variant picked,
/// its repeats unrolled into steps, and each of its children assigned to a cue. The tree holds
/// lengths but no times; the walk (walk.hpp) gives those.
///
/// For example, a card that attacks twice has the parts approach, strike and return, and strike
/// repeats for each hit. Its node has four steps, and the cue of each strike starts one attack.
struct AnimationTree {
  struct Cue {
    /// Counted from the start of its step.
    Millis at = 0;
    /// It starts the children from `first` up to, but not including, `end`. There may be none.
    NodeIndex first = 0;
    NodeIndex end = 0;
  };

  /// A part, played once. A part that repeats gives several steps.
  struct Step {
    const Part* part = nullptr;
    /// The part's own look. If no part of the animation draws anything, the steps that have a cue
    /// get the look of std's animation for the action.
    const PartLook* look = nullptr;
    Millis ms = 0;
    /// When the node's changes appear. Exactly one of a node's steps has it.
    std::optional<Millis> show{};
    std::vector<Cue> cues{};
    /// In a part that repeats for children, the child that this round is for.
    NodeIndex child = kNoNode;
    /// What the part repeats for. With a pace, a part that has several cues repeats for each hit.
    Part::Repeat repeat = Part::Repeat::count;

    // Only a pack's pace sets the rest.
    /// It ends before the part does, since there were no children for the part's last cues.
    bool cut_short = false;
    /// The factor for all of its times.
    double scale = 1;
    /// It has repeated so often, or lies so deep, that it is as short as the pace allows.
    bool rushed = false;
    /// It is a run home, which takes none of the tree's time: it plays while the walk goes on.
    bool lingers = false;

    /// How long the walk takes over this much of the step.
    [[nodiscard]] Millis paced(Millis time) const {
      return lingers ? 0 : std::llround(static_cast<double>(time) * scale);
    }
  };

  struct Node {
    /// Null if the action has none.
    const Animation* animation = nullptr;
    /// Its range of `steps`. A node with no steps takes no time of its own.
    std::uint32_t first_step = 0;
    std::uint32_t step_count = 0;
    /// Whether it or a descendant takes time.
    bool takes_time = false;
  };

  /// A unit's run to its targets and back.
  struct Visit {
    UnitId unit{};
    std::vector<UnitId> targets{};

    bool operator==(const Visit&) const = default;
  };

  /// Indexed like `ActionTree::nodes`.
  std::vector<Node> nodes{};
  /// Indexed like `Timeline::parts`.
  std::vector<Step> steps{};
  /// Holds the parts whose expressions were worked out for this tree.
  std::shared_ptr<const WorkedOutVariants> worked_out{};
  /// The last visit whose run home lingers.
  std::optional<Visit> last_visit{};

  [[nodiscard]] std::span<const Step> steps_of(NodeIndex node) const {
    return std::span(steps).subspan(nodes[node].first_step, nodes[node].step_count);
  }
  [[nodiscard]] std::span<Step> steps_of(NodeIndex node) {
    return std::span(steps).subspan(nodes[node].first_step, nodes[node].step_count);
  }
};

/// Builds the animation tree of an action tree. The same `seed` picks the same variants.
AnimationTree mirror(const ActionTree& tree, const Snapshot& before, const Catalog& catalog,
                     const BattleAppearance& appearances, std::uint64_t seed);

}  // namespace cardtree::view
