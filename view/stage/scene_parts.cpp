#include <algorithm>

#include "view/animation/tree_facts.hpp"
#include "view/effects/effect_type.hpp"
#include "view/stage/scene_sources.hpp"

namespace cardtree::view {
namespace {

/// Adds one step of the animation tree to the scene.
class StepBuilder {
 public:
  StepBuilder(Scene& scene, NodeIndex node, std::size_t index, std::span<const UnitId> targets)
      : scene_(scene),
        queued_(*scene.queued),
        node_(node),
        index_(index),
        step_(queued_.animations.steps[index]),
        times_(queued_.timeline.parts[index]),
        source_(queued_.tree.nodes[node].source),
        targets_(targets),
        show_on_(step_.look->on.value_or(default_show_on(queued_.tree.nodes[node]))) {}

  void build(std::map<UnitId, std::vector<StateRequest>>& requests) {
    const PartLook& look = *step_.look;
    for (const UnitId unit : units(show_on_)) {
      if (look.animates_actor()) {
        requests[unit].push_back(request());
      }
      if (look.flip) {
        scene_.units[unit].flips.push_back({times_.start, times_.end});
      }
    }
    for (const PartEffect& effect : look.effects) {
      for (const Millis start : starts(effect)) {
        add_instances(
            {.effect = &effect, .start = start, .ms = length(effect, start), .node = node_});
      }
    }
  }

 private:
  [[nodiscard]] StateRequest request() const {
    StateRequest asked{.at = times_.start,
                       .until = times_.end,
                       .state = step_.look->state,
                       .clip = step_.look->clip};
    if (step_.part->has_cue()) {
      asked.cues = times_.cues;
    }
    const AnimationTree::Node& node = queued_.animations.nodes[node_];
    for (std::size_t next = index_ + 1; next < node.first_step + node.step_count; ++next) {
      const PartLook& look = *queued_.animations.steps[next].look;
      if (look.animates_actor() && look.on == step_.look->on) {
        asked.needed_at = queued_.timeline.parts[next].start;
        break;
      }
    }
    return asked;
  }

  [[nodiscard]] std::vector<Millis> starts(const PartEffect& effect) const {
    if (effect.start == PartEffect::Start::cue && !times_.cues.empty()) {
      return times_.cues;
    }
    const Millis within =
        effect.start == PartEffect::Start::time ? effect.at : step_.show.value_or(0);
    return {times_.start + std::min(within, step_.ms)};
  }

  [[nodiscard]] Millis length(const PartEffect& effect, Millis start) const {
    const auto next_cue = std::ranges::upper_bound(times_.cues, start);
    const bool lands = effect.type->options().ends_at_cue && next_cue != times_.cues.end();
    return effect.ms.value_or((lands ? *next_cue : times_.end) - start);
  }

  void add_instances(EffectInstance instance) {
    const PartEffect& effect = *instance.effect;
    switch (effect.type->options().instances) {
      case Instances::per_unit:
        for (const UnitId unit : units(effect.on.value_or(show_on_))) {
          instance.unit = unit;
          instance.target = unit == source_ ? front_target() : source_;
          add_effect(scene_, instance);
        }
        break;
      case Instances::one: {
        const std::vector<UnitId> shown_on = units(effect.on.value_or(show_on_));
        instance.unit = shown_on.empty() ? source_ : shown_on.front();
        add_effect(scene_, instance);
        break;
      }
      case Instances::per_target:
        instance.unit = source_;
        for (const UnitId target : units(effect.on.value_or(ShowOn::target))) {
          instance.target = target;
          if (source_ && target != source_) {
            add_effect(scene_, instance);
          }
        }
        break;
    }
  }

  [[nodiscard]] std::optional<UnitId> front_target() const {
    for (const auto* row : {&queued_.after.enemy_row, &queued_.after.hero_row}) {
      for (const UnitId unit : *row) {
        if (unit != source_ && std::ranges::count(targets_, unit) > 0) {
          return unit;
        }
      }
    }
    return std::nullopt;
  }

  /// The units that `on` stands for. It leaves out those that are not on the stage.
  [[nodiscard]] std::vector<UnitId> units(ShowOn on) const {
    const bool aimed = on == ShowOn::target && !targets_.empty();
    const Side own_side = source_ ? source_->side : Side::hero;
    std::vector<UnitId> chosen;
    for (const auto& [unit, timeline] : scene_.units) {
      bool wanted = aimed ? std::ranges::count(targets_, unit) > 0 : unit == source_;
      if (on != ShowOn::source && on != ShowOn::target) {
        wanted = (on == ShowOn::everyone || (unit.side == own_side) == (on == ShowOn::allies)) &&
                 presence_at(timeline, Side::enemy, times_.start) > 0;
      }
      if (wanted) {
        chosen.push_back(unit);
      }
    }
    return chosen;
  }

  Scene& scene_;
  const QueuedTree& queued_;
  NodeIndex node_;
  std::size_t index_;
  const AnimationTree::Step& step_;
  const Timeline::Part& times_;
  std::optional<UnitId> source_;
  std::span<const UnitId> targets_;
  ShowOn show_on_;
};

}  // namespace

std::map<UnitId, std::vector<StateRequest>> add_parts(Scene& scene) {
  const QueuedTree& queued = *scene.queued;
  std::map<UnitId, std::vector<StateRequest>> requests;
  for (NodeIndex node = 0; node < queued.tree.nodes.size(); ++node) {
    const AnimationTree::Node& animation = queued.animations.nodes[node];
    if (animation.step_count == 0) {
      continue;
    }
    const std::vector<UnitId> targets = aimed_at(queued.tree, node);
    for (std::size_t index = animation.first_step;
         index < animation.first_step + animation.step_count; ++index) {
      const NodeIndex child = queued.timeline.parts[index].child;
      const std::vector<UnitId> own = child == kNoNode ? targets : aimed_at(queued.tree, child);
      StepBuilder{scene, node, index, own}.build(requests);
    }
  }
  return requests;
}

}  // namespace cardtree::view
