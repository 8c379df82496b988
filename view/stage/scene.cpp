#include "view/stage/scene.hpp"

#include <algorithm>
#include <cassert>
#include <variant>

#include "core/base/generator.hpp"
#include "view/stage/announcements.hpp"
#include "view/stage/popups.hpp"
#include "view/stage/scene_sources.hpp"
#include "view/stage/tweens.hpp"

namespace cardtree::view {
namespace {

Rect mix_rects(const Rect& from, const Rect& to, float progress) {
  return {mix(from.x, to.x, progress), mix(from.y, to.y, progress), mix(from.w, to.w, progress),
          mix(from.h, to.h, progress)};
}

void add_state_effects(Scene& scene, UnitId unit, const StateSpan& span) {
  const auto add = [&](const std::vector<PartEffect>& effects, Millis time) {
    for (const PartEffect& effect : effects) {
      add_effect(scene, {.effect = &effect,
                         .start = time + effect.at,
                         .ms = effect.ms.value_or(0),
                         .unit = unit});
    }
  };
  const ActorState& state = *span.state;
  if (span.start != StateSpan::kAlways) {
    add(state.enter, span.start);
  }
  if (span.end != StateSpan::kOpen) {
    add(state.exit, span.end);
  }
  if (!state.when && state.update_every > 0) {
    for (Millis time = span.start + state.update_every; time < span.end;
         time += state.update_every) {
      add(state.update, time);
    }
  }
}

/// One overload for each context, so that a new context does not compile until it has a place here.
struct EffectAdder {
  Scene& scene;
  const EffectInstance& instance;

  void operator()(const PartEffect::Apply<TweenContext>& /*apply*/) const {
    assert((instance.unit || instance.card) && instance.node != kNoNode);
    add_to_group(instance.card ? scene.card_groups[*instance.card]
                               : scene.units[*instance.unit].tween_groups);
  }

  void operator()(const PartEffect::Apply<CameraContext>& /*apply*/) const {
    add_to_group(scene.camera_groups);
  }

  // These two were applied when the tree was queued.
  void operator()(const PartEffect::Apply<TimeContext>& /*apply*/) const {}
  void operator()(const PartEffect::Apply<BackgroundContext>& /*apply*/) const {}

  void operator()(const PartEffect::Apply<EffectCall>& /*apply*/) const { add_to_effects(); }
  void operator()(const PartEffect::Apply<ColorContext>& /*apply*/) const { add_to_effects(); }
  void operator()(const PartEffect::Apply<DrawContext>& /*apply*/) const { add_to_effects(); }

  void operator()(const PartEffect::Apply<PopupContext>& apply) const {
    assert(instance.unit && instance.node != kNoNode);
    PopupContext context{.tree = scene.queued->tree, .node = instance.node};
    apply(context);
    if (context.phrase != nullptr || !context.text.text.empty()) {
      scene.popups.push_back({.start = instance.start,
                              .ms = instance.ms,
                              .unit = *instance.unit,
                              .text = std::move(context.text),
                              .phrase = context.phrase});
    }
  }

  void operator()(const PartEffect::Apply<SoundContext>& apply) const {
    SoundContext context{Generator::stream(~scene.queued->seed, scene.sounds.size())};
    apply(context);
    if (context.sound.file != nullptr) {
      scene.sounds.push_back({instance.start, context.sound, instance.unit});
    }
  }

  void add_to_group(std::vector<TweenGroup>& groups) const {
    if (groups.empty() || groups.back().node != instance.node) {
      groups.push_back(
          {.node = instance.node, .release = scene.queued->timeline.nodes[instance.node].end});
    }
    groups.back().release = std::max(groups.back().release, instance.start + instance.ms);
    groups.back().tweens.push_back(instance);
  }

  /// It was applied when the tree was queued.
  void operator()(const PartEffect::Apply<SoundtrackContext>& /*apply*/) const {}

  void add_to_effects() const {
    const std::uint64_t seed = Generator::stream(scene.queued->seed, scene.effects.size()).next();
    scene.effects.emplace_back(instance).seed = seed;
  }
};

/// Keeps the order of those that start together.
template <typename Item>
void sort_by_start(std::vector<Item>& items) {
  std::multimap<Millis, Item> sorted;
  for (Item& item : items) {
    sorted.emplace(item.start, std::move(item));
  }
  items.clear();
  for (auto& entry : sorted) {
    items.push_back(std::move(entry.second));
  }
}

Millis time_when_still(const Scene& scene) {
  const Millis length = scene.queued->timeline.length();
  Millis still = std::max(length, scene.layouts.back().at + kSettleMs);
  for (const EffectInstance& instance : scene.effects) {
    still = std::max(still, instance.start + instance.ms);
  }
  for (const BackgroundChange& change : scene.queued->backgrounds) {
    still = std::max(still, change.start + change.ms);
  }
  const auto wait_for = [&](const std::vector<TweenGroup>& groups) {
    for (const TweenGroup& group : groups) {
      still = std::max(still, group.release == kForever ? 0 : group.release + kSettleMs);
    }
  };
  wait_for(scene.camera_groups);
  for (const auto& [card, groups] : scene.card_groups) {
    wait_for(groups);
  }
  for (const Popup& popup : scene.popups) {
    still = std::max(still, popup.start + popup.ms);
  }
  for (const auto* announcements : {&scene.banners, &scene.played_cards}) {
    for (const Scene::Announcement& each : *announcements) {
      still = std::max(still, each.start + each.ms);
    }
  }
  if (!scene.flights.empty()) {
    still = std::max(still, scene.flights.back().start + kFlightMs);
  }
  if (!scene.sounds.empty()) {
    still = std::max(still, scene.sounds.back().start);
  }
  for (const auto& [unit, timeline] : scene.units) {
    const StateSpan& last = timeline.states.spans.back();
    const Millis playing = last.state->loop ? 0 : last.tracks.length();
    still = std::max({still, last.start + std::max({playing, last.state->fade_ms, kSettleMs}),
                      timeline.presence.back().at + kLyingMs + kVanishMs});
    wait_for(timeline.tween_groups);
  }
  return std::min(still, length + kMaxLingerMs);
}

}  // namespace

void add_effect(Scene& scene, const EffectInstance& instance) {
  std::visit(EffectAdder{scene, instance}, instance.effect->function);
}

Scene build_scene(const QueuedTree& queued, const Looks& looks,
                  const BattleAppearance& appearances) {
  Scene scene{.queued = &queued, .board = lay_out_board(queued.after, appearances)};
  add_announcements(scene, appearances);
  auto changes = add_changes(scene, looks, appearances);
  auto requests = add_parts(scene);
  for (auto& [unit, timeline] : scene.units) {
    stop_when_fallen(timeline, unit, queued);
    timeline.states =
        run_state_machine(*appearances.of(unit).actor, vitals_of(queued.before->unit(unit)),
                          changes[unit], requests[unit]);
    for (const StateSpan& span : timeline.states.spans) {
      add_state_effects(scene, unit, span);
    }
  }
  sort_by_start(scene.effects);
  sort_by_start(scene.sounds);
  sort_by_start(scene.popups);
  merge_popups(scene.popups, looks.catalog().pace().has_value());
  scene.still_at = time_when_still(scene);
  return scene;
}

std::vector<Placement> Scene::placements(Millis time) const {
  assert(!layouts.empty() && layouts.front().at <= time);
  const LayoutChange& layout =
      *std::prev(std::ranges::upper_bound(layouts, time, {}, &LayoutChange::at));
  std::vector<Placement> placed = layout.to;
  if (time >= layout.at + kSettleMs) {
    return placed;
  }
  const float progress = ease(Ease::in_out, progress_of(time - layout.at, kSettleMs));
  for (Placement& now : placed) {
    const auto old = std::ranges::find(layout.from, now.unit, &Placement::unit);
    if (old != layout.from.end()) {
      now.home = mix(old->home, now.home, progress);
      now.position = now.home;
      now.bounds = mix_rects(old->bounds, now.bounds, progress);
      now.slot = mix_rects(old->slot, now.slot, progress);
      now.scale = mix(old->scale, now.scale, progress);
      now.mark_scale = mix(old->mark_scale, now.mark_scale, progress);
    }
  }
  return placed;
}

float presence_at(const UnitTimeline& timeline, Millis time, Lying lying) {
  assert(!timeline.presence.empty() && timeline.presence.front().at <= time);
  const auto change = std::prev(
      std::ranges::upper_bound(timeline.presence, time, {}, &UnitTimeline::PresenceChange::at));
  const Millis since = time - change->at;
  const auto lies = [&](const UnitTimeline::PresenceChange& dead) {
    return dead.lies && lying == Lying::counts;
  };
  switch (change->presence) {
    case UnitTimeline::Presence::standing: {
      const bool was_lying =
          change != timeline.presence.begin() &&
          std::prev(change)->presence == UnitTimeline::Presence::dead &&
          (lies(*std::prev(change)) || change->at - std::prev(change)->at < kLyingMs);
      return was_lying ? 1 : progress_of(since, kVanishMs);
    }
    case UnitTimeline::Presence::dead:
      return lies(*change) ? 1 : 1 - progress_of(since - kLyingMs, kVanishMs);
    case UnitTimeline::Presence::gone:
      break;
  }
  return 1 - progress_of(since, kVanishMs);
}

}  // namespace cardtree::view
