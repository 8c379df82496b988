#include "view/stage/scene.hpp"

#include <algorithm>

#include "core/base/generator.hpp"
#include "view/stage/scene_sources.hpp"

namespace cardtree::view {
namespace {

/// How long a dead enemy lies, and then takes to fade.
constexpr Millis kLyingMs = 750;
constexpr Millis kVanishMs = 350;

Rect mix_rects(const Rect& from, const Rect& to, float share) {
  return {mix(from.x, to.x, share), mix(from.y, to.y, share), mix(from.w, to.w, share),
          mix(from.h, to.h, share)};
}

void add_state_effects(Scene& scene, UnitId unit, const Stint& stint) {
  const auto add = [&](const std::vector<Effect>& effects, Millis time) {
    for (const Effect& effect : effects) {
      add_showing(scene, {.effect = &effect,
                          .start = time + effect.at,
                          .ms = effect.ms.value_or(0),
                          .unit = unit});
    }
  };
  const State& state = *stint.state;
  if (stint.start != Stint::kAlways) {
    add(state.enter, stint.start);
  }
  if (stint.end != Stint::kOpen) {
    add(state.exit, stint.end);
  }
  if (!state.when && state.update_every > 0) {
    for (Millis time = stint.start + state.update_every; time < stint.end;
         time += state.update_every) {
      add(state.update, time);
    }
  }
}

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

/// Starts each popup below the one before it on the same unit, if that has not yet risen clear.
void space_popups(std::vector<Popup>& popups) {
  constexpr float kLowest = 110;
  std::map<UnitId, const Popup*> latest;
  for (Popup& popup : popups) {
    if (const Popup* last = std::exchange(latest[popup.unit], &popup);
        last != nullptr && popup.start < last->start + last->ms) {
      const float risen = kPopupRise * share_of(popup.start - last->start, kPopupMs);
      const float clear = last->text.position.y - risen + (last->text.size + popup.text.size) / 2;
      popup.text.position.y = clear > kLowest ? 0 : std::max(clear, 0.0F);
    }
  }
}

Millis time_of_stillness(const Scene& scene) {
  const Millis length = scene.act->timeline.length();
  Millis still = std::max(length, scene.reflows.back().at + kSettleMs);
  for (const Showing& showing : scene.showings) {
    still = std::max(still, showing.start + showing.ms);
  }
  for (const Popup& popup : scene.popups) {
    still = std::max(still, popup.start + popup.ms);
  }
  if (!scene.flights.empty()) {
    still = std::max(still, scene.flights.back().start + kFlightMs);
  }
  if (!scene.sounds.empty()) {
    still = std::max(still, scene.sounds.back().start);
  }
  for (const auto& [unit, script] : scene.scripts) {
    const Stint& last = script.performance.stints.back();
    const Millis playing = last.state->loop ? 0 : last.tracks.length();
    still = std::max({still, last.start + std::max({playing, last.state->fade_ms, kSettleMs}),
                      script.presence.back().at + kLyingMs + kVanishMs});
    for (const Gesture& gesture : script.gestures) {
      still = std::max(still, gesture.release + kSettleMs);
    }
  }
  return std::min(still, length + kAfterglow);
}

}  // namespace

void add_showing(Scene& scene, Showing showing) {
  if (const auto* sound = showing.effect->as<Effect::Sound>()) {
    if (!sound->file.empty()) {
      scene.sounds.push_back(showing);
    }
  } else if (const auto* words = showing.effect->as<Effect::Float>()) {
    Popup popup{.start = showing.start,
                .ms = showing.ms,
                .unit = *showing.unit,
                .text = {.size = words->size, .color = words->color}};
    if (const auto number = scene.act->tree.number(showing.node, words->number)) {
      popup.text.text = std::to_string(*number);
    }
    popup.phrase = words->text.is_null() ? nullptr : &words->text;
    if (popup.phrase != nullptr || !popup.text.text.empty()) {
      scene.popups.push_back(std::move(popup));
    }
  } else {
    showing.seed = Generator::stream(scene.act->seed, scene.showings.size()).next();
    scene.showings.push_back(showing);
  }
}

Scene stage_scene(const Act& act, const Looks& looks, const Troupe& troupe) {
  Scene scene{.act = &act};
  auto changes = stage_changes(scene, looks, troupe);
  auto requests = stage_parts(scene);
  for (auto& [unit, script] : scene.scripts) {
    script.performance = perform(*troupe.role(unit).actor, vitals_of(act.before->unit(unit)),
                                 changes[unit], requests[unit]);
    for (const Stint& stint : script.performance.stints) {
      add_state_effects(scene, unit, stint);
    }
  }
  sort_by_start(scene.showings);
  sort_by_start(scene.sounds);
  sort_by_start(scene.popups);
  space_popups(scene.popups);
  scene.still_at = time_of_stillness(scene);
  return scene;
}

std::vector<Placement> Scene::placements(Millis time) const {
  const Reflow& reflow = *std::prev(std::ranges::upper_bound(reflows, time, {}, &Reflow::at));
  std::vector<Placement> placed = reflow.to;
  if (time >= reflow.at + kSettleMs) {
    return placed;
  }
  const float share = ease(Ease::in_out, share_of(time - reflow.at, kSettleMs));
  for (Placement& now : placed) {
    const auto old = std::ranges::find(reflow.from, now.unit, &Placement::unit);
    if (old != reflow.from.end()) {
      now.home = mix(old->home, now.home, share);
      now.position = now.home;
      now.bounds = mix_rects(old->bounds, now.bounds, share);
      now.slot = mix_rects(old->slot, now.slot, share);
      now.scale = mix(old->scale, now.scale, share);
    }
  }
  return placed;
}

float presence_at(const Script& script, Side side, Millis time) {
  const auto change =
      std::prev(std::ranges::upper_bound(script.presence, time, {}, &Script::PresenceChange::at));
  const Millis since = time - change->at;
  switch (change->presence) {
    case Script::Presence::standing: {
      const bool was_lying = change != script.presence.begin() &&
                             std::prev(change)->presence == Script::Presence::dead &&
                             (side == Side::hero || change->at - std::prev(change)->at < kLyingMs);
      return was_lying ? 1 : share_of(since, kVanishMs);
    }
    case Script::Presence::dead:
      return side == Side::hero ? 1 : 1 - share_of(since - kLyingMs, kVanishMs);
    case Script::Presence::gone:
      break;
  }
  return 1 - share_of(since, kVanishMs);
}

}  // namespace cardtree::view
