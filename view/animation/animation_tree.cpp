#include "view/animation/animation_tree.hpp"

#include <algorithm>
#include <cassert>

#include "view/animation/animation_picker.hpp"
#include "view/animation/tree_facts.hpp"

namespace cardtree::view {
namespace {

/// Builds the animation tree from the leaves up, since a cue must know which children take time.
class TreeMirror {
 public:
  TreeMirror(const ActionTree& tree, const AnimationPicker& picker, bool has_pace)
      : tree_(tree),
        picker_(picker),
        has_pace_(has_pace),
        is_idle_(has_pace ? find_idle_triggers(tree) : std::vector<bool>(tree.nodes.size())),
        takes_time_(tree.nodes.size()),
        has_hit_(tree.nodes.size()) {}

  AnimationTree build() && {
    built_.nodes.resize(tree_.nodes.size());
    // Few nodes have more, and growing would copy every step of a large tree.
    built_.steps.reserve(2 * tree_.nodes.size());
    for (auto node = static_cast<NodeIndex>(tree_.nodes.size()); node-- > 0;) {
      add_node(node);
      if (const NodeIndex parent = tree_.nodes[node].parent; parent != kNoNode) {
        takes_time_[parent] = takes_time_[parent] || takes_time_[node];
        has_hit_[parent] = has_hit_[parent] || has_hit_[node];
      }
    }
    built_.worked_out = picker_.worked_out();
    return std::move(built_);
  }

 private:
  using Step = AnimationTree::Step;

  void add_node(NodeIndex node) {
    const Node& action = tree_.nodes[node];
    has_hit_[node] = !is_action(action, "trigger") && (has_hit_[node] || is_hit(action));
    const Animation* animation = is_idle_[node] ? nullptr : picker_.animation(node);
    const Variant* variant = animation == nullptr ? nullptr : picker_.variant(node);
    const std::size_t first = built_.steps.size();
    if (variant != nullptr && !variant->parts.empty()) {
      add_steps(variant->parts, node);
      const auto steps = std::span(built_.steps).subspan(first);
      place_show(steps);
      assign_children(steps, node);
      apply_default_look(steps, node);
    }
    built_.nodes[node] = {animation, static_cast<std::uint32_t>(first),
                          static_cast<std::uint32_t>(built_.steps.size() - first),
                          takes_time_[node]};
  }

  /// Unrolls the parts into steps. If none has a cue, children start with the first step.
  void add_steps(const std::vector<Part>& parts, NodeIndex node) {
    const std::size_t first = built_.steps.size();
    bool cued = std::ranges::any_of(parts, &Part::has_cue);
    const bool fits_cues = has_pace_ && std::ranges::count_if(parts, &Part::has_cue) <= 1;
    for (const Part& part : parts) {
      Step step = measure(part, node, !cued);
      cued = cued || !step.cues.empty();
      step.repeat = fits_cues && serves_hits(step, node) ? Part::Repeat::each_hit : part.repeat;
      for (std::size_t left = rounds(step, node); left > 0; --left) {
        built_.steps.push_back(step);
        step.show.reset();
      }
      if (fits_cues && step.repeat != Part::Repeat::count) {
        cut_spare_cues(built_.steps.back(), node);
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
      const Tracks tracks = picker_.tracks(part.look, node);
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

  /// How many times the part plays: its count, or enough to give each awaited child a cue.
  [[nodiscard]] std::size_t rounds(const Step& step, NodeIndex node) const {
    if (step.repeat == Part::Repeat::count) {
      return static_cast<std::size_t>(step.part->count);
    }
    assert(!step.cues.empty());
    const std::size_t wanted = count_awaited(node, step.repeat);
    return std::max<std::size_t>(1, (wanted + step.cues.size() - 1) / step.cues.size());
  }

  /// Whether the step is a swing with several blows, and the node has hits for them.
  [[nodiscard]] bool serves_hits(const Step& step, NodeIndex node) const {
    return step.cues.size() > 1 && step.part->source->find("repeat") == nullptr &&
           count_awaited(node, Part::Repeat::each_hit) > 0;
  }

  /// Ends a part's last round halfway to the first cue that has no child left.
  void cut_spare_cues(Step& step, NodeIndex node) const {
    const std::size_t used = count_awaited(node, step.repeat) % step.cues.size();
    if (used > 0) {
      step.ms = (step.cues[used - 1].at + step.cues[used].at) / 2;
      step.cues.resize(used);
      step.cut_short = true;
    }
  }

  [[nodiscard]] std::size_t count_awaited(NodeIndex node, Part::Repeat repeat) const {
    std::size_t count = 0;
    for (NodeIndex child = node + 1; child < tree_.nodes[node].end;
         child = tree_.nodes[child].end) {
      count += is_awaited(child, repeat) ? 1U : 0U;
    }
    return count;
  }

  /// Whether the child uses up a cue of such a part. Any other child shares a cue with the next one
  /// that does.
  [[nodiscard]] bool is_awaited(NodeIndex child, Part::Repeat repeat) const {
    return repeat == Part::Repeat::each_hit ? has_hit_[child] : takes_time_[child];
  }

  /// Leaves one `show`, within its part and no later than the first cue.
  static void place_show(std::span<Step> steps) {
    const auto cued =
        std::ranges::find_if(steps, [](const Step& step) { return !step.cues.empty(); });
    assert(cued != steps.end());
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

  /// Each cue starts the children up to and including the next awaited one. The last cue starts all
  /// that remain. If there are more cues than awaited children, the extra cues start nothing.
  void assign_children(std::span<Step> steps, NodeIndex node) {
    const NodeIndex end = tree_.nodes[node].end;
    std::size_t cues_left = 0;
    for (const Step& step : steps) {
      cues_left += step.cues.size();
    }
    NodeIndex next = node + 1;
    for (Step& step : steps) {
      for (AnimationTree::Cue& cue : step.cues) {
        NodeIndex awaited = next;
        while (awaited < end && !is_awaited(awaited, step.repeat)) {
          awaited = tree_.nodes[awaited].end;
        }
        cue.first = next;
        if (--cues_left == 0) {
          next = end;
        } else if (awaited < end) {
          next = tree_.nodes[awaited].end;
        }
        cue.end = next;
        if (step.repeat != Part::Repeat::count && awaited < end && step.child == kNoNode) {
          step.child = awaited;
        }
        const bool several = cue.first < cue.end && tree_.nodes[cue.first].end < cue.end;
        takes_time_[node] = takes_time_[node] || (several && step.part->stagger > 0);
      }
      takes_time_[node] = takes_time_[node] || step.ms > 0;
    }
    assert(next == end && "every child must have a cue");
  }

  /// An animation that gives only times still shows something: std's look for the action.
  void apply_default_look(std::span<Step> steps, NodeIndex node) const {
    if (!std::ranges::all_of(steps, [](const Step& step) { return step.look->empty(); })) {
      return;
    }
    const PartLook* default_look = picker_.std_look(node);
    for (Step& step : steps) {
      if (default_look != nullptr && !step.cues.empty() && step.ms > 0) {
        step.look = default_look;
      }
    }
  }

  const ActionTree& tree_;
  const AnimationPicker& picker_;
  bool has_pace_;
  /// For each node, whether it gets no animation because it is in a trigger that did nothing.
  std::vector<bool> is_idle_;
  AnimationTree built_;
  /// For each node, whether it or a descendant takes time.
  std::vector<bool> takes_time_;
  /// For each node, whether it or a descendant is a hit. Hits under a trigger do not count.
  std::vector<bool> has_hit_;
};

}  // namespace

AnimationTree mirror(const ActionTree& tree, const Snapshot& before, const Catalog& catalog,
                     const BattleAppearance& appearances, std::uint64_t seed) {
  const AnimationPicker picker{tree, before, catalog, appearances, seed};
  return TreeMirror{tree, picker, catalog.pace().has_value()}.build();
}

}  // namespace cardtree::view
