#include "view/stage/draw_effects.hpp"

#include <algorithm>
#include <cassert>

#include "core/base/generator.hpp"
#include "view/effects/effect_type.hpp"
#include "view/looks/art.hpp"
#include "view/stage/tweens.hpp"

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
        playback_(playback) {}

  [[nodiscard]] std::optional<PlacedUnit> unit() const override {
    const StageUnit* found = find_stage_unit(units_, instance_.unit);
    return found != nullptr ? std::optional{found->placed()} : std::nullopt;
  }
  [[nodiscard]] std::optional<PlacedUnit> unit_at_start() const override {
    return at_start(instance_.unit);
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
  [[nodiscard]] std::optional<PlacedUnit> at_start(std::optional<UnitId> id) const {
    const std::vector<Placement> everyone = scene_.placements(instance_.start);
    for (const Placement& own : everyone) {
      if (own.unit == id) {
        const UnitTransform home{.position = own.home};
        return PlacedUnit{.placement = own,
                          .transform = reduced_motion
                                           ? home
                                           : apply_tweens(home, scene_.units.at(own.unit), own,
                                                          everyone, instance_.start),
                          .body = playback_.appearances().of(own.unit).body()};
      }
    }
    return std::nullopt;
  }

  const EffectInstance& instance_;
  const Scene& scene_;
  std::span<const StageUnit> units_;
  const Playback& playback_;
};

/// The phrase in the language, else in English, else in its first language.
const std::string& in_language(const Json& phrase, std::string_view language) {
  if (phrase.members().empty()) {
    return phrase.text();
  }
  const Json* found = phrase.find(language) != nullptr ? phrase.find(language) : phrase.find("en");
  return (found != nullptr ? *found : phrase.members().front().value).text();
}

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
                 const StageOptions& options) {
  for (const EffectInstance& instance : effects) {
    if (!should_apply<ColorContext>(*instance.effect, options)) {
      continue;
    }
    if (StageUnit* unit = find_stage_unit(units, instance.unit)) {
      ColorContext context{.time = instance.time_at(time), .flash = unit->flash};
      instance.effect->apply(context);
    }
  }
}

void draw_effects(std::span<const EffectInstance> effects, const ActiveScene& active,
                  std::span<const StageUnit> units, const Playback& playback,
                  const StageOptions& options, DrawList& list) {
  for (const EffectInstance& instance : effects) {
    if (should_apply<DrawContext>(*instance.effect, options)) {
      SceneDrawContext context{instance, active, units, playback, options, list};
      instance.effect->apply<DrawContext>(context);
    }
  }
}

void draw_popups(const ActiveScene& active, std::span<const StageUnit> units,
                 const StageOptions& options, DrawList& list) {
  for_running(active.scene->popups, active.time, [&](const Popup& popup) {
    const StageUnit* unit = find_stage_unit(units, popup.unit);
    if (unit == nullptr) {
      return;
    }
    const Millis elapsed = active.time - popup.start;
    const float scale = std::max(unit->placement.scale, 0.6F);
    FloatingText text = popup.text;
    if (popup.phrase != nullptr) {
      text.text =
          in_language(*popup.phrase, options.language) + (text.text.empty() ? "" : " ") + text.text;
    }
    const float height = unit->placement.bounds.h * 0.72F;
    const float rise = kPopupRise * progress_of(elapsed, kPopupMs) - text.position.y;
    text.position = unit->transform.position - Vec2{0, height + rise * scale};
    text.size *= scale * (options.reduced_motion ? 1 : mix(1.35F, 1, progress_of(elapsed, 140)));
    text.color.a *= fade_out(progress_of(elapsed, popup.ms), 0.3F);
    list.texts.push_back(std::move(text));
  });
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
