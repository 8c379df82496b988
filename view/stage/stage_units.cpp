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
  }
  if (is_first || (timeline.presence.size() > 1 && timeline.presence[1].at <= time)) {
    unit.placement.opacity = presence_at(timeline, unit.placement.unit.side, time);
  }
  const UnitTransform transform =
      apply_tweens(unit.transform, timeline, unit.placement, everyone, time);
  if (reduced_motion) {
    unit.transform.opacity = transform.opacity;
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

class UnitPainter {
 public:
  UnitPainter(const StageUnit& unit, Millis ambient, DrawList& list)
      : unit_(unit), ambient_(ambient), list_(list) {}

  void add_status_looks(const Snapshot::Unit& unit, const Catalog& catalog) {
    constexpr Millis kPulseMs = 1600;
    for (const Snapshot::Status& status : unit.statuses) {
      const Appearance& layer = catalog.appearance(*status.definition);
      if (layer.tint) {
        tint_ =
            tint_ * mix(Color{}, Color{layer.tint->r, layer.tint->g, layer.tint->b}, layer.tint->a);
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
    Vec2 offset = root_motion(span);
    if (index > 0) {
      const StateSpan& before = unit_.states->spans[index - 1];
      offset = offset + root_motion(before) * (1 - progress_of(since, kSettleMs));
      if (fade < 1) {
        add_span(before, offset, 1 - fade * fade * fade);
      }
    }
    add_span(span, offset, 1 - (1 - fade) * (1 - fade) * (1 - fade));
  }

 private:
  /// How far the clip's root motion has moved the sprite. A rest state has none.
  [[nodiscard]] Vec2 root_motion(const StateSpan& span) const {
    if (span.state->when || span.tracks.clips.empty()) {
      return {};
    }
    const Millis elapsed = std::min(unit_.time, span.end) - span.start;
    return span.tracks.clips.front()->motion * (static_cast<float>(elapsed) / 1000);
  }

  void add_span(const StateSpan& span, Vec2 offset, float opacity) {
    if (span.tracks.clips.empty()) {
      add_frame(unit_.appearance->actor->resting_frame(), offset, opacity);
    }
    for (const Clip* clip : span.tracks.clips) {
      add_frame(unit_.frame(span, *clip, ambient_), offset, opacity);
    }
  }

  void add_frame(const SpriteFrame& frame, Vec2 offset, float opacity) {
    const UnitTransform& transform = unit_.transform;
    const float forwards = facing(unit_.placement.unit) * (unit_.flipped ? -1.0F : 1.0F);
    Sprite sprite = unit_.appearance->sprite(frame);
    sprite.position = transform.position + Vec2{offset.x * forwards, offset.y - transform.lift};
    sprite.scale = Vec2{sprite.scale.x * transform.scale.x, sprite.scale.y * transform.scale.y} *
                   unit_.placement.scale;
    sprite.turn = transform.turn * forwards;
    sprite.flip = sprite.flip != (forwards < 0);
    sprite.tint = sprite.tint * tint_;
    sprite.opacity *= opacity_of(unit_) * opacity;
    sprite.flash = unit_.flash;
    list_.sprites.push_back(sprite);
  }

  const StageUnit& unit_;
  Millis ambient_;
  DrawList& list_;
  Color tint_;
};

}  // namespace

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
