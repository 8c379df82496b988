#include "view/stage/stage_units.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "view/assets/placeholders.hpp"
#include "view/stage/tweens.hpp"

namespace cardtree::view {
namespace {

std::vector<Placement> latest_placements(std::span<const ActiveScene> scenes) {
  assert(!scenes.empty());
  ActiveScene latest = scenes.back();
  for (const ActiveScene& active : scenes) {
    const auto& layouts = active.scene->layouts;
    if (layouts.size() > 1 && layouts[1].at <= active.time) {
      latest = active;
    }
  }
  return latest.scene->placements(latest.time);
}

/// Applies one scene to the unit, oldest first. A later scene takes over the unit's state or its
/// presence only once it has changed them.
void apply_scene(StageUnit& unit, const UnitTimeline& timeline, std::span<const Placement> everyone,
                 Millis time, bool reduced_motion) {
  const bool is_first = unit.states == nullptr;
  if (is_first || timeline.states.span_at(time) > 0) {
    unit.states = &timeline.states;
    unit.time = time;
    unit.flipped = false;
  }
  if (is_first || (timeline.presence.size() > 1 && timeline.presence[1].at <= time)) {
    unit.placement.opacity = presence_at(timeline, time);
  }
  const UnitTransform transform =
      apply_tweens(unit.transform, timeline, unit.placement, everyone, time);
  if (reduced_motion) {
    unit.transform.opacity = transform.opacity;
    unit.transform.tint = transform.tint;
    return;
  }
  unit.transform = transform;
  unit.flipped = unit.flipped || std::ranges::any_of(timeline.flips, [&](const auto& flip) {
                   return flip.start <= time && time < flip.end;
                 });
}

Sprite glow_sprite(Vec2 position, Vec2 size, Color color, float opacity) {
  const SpriteFrame& glow = painted_glow();
  return {.frame = &glow,
          .position = position,
          .scale = {size.x / glow.size().x, size.y / glow.size().y},
          .tint = color,
          .opacity = opacity};
}

float opacity_of(const StageUnit& unit) {
  return unit.placement.opacity * std::clamp(unit.transform.opacity, 0.0F, 1.0F);
}

/// What to multiply a sprite by, for a tint whose alpha is its strength.
Color tint_factor(Color tint) { return mix(Color{}, Color{tint.r, tint.g, tint.b}, tint.a); }

/// How far a span's clip has moved the sprite by a time. A rest state has no root motion.
Vec2 root_motion(const StateSpan& span, Millis time) {
  if (span.state->when || span.tracks.clips.empty()) {
    return {};
  }
  const Millis elapsed = std::min(time, span.end) - span.start;
  return span.tracks.clips.front()->motion * (static_cast<float>(elapsed) / 1000);
}

class UnitPainter {
 public:
  UnitPainter(const StageUnit& unit, Millis ambient, DrawList& list)
      : unit_(unit), ambient_(ambient), list_(list) {}

  void add_status_looks(const Snapshot::Unit& unit, const Catalog& catalog) {
    constexpr Millis kPulseMs = 1600;
    for (const Snapshot::Status& status : unit.statuses) {
      const Appearance& layer = catalog.appearance(*status.definition);
      if (layer.tint) {
        tint_ = tint_ * tint_factor(*layer.tint);
      }
      if (layer.aura && !unit.dead) {
        const Rect& bounds = unit_.placement.bounds;
        const float pulse = std::abs(1 - 2 * progress_of(ambient_ % kPulseMs, kPulseMs));
        list_.sprites.push_back(glow_sprite(unit_.placed().position_of({}),
                                            Vec2{bounds.w, bounds.h} * 1.6F, *layer.aura,
                                            opacity_of(unit_) * mix(0.35F, 0.55F, pulse)));
      }
    }
  }

  /// Cross-fades from the span before. Both opacities stay high in mid-fade, so that the
  /// body never turns see-through.
  void add_body() {
    const std::size_t index = unit_.states->span_at(unit_.time);
    const StateSpan& span = unit_.states->spans[index];
    const Millis since = unit_.time - span.start;
    const float fade = progress_of(since, span.state->fade_ms);
    const Vec2 offset = unit_.root_offset();
    if (index > 0 && fade < 1) {
      add_span(unit_.states->spans[index - 1], offset, 1 - fade * fade * fade);
    }
    add_span(span, offset, 1 - (1 - fade) * (1 - fade) * (1 - fade));
  }

 private:
  void add_span(const StateSpan& span, Vec2 offset, float opacity) {
    if (span.tracks.clips.empty()) {
      add_frame(unit_.appearance->actor->resting_frame(), offset, opacity);
    }
    for (const Clip* clip : span.tracks.clips) {
      add_frame(unit_.frame(span, *clip, ambient_), offset, opacity);
    }
  }

  void add_frame(const SpriteFrame& frame, Vec2 offset, float opacity) {
    Sprite sprite = unit_.sprite(frame, offset);
    sprite.tint = sprite.tint * tint_ * tint_factor(unit_.transform.tint);
    sprite.opacity *= opacity_of(unit_) * opacity;
    sprite.flash = unit_.flash;
    sprite.unit = unit_.placement.unit;
    list_.sprites.push_back(sprite);
  }

  const StageUnit& unit_;
  Millis ambient_;
  DrawList& list_;
  Color tint_;
};

}  // namespace

Sprite StageUnit::sprite(const SpriteFrame& shown, Vec2 offset) const {
  const float forwards = facing(placement.unit) * (flipped ? -1.0F : 1.0F);
  Sprite drawn = appearance->sprite(shown);
  drawn.position = transform.position + Vec2{offset.x * forwards, offset.y - transform.lift};
  drawn.scale =
      Vec2{drawn.scale.x * transform.scale.x, drawn.scale.y * transform.scale.y} * placement.scale;
  drawn.turn = transform.turn * forwards;
  drawn.flip = drawn.flip != (forwards < 0);
  return drawn;
}

Vec2 StageUnit::root_offset() const {
  const std::size_t index = states->span_at(time);
  const Vec2 own = root_motion(states->spans[index], time);
  const float left = 1 - progress_of(time - states->spans[index].start, kSettleMs);
  return index == 0 ? own : own + root_motion(states->spans[index - 1], time) * left;
}

PlacedUnit StageUnit::placed() const {
  PlacedUnit unit{placement, transform, appearance->body()};
  const Actor& actor = *appearance->actor;
  if (actor.sockets.empty()) {
    return unit;
  }
  const auto& clips = span().tracks.clips;
  const SpriteFrame& shown =
      clips.empty() ? actor.resting_frame() : frame(span(), *clips.front(), idle_time);
  const Sprite drawn = sprite(shown, root_offset());
  const auto index = static_cast<std::size_t>(&shown - actor.sheet->frames.data());
  for (const auto& [name, places] : actor.sockets) {
    unit.sockets.push_back({name, point_on_stage(drawn, places[index])});
  }
  return unit;
}

std::optional<PlacedUnit> unit_in(const ActiveScene& active, std::optional<UnitId> id,
                                  const BattleAppearance& appearances, bool reduced_motion) {
  const std::vector<Placement> everyone = active.scene->placements(active.time);
  for (const Placement& own : everyone) {
    if (own.unit == id) {
      StageUnit unit{.placement = own,
                     .transform = {.position = own.home},
                     .appearance = &appearances.of(own.unit)};
      apply_scene(unit, active.scene->units.at(own.unit), everyone, active.time, reduced_motion);
      return unit.placed();
    }
  }
  return std::nullopt;
}

const SpriteFrame& StageUnit::frame(const StateSpan& span, const Clip& clip, Millis ambient) const {
  // Idle loops follow the ambient clock, with an offset so that units do not move in step.
  const bool idles = span.state->when && span.loops(clip);
  const Millis phase =
      Millis{310} * placement.unit.index + (placement.unit.side == Side::hero ? 0 : 170);
  const Millis elapsed = idles ? ambient + phase : span.clip_time(std::min(time, span.end));
  return appearance->actor->sheet->frames[clip.frame_at(elapsed, span.loops(clip))];
}

std::vector<StageUnit> units_at(std::span<const ActiveScene> scenes,
                                const BattleAppearance& appearances, const StageOptions& options) {
  const std::vector<Placement> everyone = latest_placements(scenes);
  std::vector<StageUnit> units;
  for (const Placement& placement : everyone) {
    StageUnit unit{.placement = placement,
                   .transform = {.position = placement.home},
                   .appearance = &appearances.of(placement.unit)};
    for (const auto& [scene, time] : scenes) {
      if (const auto timeline = scene->units.find(placement.unit); timeline != scene->units.end()) {
        apply_scene(unit, timeline->second, everyone, time, options.reduced_motion);
      }
    }
    unit.placement.position = unit.transform.position - Vec2{0, unit.transform.lift};
    if (unit.states != nullptr) {
      units.push_back(unit);
    }
  }
  return units;
}

void draw_units(std::span<const StageUnit> units, const Playback& playback, Millis ambient,
                DrawList& list) {
  std::vector<const StageUnit*> order;
  for (const StageUnit& unit : units) {
    if (unit.placement.opacity > 0) {
      const float width = unit.placement.bounds.w * 1.25F;
      list.sprites.push_back(glow_sprite(unit.transform.position, {width, width / 5}, {0, 0, 0},
                                         0.55F * opacity_of(unit)));
      list.units.push_back(unit.placement);
      order.push_back(&unit);
    }
  }
  // A unit that has left its place is drawn in front of the others.
  std::ranges::sort(order, {}, [](const StageUnit* unit) {
    const Placement& placement = unit->placement;
    const bool away = std::abs(placement.position.x - placement.home.x) > placement.slot.w / 3;
    return std::tuple{away, placement.home.y, -placement.unit.index, placement.unit.side};
  });
  for (const StageUnit* unit : order) {
    UnitPainter painter{*unit, ambient, list};
    if (const Snapshot::Unit* shown = playback.shown().unit(unit->placement.unit)) {
      painter.add_status_looks(*shown, playback.looks().catalog());
    }
    painter.add_body();
  }
}

}  // namespace cardtree::view
