#include "view/stage/draw_effects.hpp"

#include <algorithm>
#include <cassert>
#include <iterator>

#include "core/base/generator.hpp"
#include "view/effects/effect_type.hpp"
#include "view/looks/art.hpp"
#include "view/stage/stage_cards.hpp"

namespace cardtree::view {
namespace {

/// `items` are in order of their start.
template <typename Item, typename Visit>
void for_running(const std::vector<Item>& items, Millis time, const Visit& visit) {
  for (const Item& item : items) {
    if (item.start > time) {
      return;
    }
    if (time < item.start + item.ms) {
      visit(item);
    }
  }
}

template <typename MaybeConstUnit>
MaybeConstUnit* find_stage_unit(std::span<MaybeConstUnit> units, std::optional<UnitId> id) {
  const auto found =
      std::ranges::find_if(units, [&](const StageUnit& unit) { return unit.placement.unit == id; });
  return found == units.end() ? nullptr : &*found;
}

template <typename Context>
bool should_apply(const PartEffect& effect, const StageOptions& options) {
  return effect.takes<Context>() && !(options.reduced_motion && effect.type->options().is_motion);
}

/// Answers a draw effect's questions from its scene.
class SceneDrawContext final : public DrawContext {
 public:
  SceneDrawContext(const EffectInstance& instance, const ActiveScene& active,
                   std::span<const StageUnit> units, const Playback& playback,
                   const StageOptions& options, DrawList& into)
      : DrawContext(instance.time_at(active.time), into, options.reduced_motion, instance.seed),
        instance_(instance),
        scene_(*active.scene),
        units_(units),
        playback_(playback) {
    lag = active.scene->queued->lag_at(playback.now() - active.scene->queued->start);
    bounced = instance.bounced;
  }

  [[nodiscard]] std::optional<PlacedUnit> unit() const override {
    return instance_.card ? card_as_unit() : at_present(instance_.unit);
  }
  [[nodiscard]] std::optional<PlacedUnit> target() const override {
    return at_present(instance_.target);
  }
  [[nodiscard]] std::optional<PlacedUnit> unit_at_start() const override {
    return instance_.card ? card_as_unit() : at_start(instance_.unit);
  }
  [[nodiscard]] std::optional<PlacedUnit> target_at_start() const override {
    return at_start(instance_.target);
  }
  [[nodiscard]] const Node* node() const override {
    return instance_.node == kNoNode ? nullptr : &scene_.queued->tree.nodes[instance_.node];
  }
  [[nodiscard]] const SpriteFrame* icon(const Definition& definition) const override {
    return icon_of(playback_.looks(), definition);
  }

 private:
  [[nodiscard]] std::optional<PlacedUnit> at_present(std::optional<UnitId> id) const {
    const StageUnit* found = find_stage_unit(units_, id);
    return found != nullptr ? std::optional{found->placed()} : std::nullopt;
  }
  [[nodiscard]] std::optional<PlacedUnit> at_start(std::optional<UnitId> id) const {
    return unit_in({&scene_, instance_.start}, id, playback_.appearances(), reduced_motion);
  }

  const EffectInstance& instance_;
  const Scene& scene_;
  std::span<const StageUnit> units_;
  const Playback& playback_;
};

}  // namespace

std::vector<EffectInstance> running_effects(const ActiveScene& active) {
  std::vector<EffectInstance> running;
  for_running(active.scene->effects, active.time,
              [&](const EffectInstance& instance) { running.push_back(instance); });
  return running;
}

void add_rest_effects(const StageUnit& unit, Millis time, Millis ambient,
                      std::vector<EffectInstance>& effects) {
  constexpr Millis kMostRounds = 32;
  const ActorState& state = *unit.span().state;
  if (!state.when || state.update_every == 0 || unit.placement.opacity == 0) {
    return;
  }
  const UnitId id = unit.placement.unit;
  const Millis latest = ambient / state.update_every;
  for (const PartEffect& effect : state.update) {
    assert(effect.ms.has_value());
    for (Millis round = latest - kMostRounds; round <= latest; ++round) {
      const Millis age = ambient - round * state.update_every - effect.at;
      if (age >= 0 && age < effect.ms) {
        effects.push_back(
            {.effect = &effect,
             .start = time - age,
             .ms = *effect.ms,
             .unit = id,
             .seed = Generator::stream(id.index, static_cast<std::uint64_t>(round)).next()});
      }
    }
  }
}

void color_units(std::span<const EffectInstance> effects, Millis time, std::span<StageUnit> units,
                 const StageOptions& options, DrawList& list) {
  for (const EffectInstance& instance : effects) {
    if (!should_apply<ColorContext>(*instance.effect, options)) {
      continue;
    }
    if (StageUnit* unit = find_stage_unit(units, instance.unit); unit != nullptr || instance.card) {
      ColorContext context{
          .time = instance.time_at(time),
          .flash = instance.card ? pose_of(*instance.card, list).flash : unit->flash};
      instance.effect->apply(context);
    }
  }
}

void draw_effects(std::span<const EffectInstance> effects, const ActiveScene& active,
                  std::span<const StageUnit> units, const Playback& playback,
                  const StageOptions& options, DrawList& list) {
  for (const EffectInstance& instance : effects) {
    if (!should_apply<DrawContext>(*instance.effect, options)) {
      continue;
    }
    const std::size_t first = list.sprites.size();
    SceneDrawContext context{instance, active, units, playback, options, list};
    instance.effect->apply<DrawContext>(context);
    for (Sprite& sprite : std::span(list.sprites).subspan(first)) {
      sprite.layer = instance.effect->layer;
      sprite.blend = instance.effect->blend;
      if (instance.card) {
        pose_of(*instance.card, list).sprites.push_back(sprite);
      }
    }
    if (instance.card) {
      list.sprites.resize(first);
    } else if (instance.effect->type->options().lies_lowest) {
      std::ranges::rotate(list.sprites, list.sprites.begin() + static_cast<std::ptrdiff_t>(first));
    }
  }
}

void call_native_effects(const ActiveScene& active) {
  for_running(active.scene->effects, active.time, [&](const EffectInstance& instance) {
    if (instance.effect->takes<EffectCall>()) {
      EffectCall call{.tree = active.scene->queued->tree,
                      .node = instance.node,
                      .unit = instance.unit,
                      .target = instance.target,
                      .progress = instance.time_at(active.time).eased(),
                      .seed = instance.seed};
      instance.effect->apply(call);
    }
  });
}

void sort_by_layer(std::vector<Sprite>& sprites) {
  std::vector<Sprite> sorted;
  sorted.reserve(sprites.size());
  for (const Layer layer : kLayerOrder) {
    std::ranges::copy_if(sprites, std::back_inserter(sorted),
                         [layer](const Sprite& sprite) { return sprite.layer == layer; });
  }
  sprites = std::move(sorted);
}

void draw_card_flights(const ActiveScene& active, DrawList& list) {
  const auto& flights = active.scene->flights;
  for (auto flight =
           std::ranges::upper_bound(flights, active.time - kFlightMs, {}, &Scene::Flight::start);
       flight != flights.end() && flight->start <= active.time; ++flight) {
    list.flights.push_back(flight->card);
    list.flights.back().progress =
        ease(Ease::out, progress_of(active.time - flight->start, kFlightMs));
  }
}

}  // namespace cardtree::view
