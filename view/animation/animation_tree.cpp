#include "view/animation/animation_tree.hpp"

#include <algorithm>

#include "view/animation/casting.hpp"
#include "view/animation/tree_facts.hpp"

namespace cardtree::view {
namespace {

/// Builds the animation tree from the leaves up, since a cue must know which children take time.
class TreeMirror {
 public:
  TreeMirror(const ActionTree& tree, const Casting& casting)
      : tree_(tree), casting_(casting), timed_(tree.nodes.size()), hits_(tree.nodes.size()) {}

  AnimationTree build() && {
    built_.nodes.resize(tree_.nodes.size());
    for (auto node = static_cast<NodeIndex>(tree_.nodes.size()); node-- > 0;) {
      plan(node);
      if (const NodeIndex parent = tree_.nodes[node].parent; parent != kNoNode) {
        timed_[parent] = timed_[parent] || timed_[node];
        hits_[parent] = hits_[parent] || hits_[node];
      }
    }
    return std::move(built_);
  }

 private:
  using Step = AnimationTree::Step;

  void plan(NodeIndex node) {
    const Node& action = tree_.nodes[node];
    hits_[node] = !is_action(action, "trigger") && (hits_[node] || is_blow(action));
    const Animation* animation = casting_.animation(node);
    const Variant* variant = animation == nullptr ? nullptr : casting_.variant(*animation, node);
    const std::size_t first = built_.steps.size();
    if (variant != nullptr && !variant->parts.empty()) {
      write_out(variant->parts, node);
      const auto steps = std::span(built_.steps).subspan(first);
      place_show(steps);
      deal_children(steps, node);
      lend_look(steps, node);
    }
    built_.nodes[node] = {animation, static_cast<std::uint32_t>(first),
                          static_cast<std::uint32_t>(built_.steps.size() - first)};
  }

  void write_out(const std::vector<Part>& parts, NodeIndex node) {
    const std::size_t first = built_.steps.size();
    bool cued = std::ranges::any_of(parts, &Part::has_cue);
    for (const Part& part : parts) {
      Step step = measure(part, node, !cued);
      cued = cued || !step.cues.empty();
      for (std::size_t left = rounds(step, node); left > 0; --left) {
        built_.steps.push_back(step);
        step.show.reset();
      }
    }
    if (!cued) {
      built_.steps[first].cues.push_back({});
    }
  }

  /// Gives the part its length and cues, from the actor's clip where it asks for that.
  [[nodiscard]] Step measure(const Part& part, NodeIndex node, bool wants_cue) const {
    Step step{.part = &part, .look = &part.look, .ms = part.ms.value_or(0), .show = part.show};
    std::vector<Millis> cues = part.cues;
    if (!part.ms || part.cues_from_clip) {
      const Tracks tracks = casting_.tracks(part.look, node);
      const Millis length = std::min(tracks.length(), kMaxMs);
      step.ms = part.ms.value_or(length);
      const bool needs_cue = part.cues_from_clip || part.repeat != Part::Repeat::count;
      if (cues.empty() && (needs_cue || wants_cue)) {
        for (const Millis cue : needs_cue ? tracks.cues() : tracks.stated_cues()) {
          cues.push_back(length == 0 ? 0 : std::min(cue, length) * step.ms / length);
        }
      }
    }
    for (const Millis cue : cues) {
      step.cues.push_back({.at = cue});
      step.ms = std::max(step.ms, cue);
    }
    return step;
  }

  [[nodiscard]] std::size_t rounds(const Step& step, NodeIndex node) const {
    if (step.part->repeat == Part::Repeat::count) {
      return static_cast<std::size_t>(step.part->count);
    }
    std::size_t wanted = 0;
    for (NodeIndex child = node + 1; child < tree_.nodes[node].end;
         child = tree_.nodes[child].end) {
      wanted += is_awaited(child, *step.part) ? 1U : 0U;
    }
    return std::max<std::size_t>(1, (wanted + step.cues.size() - 1) / step.cues.size());
  }

  /// Whether a cue of this part stops at the child.
  [[nodiscard]] bool is_awaited(NodeIndex child, const Part& part) const {
    return part.repeat == Part::Repeat::each_hit ? hits_[child] : timed_[child];
  }

  /// Leaves one `show`, within its part and no later than the first cue.
  static void place_show(std::span<Step> steps) {
    const auto cued =
        std::ranges::find_if(steps, [](const Step& step) { return !step.cues.empty(); });
    const auto shown =
        std::ranges::find_if(steps, [](const Step& step) { return step.show.has_value(); });
    if (shown == steps.end()) {
      steps.front().show = 0;
    } else if (shown < cued) {
      shown->show = std::min(*shown->show, shown->ms);
    } else {
      const Millis wanted = shown == cued ? *shown->show : kMaxMs;
      shown->show.reset();
      cued->show = std::min(wanted, cued->cues.front().at);
    }
  }

  void deal_children(std::span<Step> steps, NodeIndex node) {
    const NodeIndex end = tree_.nodes[node].end;
    std::size_t cues_left = 0;
    for (const Step& step : steps) {
      cues_left += step.cues.size();
    }
    NodeIndex next = node + 1;
    for (Step& step : steps) {
      for (AnimationTree::Cue& cue : step.cues) {
        NodeIndex awaited = next;
        while (awaited < end && !is_awaited(awaited, *step.part)) {
          awaited = tree_.nodes[awaited].end;
        }
        cue.first = next;
        if (--cues_left == 0) {
          next = end;
        } else if (awaited < end) {
          next = tree_.nodes[awaited].end;
        }
        cue.end = next;
        if (step.part->repeat != Part::Repeat::count && awaited < end && step.child == kNoNode) {
          step.child = awaited;
        }
        const bool several = cue.first < cue.end && tree_.nodes[cue.first].end < cue.end;
        timed_[node] = timed_[node] || (several && step.part->stagger > 0);
      }
      timed_[node] = timed_[node] || step.ms > 0;
    }
  }

  void lend_look(std::span<Step> steps, NodeIndex node) const {
    if (!std::ranges::all_of(steps, [](const Step& step) { return step.look->empty(); })) {
      return;
    }
    const PartLook* lent = casting_.std_look(node);
    for (Step& step : steps) {
      if (lent != nullptr && !step.cues.empty() && step.ms > 0) {
        step.look = lent;
      }
    }
  }

  const ActionTree& tree_;
  const Casting& casting_;
  AnimationTree built_;
  /// By node, with its descendants: whether it takes time, and whether it lands a blow of its own.
  std::vector<bool> timed_;
  std::vector<bool> hits_;
};

}  // namespace

AnimationTree mirror(const ActionTree& tree, const Catalog& catalog, const Troupe& troupe,
                     std::uint64_t seed) {
  const Casting casting{tree, catalog, troupe, seed};
  return TreeMirror{tree, casting}.build();
}

}  // namespace cardtree::view
