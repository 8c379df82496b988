#include "view/stage/figures.hpp"

#include <algorithm>
#include <cmath>

#include "view/assets/placeholders.hpp"

namespace cardtree::view {
namespace {

std::vector<Placement> latest_placements(std::span<const Playing> scenes) {
  Playing latest = scenes.back();
  for (const Playing& playing : scenes) {
    const auto& reflows = playing.scene->reflows;
    if (reflows.size() > 1 && reflows[1].at <= playing.time) {
      latest = playing;
    }
  }
  return latest.scene->placements(latest.time);
}

/// Works one scene into the figure. Only the first sets what the unit has not changed in it.
void play_script(Figure& figure, const Script& script, std::span<const Placement> everyone,
                 Millis time, bool reduced_motion) {
  const bool is_first = figure.performance == nullptr;
  if (is_first || script.performance.stint_at(time) > 0) {
    figure.performance = &script.performance;
    figure.time = time;
  }
  if (is_first || (script.presence.size() > 1 && script.presence[1].at <= time)) {
    figure.placement.opacity = presence_at(script, figure.placement.unit.side, time);
  }
  const Pose pose = posed(figure.pose, script, figure.placement, everyone, time);
  if (reduced_motion) {
    figure.pose.opacity = pose.opacity;
    return;
  }
  figure.pose = pose;
  figure.flipped = figure.flipped || std::ranges::any_of(script.flips, [&](const auto& flip) {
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

float opacity_of(const Figure& figure) {
  return figure.placement.opacity * std::clamp(figure.pose.opacity, 0.0F, 1.0F);
}

class FigurePainter {
 public:
  FigurePainter(const Figure& figure, Millis ambient, DrawList& list)
      : figure_(figure), ambient_(ambient), list_(list) {}

  void add_layers(const Snapshot::Unit& unit, const Catalog& catalog) {
    constexpr Millis kBreath = 1600;
    for (const Snapshot::Status& status : unit.statuses) {
      const Appearance& layer = catalog.appearance(*status.definition);
      if (layer.tint) {
        tint_ =
            tint_ * mix(Color{}, Color{layer.tint->r, layer.tint->g, layer.tint->b}, layer.tint->a);
      }
      if (layer.aura && !unit.dead) {
        const Rect& bounds = figure_.placement.bounds;
        const float breath = std::abs(1 - 2 * share_of(ambient_ % kBreath, kBreath));
        list_.sprites.push_back(glow_sprite(figure_.point({}), Vec2{bounds.w, bounds.h} * 1.6F,
                                            *layer.aura,
                                            opacity_of(figure_) * mix(0.35F, 0.55F, breath)));
      }
    }
  }

  /// Cross-fades from the stint before. Both curves bulge, so the body never turns see-through.
  void add_body() {
    const std::size_t place = figure_.performance->stint_at(figure_.time);
    const Stint& stint = figure_.performance->stints[place];
    const Millis since = figure_.time - stint.start;
    const float fade = share_of(since, stint.state->fade_ms);
    Vec2 carried = carried_by(stint);
    if (place > 0) {
      const Stint& before = figure_.performance->stints[place - 1];
      carried = carried + carried_by(before) * (1 - share_of(since, kSettleMs));
      if (fade < 1) {
        add_stint(before, carried, 1 - fade * fade * fade);
      }
    }
    add_stint(stint, carried, 1 - (1 - fade) * (1 - fade) * (1 - fade));
  }

 private:
  /// How far its clip's motion has taken the sprite. A state of rest stays where it is.
  [[nodiscard]] Vec2 carried_by(const Stint& stint) const {
    if (stint.state->when || stint.tracks.clips.empty()) {
      return {};
    }
    const Millis elapsed = std::min(figure_.time, stint.end) - stint.start;
    return stint.tracks.clips.front()->motion * (static_cast<float>(elapsed) / 1000);
  }

  void add_stint(const Stint& stint, Vec2 carried, float opacity) {
    if (stint.tracks.clips.empty()) {
      add_frame(figure_.role->actor->resting_frame(), carried, opacity);
    }
    for (const Clip* clip : stint.tracks.clips) {
      add_frame(figure_.frame(stint, *clip, ambient_), carried, opacity);
    }
  }

  void add_frame(const SpriteFrame& frame, Vec2 carried, float opacity) {
    const Pose& pose = figure_.pose;
    const float forwards = facing(figure_.placement.unit) * (figure_.flipped ? -1.0F : 1.0F);
    Sprite sprite = figure_.role->sprite(frame);
    sprite.position = pose.position + Vec2{carried.x * forwards, carried.y - pose.lift};
    sprite.scale = Vec2{sprite.scale.x * pose.scale.x, sprite.scale.y * pose.scale.y} *
                   figure_.placement.scale;
    sprite.turn = pose.turn * forwards;
    sprite.flip = sprite.flip != (forwards < 0);
    sprite.tint = sprite.tint * tint_;
    sprite.opacity *= opacity_of(figure_) * opacity;
    sprite.flash = figure_.flash;
    list_.sprites.push_back(sprite);
  }

  const Figure& figure_;
  Millis ambient_;
  DrawList& list_;
  Color tint_;
};

}  // namespace

Vec2 Figure::point(const Spot& spot) const {
  float height = placement.bounds.h;
  if (spot.place != Spot::Place::head) {
    height *= spot.place == Spot::Place::feet ? 0 : 0.5F;
  }
  const Vec2 offset = Vec2{spot.offset.x * facing(placement.unit), spot.offset.y} * placement.scale;
  return pose.position + offset - Vec2{0, height + pose.lift};
}

const SpriteFrame& Figure::frame(const Stint& stint, const Clip& clip, Millis ambient) const {
  // Idle loops are off the clock, and out of step with each other.
  const bool idles = stint.state->when && stint.loops(clip);
  const Millis phase =
      Millis{310} * placement.unit.index + (placement.unit.side == Side::hero ? 0 : 170);
  const Millis elapsed = idles ? ambient + phase : stint.clip_time(std::min(time, stint.end));
  return role->actor->sheet->frames[clip.frame_at(elapsed, stint.loops(clip))];
}

std::vector<Figure> figures_at(std::span<const Playing> scenes, const Troupe& troupe,
                               const StageOptions& options) {
  const std::vector<Placement> everyone = latest_placements(scenes);
  std::vector<Figure> figures;
  for (const Placement& placement : everyone) {
    Figure figure{.placement = placement,
                  .pose = {.position = placement.home},
                  .role = &troupe.role(placement.unit)};
    for (const auto& [scene, time] : scenes) {
      if (const auto script = scene->scripts.find(placement.unit); script != scene->scripts.end()) {
        play_script(figure, script->second, everyone, time, options.reduced_motion);
      }
    }
    figure.placement.position = figure.pose.position - Vec2{0, figure.pose.lift};
    if (figure.performance != nullptr) {
      figures.push_back(figure);
    }
  }
  return figures;
}

void draw_figures(std::span<const Figure> figures, const Playback& playback, Millis ambient,
                  DrawList& list) {
  std::vector<const Figure*> order;
  for (const Figure& figure : figures) {
    if (figure.placement.opacity > 0) {
      const float width = figure.placement.bounds.w * 1.25F;
      list.sprites.push_back(glow_sprite(figure.pose.position, {width, width / 5}, {0, 0, 0},
                                         0.55F * opacity_of(figure)));
      list.units.push_back(figure.placement);
      order.push_back(&figure);
    }
  }
  // Whoever has left its place passes in front of the rest.
  std::ranges::sort(order, {}, [](const Figure* figure) {
    const Placement& placement = figure->placement;
    const bool away = std::abs(placement.position.x - placement.home.x) > placement.slot.w / 3;
    return std::tuple{away, placement.home.y, -placement.unit.index, placement.unit.side};
  });
  for (const Figure* figure : order) {
    FigurePainter painter{*figure, ambient, list};
    if (const Snapshot::Unit* unit = playback.shown().unit(figure->placement.unit)) {
      painter.add_layers(*unit, playback.looks().catalog());
    }
    painter.add_body();
  }
}

}  // namespace cardtree::view
