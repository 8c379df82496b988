#include <algorithm>

#include "view/animation/tree_facts.hpp"
#include "view/stage/scene_sources.hpp"

namespace cardtree::view {
namespace {

/// Stages one playing of one part.
class StepStager {
 public:
  StepStager(Scene& scene, NodeIndex node, std::size_t place, std::span<const UnitId> targets)
      : scene_(scene),
        act_(*scene.act),
        node_(node),
        place_(place),
        step_(act_.animations.steps[place]),
        times_(act_.timeline.parts[place]),
        source_(act_.tree.nodes[node].source),
        targets_(targets),
        usual_(step_.look->on.value_or(usual_subject(act_.tree.nodes[node]))) {}

  void stage(std::map<UnitId, std::vector<Request>>& requests) {
    const PartLook& look = *step_.look;
    for (const UnitId unit : units(usual_)) {
      if (look.has_acting()) {
        requests[unit].push_back(request());
      }
      if (look.flip) {
        scene_.scripts[unit].flips.push_back({times_.start, times_.end});
      }
    }
    for (const Effect& effect : look.effects) {
      for (const Millis start : starts(effect)) {
        stage_effect(
            {.effect = &effect, .start = start, .ms = length(effect, start), .node = node_});
      }
    }
  }

 private:
  [[nodiscard]] Request request() const {
    Request asked{.at = times_.start,
                  .until = times_.end,
                  .state = step_.look->state,
                  .clip = step_.look->clip};
    if (step_.part->has_cue()) {
      asked.cues = times_.cues;
    }
    const AnimationTree::Node& node = act_.animations.nodes[node_];
    for (std::size_t next = place_ + 1; next < node.first_step + node.step_count; ++next) {
      const PartLook& look = *act_.animations.steps[next].look;
      if (look.has_acting() && look.on == step_.look->on) {
        asked.needed_at = act_.timeline.parts[next].start;
        break;
      }
    }
    return asked;
  }

  [[nodiscard]] std::vector<Millis> starts(const Effect& effect) const {
    if (effect.moment == Effect::Moment::cue && !times_.cues.empty()) {
      return times_.cues;
    }
    const Millis within =
        effect.moment == Effect::Moment::time ? effect.at : step_.show.value_or(0);
    return {times_.start + std::min(within, step_.ms)};
  }

  [[nodiscard]] Millis length(const Effect& effect, Millis start) const {
    const auto next_cue = std::ranges::upper_bound(times_.cues, start);
    const bool lands = effect.as<Effect::Projectile>() != nullptr && next_cue != times_.cues.end();
    return effect.ms.value_or((lands ? *next_cue : times_.end) - start);
  }

  void stage_effect(Showing showing) {
    const Effect& effect = *showing.effect;
    if (effect.as<Effect::Projectile>() != nullptr) {
      showing.unit = source_;
      for (const UnitId target : units(effect.on.value_or(Whom::target))) {
        showing.target = target;
        if (source_ && target != source_) {
          add_showing(scene_, showing);
        }
      }
      return;
    }
    const std::vector<UnitId> subjects = units(effect.on.value_or(usual_));
    if (effect.as<Effect::Sound>() != nullptr || effect.as<Effect::Shake>() != nullptr) {
      showing.unit = subjects.empty() ? source_ : subjects.front();
      add_showing(scene_, showing);
      return;
    }
    for (const UnitId unit : subjects) {
      showing.unit = unit;
      if (effect.is_tween()) {
        add_tween(showing);
      } else {
        add_showing(scene_, showing);
      }
    }
  }

  void add_tween(Showing tween) {
    tween.target = tween.unit == source_ ? front_target() : source_;
    auto& gestures = scene_.scripts[*tween.unit].gestures;
    if (gestures.empty() || gestures.back().node != node_) {
      gestures.push_back({.node = node_, .release = act_.timeline.nodes[node_].end});
    }
    gestures.back().release = std::max(gestures.back().release, tween.start + tween.ms);
    gestures.back().tweens.push_back(tween);
  }

  [[nodiscard]] std::optional<UnitId> front_target() const {
    for (const auto* row : {&act_.after.enemy_row, &act_.after.hero_row}) {
      for (const UnitId unit : *row) {
        if (unit != source_ && std::ranges::count(targets_, unit) > 0) {
          return unit;
        }
      }
    }
    return std::nullopt;
  }

  /// Only those who are on the stage.
  [[nodiscard]] std::vector<UnitId> units(Whom whom) const {
    const bool aimed = whom == Whom::target && !targets_.empty();
    const Side own_side = source_ ? source_->side : Side::hero;
    std::vector<UnitId> chosen;
    for (const auto& [unit, script] : scene_.scripts) {
      bool wanted = aimed ? std::ranges::count(targets_, unit) > 0 : unit == source_;
      if (whom != Whom::source && whom != Whom::target) {
        wanted = (whom == Whom::everyone || (unit.side == own_side) == (whom == Whom::allies)) &&
                 presence_at(script, Side::enemy, times_.start) > 0;
      }
      if (wanted) {
        chosen.push_back(unit);
      }
    }
    return chosen;
  }

  Scene& scene_;
  const Act& act_;
  NodeIndex node_;
  std::size_t place_;
  const AnimationTree::Step& step_;
  const Timeline::Part& times_;
  std::optional<UnitId> source_;
  std::span<const UnitId> targets_;
  Whom usual_;
};

}  // namespace

std::map<UnitId, std::vector<Request>> stage_parts(Scene& scene) {
  const Act& act = *scene.act;
  std::map<UnitId, std::vector<Request>> requests;
  for (NodeIndex node = 0; node < act.tree.nodes.size(); ++node) {
    const AnimationTree::Node& animation = act.animations.nodes[node];
    if (animation.step_count == 0) {
      continue;
    }
    const std::vector<UnitId> targets = aimed_at(act.tree, node);
    for (std::size_t place = animation.first_step;
         place < animation.first_step + animation.step_count; ++place) {
      const NodeIndex child = act.timeline.parts[place].child;
      const std::vector<UnitId> own = child == kNoNode ? targets : aimed_at(act.tree, child);
      StepStager{scene, node, place, own}.stage(requests);
    }
  }
  return requests;
}

}  // namespace cardtree::view
