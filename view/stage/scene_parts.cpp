#include <algorithm>
#include <cmath>
#include <tuple>

#include "view/animation/effect_times.hpp"
#include "view/animation/step_clock.hpp"
#include "view/animation/tree_facts.hpp"
#include "view/effects/effect_type.hpp"
#include "view/stage/scene_sources.hpp"

namespace cardtree::view {
namespace {

/// What a step is about, besides its node's source.
struct StepSubjects {
  std::span<const UnitId> targets{};
  /// The unit that the round or the hit before this one ended on.
  std::optional<UnitId> previous{};
  const MovedCards& moved;
};

/// How long a unit stays at its target after its action, in case it attacks again.
constexpr Millis kStayMs = 200;

/// Whether the source of a node that has just ended sets out for a target again at once.
bool sets_out_again(const QueuedTree& queued, NodeIndex node) {
  const Timeline& timeline = queued.timeline;
  for (NodeIndex next = queued.tree.nodes[node].end;
       next < timeline.nodes.size() && timeline.nodes[next].start == timeline.nodes[node].end;
       ++next) {
    if (const auto steps = queued.animations.steps_of(next);
        !steps.empty() && steps.front().ms > 0) {
      return steps.front().look->travel == Travel::to_target &&
             queued.tree.nodes[next].source == queued.tree.nodes[node].source;
    }
  }
  return false;
}

/// When a step plays on the stage. A run home that lingers took no time in the walk, so here it
/// gets its length back. It starts late if another attack follows, or a next command may bring one.
Timeline::Part times_on_stage(const QueuedTree& queued, NodeIndex node, std::size_t index) {
  Timeline::Part times = queued.timeline.parts[index];
  if (const AnimationTree::Step& step = queued.animations.steps[index]; step.lingers) {
    const bool stays = times.start == queued.timeline.length() || sets_out_again(queued, node);
    times.start += stays ? kStayMs : 0;
    times.end = times.start + step.ms;
  }
  return times;
}

/// Adds one step of the animation tree to the scene.
class StepBuilder {
 public:
  StepBuilder(Scene& scene, NodeIndex node, std::size_t index, const StepSubjects& subjects)
      : scene_(scene),
        queued_(*scene.queued),
        node_(node),
        index_(index),
        step_(queued_.animations.steps[index]),
        times_(times_on_stage(queued_, node, index)),
        source_(queued_.tree.nodes[node].source),
        targets_(subjects.targets),
        previous_(subjects.previous),
        moved_(subjects.moved),
        show_on_(step_.look->on.value_or(default_show_on(queued_.tree.nodes[node]))) {}

  void build(std::map<UnitId, std::vector<StateRequest>>& requests) {
    const PartLook& look = *step_.look;
    const bool acts = !step_.lingers || !sets_out_again(queued_, node_);
    for (const UnitId unit : units(show_on_)) {
      if (acts && look.animates_actor()) {
        requests[unit].push_back(request());
      }
      if (acts && look.flip) {
        scene_.units[unit].flips.push_back({times_.start, times_.end});
      }
    }
    for (const PartEffect& effect : look.effects) {
      add_starts(effect);
    }
  }

  /// For a step that follows another too closely to be seen. Its popups still count.
  void build_popups() {
    for (const PartEffect& effect : step_.look->effects) {
      if (effect.takes<PopupContext>()) {
        add_starts(effect);
      }
    }
  }

 private:
  void add_starts(const PartEffect& effect) {
    for (const auto [start, ms] : spans_of(effect, step_, times_)) {
      add_instances({.effect = &effect, .start = start, .ms = ms, .node = node_});
    }
  }

  [[nodiscard]] StateRequest request() const {
    StateRequest asked{.at = times_.start,
                       .until = times_.end,
                       .state = step_.look->state,
                       .clip = step_.look->clip,
                       .holds = StepClock{step_, times_}.holds(),
                       .scale = step_.lingers ? 1 : step_.scale,
                       .cut_short = step_.cut_short};
    // The cue that a part gets by default, at its start, is no hit.
    if (step_.part->has_cue() || (!step_.cues.empty() && step_.cues.back().at > 0)) {
      asked.cues = times_.cues;
    }
    const AnimationTree::Node& node = queued_.animations.nodes[node_];
    for (std::size_t next = index_ + 1; next < node.first_step + node.step_count; ++next) {
      const PartLook& look = *queued_.animations.steps[next].look;
      if (look.animates_actor() && look.on == step_.look->on) {
        asked.needed_at = std::max(queued_.timeline.parts[next].start,
                                   step_.rushed ? times_.start + kLeastRushedMs : 0);
        break;
      }
    }
    return asked;
  }

  void add_instances(EffectInstance instance) {
    const PartEffect& effect = *instance.effect;
    switch (effect.type->options().instances) {
      case Instances::per_unit:
        if (effect.on.value_or(show_on_) == ShowOn::card) {
          add_on_cards(instance);
        }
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
        if (effect.from == From::previous) {
          add_bounces(instance);
        } else {
          add_between_units(instance);
        }
        break;
    }
  }

  /// Several cards lie side by side in the centre. A popup rises from the action's source instead.
  void add_on_cards(EffectInstance instance) {
    constexpr std::size_t kMostCards = 10;
    constexpr float kRoom = 1100;
    constexpr float kWidestStep = 204;
    instance.unit = source_;
    instance.target = front_target();
    if (instance.effect->takes<PopupContext>()) {
      if (source_) {
        add_effect(scene_, instance);
      }
      return;
    }
    std::vector<CardId> cards = cards_of(queued_.tree, node_, moved_);
    cards.resize(std::min(cards.size(), kMostCards));
    const auto count = static_cast<float>(cards.size());
    for (float place = (1 - count) / 2; const CardId card : cards) {
      instance.card = card;
      instance.card_centre = kCardCentre + Vec2{place++ * std::min(kWidestStep, kRoom / count), 0};
      add_effect(scene_, instance);
    }
  }

  void add_between_units(EffectInstance instance) {
    const PartEffect& effect = *instance.effect;
    instance.ms += effect.linger;
    for (const UnitId from : units(static_cast<ShowOn>(effect.from))) {
      for (const UnitId target : units(effect.on.value_or(ShowOn::target))) {
        instance.unit = from;
        instance.target = target;
        if (target != from) {
          add_effect(scene_, instance);
        }
      }
    }
  }

  /// Goes from each target to the next along the row. The hops share the effect's length.
  void add_bounces(const EffectInstance& whole) {
    std::vector<UnitId> targets = units(whole.effect->on.value_or(ShowOn::target));
    std::ranges::sort(targets, {}, [&](UnitId unit) {
      const auto& row = unit.side == Side::hero ? queued_.after.hero_row : queued_.after.enemy_row;
      return std::pair{unit.side, std::ranges::find(row, unit) - row.begin()};
    });
    EffectInstance hop = whole;
    // A unit that is hit twice running gets the second from the source again.
    hop.bounced = previous_ && !targets.empty() && previous_ != targets.front();
    hop.unit = hop.bounced ? previous_ : source_;
    for (Millis done = 0; const UnitId target : targets) {
      hop.start = whole.start + whole.ms * done / std::ssize(targets);
      const Millis arrival = whole.start + whole.ms * ++done / std::ssize(targets);
      hop.ms = arrival - hop.start + whole.effect->linger;
      hop.target = target;
      if (hop.unit && hop.unit != target) {
        add_effect(scene_, hop);
      }
      hop.unit = target;
      hop.bounced = true;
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
    if (on == ShowOn::card) {
      return {};
    }
    const bool aimed = on == ShowOn::target && !targets_.empty();
    const Side own_side = source_ ? source_->side : Side::hero;
    std::vector<UnitId> chosen;
    for (const auto& [unit, timeline] : scene_.units) {
      bool wanted = aimed ? std::ranges::count(targets_, unit) > 0 : unit == source_;
      if (on != ShowOn::source && on != ShowOn::target) {
        wanted = (on == ShowOn::everyone || (unit.side == own_side) == (on == ShowOn::allies)) &&
                 presence_at(timeline, times_.start, Lying::fades) > 0;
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
  Timeline::Part times_;
  std::optional<UnitId> source_;
  std::span<const UnitId> targets_;
  std::optional<UnitId> previous_;
  const MovedCards& moved_;
  ShowOn show_on_;
};

/// For each hit, the last target of the hit before it from the same card, move or rule.
std::vector<std::optional<UnitId>> previous_targets(const ActionTree& tree) {
  std::vector<std::optional<UnitId>> previous(tree.nodes.size());
  for (NodeIndex holder = 0; holder < tree.nodes.size(); ++holder) {
    if (!holds_effects(tree.nodes[holder])) {
      continue;
    }
    std::optional<UnitId> last;
    for_own_effects(tree, holder, [&](NodeIndex effect) {
      if (is_hit(tree.nodes[effect])) {
        previous[effect] = last;
        const std::vector<UnitId> targets = tree.targets(effect);
        last = targets.empty() ? last : targets.back();
      }
    });
  }
  return previous;
}

}  // namespace

std::map<UnitId, std::vector<StateRequest>> add_parts(Scene& scene) {
  const QueuedTree& queued = *scene.queued;
  std::map<UnitId, std::vector<StateRequest>> requests;
  const MovedCards moved = moved_cards(queued.tree);
  const auto hit_before = previous_targets(queued.tree);
  // When each part was last drawn, by its source and its targets.
  std::map<std::tuple<const Json*, std::optional<UnitId>, std::vector<UnitId>>, Millis> drawn;
  for (NodeIndex node = 0; node < queued.tree.nodes.size(); ++node) {
    const AnimationTree::Node& animation = queued.animations.nodes[node];
    if (animation.step_count == 0) {
      continue;
    }
    const std::vector<UnitId> targets = aimed_at(queued.tree, node);
    std::optional<UnitId> previous = hit_before[node];
    for (std::size_t index = animation.first_step;
         index < animation.first_step + animation.step_count; ++index) {
      const NodeIndex child = queued.timeline.parts[index].child;
      const std::vector<UnitId> own = child == kNoNode ? targets : aimed_at(queued.tree, child);
      const AnimationTree::Step& step = queued.animations.steps[index];
      const Millis start = queued.timeline.parts[index].start;
      const auto [last, is_first] =
          drawn.try_emplace({step.part->source, queued.tree.nodes[node].source, own}, start);
      StepBuilder builder{scene, node, index, {own, previous, moved}};
      if (!is_first && step.rushed && std::abs(start - last->second) < kLeastRushedMs) {
        builder.build_popups();
      } else {
        last->second = start;
        builder.build(requests);
      }
      if (child != kNoNode && !own.empty()) {
        previous = own.back();
      }
    }
  }
  return requests;
}

}  // namespace cardtree::view
