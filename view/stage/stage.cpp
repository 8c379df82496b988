#include "view/stage/stage.hpp"

#include <algorithm>
#include <map>

#include "view/looks/art.hpp"
#include "view/stage/announcements.hpp"
#include "view/stage/backgrounds.hpp"
#include "view/stage/camera.hpp"
#include "view/stage/draw_effects.hpp"
#include "view/stage/popups.hpp"
#include "view/stage/stage_cards.hpp"

namespace cardtree::view {
namespace {

constexpr std::size_t kMostScenesAtOnce = 8;
/// A sound that is later than this was passed by a skip or a seek, and is not played.
constexpr Millis kStaleSoundMs = 250;

/// The running effects of each scene. Those of the units' rest states go with the current scene.
std::vector<std::vector<EffectInstance>> effects_of(std::span<const ActiveScene> scenes,
                                                    std::span<const StageUnit> units,
                                                    Millis ambient) {
  std::vector<std::vector<EffectInstance>> effects(scenes.size());
  std::ranges::transform(scenes, effects.begin(), running_effects);
  for (const StageUnit& unit : units) {
    add_rest_effects(unit, scenes.back().time, ambient, effects.back());
  }
  return effects;
}

}  // namespace

class Stage::Impl {
 public:
  Impl(const Playback& playback, const SpriteFrame* background)
      : playback_(playback), background_(background) {}

  DrawList draw(const StageOptions& options) {
    const std::vector<ActiveScene> scenes = active_scenes();
    std::vector<StageUnit> units = units_at(scenes, playback_.appearances(), options);
    DrawList list{.moving = playback_.busy()};
    draw_backgrounds(scenes, background_ != nullptr ? *background_ : playback_.first_background(),
                     list);
    list.tiles = scenes.back().scene->board.tiles;
    list.stacked = playback_.appearances().board_style() == BoardStyle::floors;
    if (!list.tiles.empty() && playback_.appearances().board_style() == BoardStyle::lanes) {
      raise_ground(list);
    }
    pose_cards(scenes, playback_.shown(), theme_of(playback_.looks()).roles, options, list);
    const QueuedTree& current = *scenes.back().scene->queued;
    // Idle loops stop and slow with everything else.
    const Millis lag = current.lag_before + current.lag_at(playback_.now() - current.start);
    const Millis ambient = std::max<Millis>(options.ambient.value_or(playback_.now()) - lag, 0);
    for (StageUnit& unit : units) {
      unit.idle_time = ambient;
    }
    const auto effects = effects_of(scenes, units, ambient);
    for (std::size_t index = 0; index < scenes.size(); ++index) {
      color_units(effects[index], scenes[index].time, units, options, list);
    }
    draw_units(units, playback_, ambient, list);
    for (std::size_t index = 0; const ActiveScene& scene : scenes) {
      draw_effects(effects[index++], scene, units, playback_, options, list);

      draw_card_flights(scene, list);
      draw_announcements(scene, list);
      list.moving = list.moving || scene.time < scene.scene->still_at;
    }
    draw_popups(scenes, units, options, list);
    sort_by_layer(list.sprites);
    if (!options.reduced_motion) {
      look_through(camera_at(scenes, playback_.appearances()), list);
    }
    constexpr float kMostRise = kShakeMargin * 0.75F;
    list.camera = {std::clamp(list.camera.x, -kShakeMargin, kShakeMargin),
                   std::clamp(list.camera.y, -kMostRise, kMostRise)};
    if (options.left == Side::enemy) {
      mirror_stage(list);
    }
    return list;
  }

  void draw_native_effects() { std::ranges::for_each(active_scenes(), call_native_effects); }

  std::vector<SoundEvent> take_sounds() {
    std::vector<SoundEvent> due;
    std::map<const QueuedTree*, Millis> heard;
    for (const auto& [scene, time] : active_scenes()) {
      const auto before = heard_.find(scene->queued);
      const Millis from =
          std::max(before == heard_.end() ? -1 : before->second, time - kStaleSoundMs);
      heard[scene->queued] = time;
      for (auto instance = std::ranges::upper_bound(scene->sounds, from, {}, &SoundInstance::start);
           instance != scene->sounds.end() && instance->start <= time; ++instance) {
        const PickedSound& sound = instance->sound;
        if (std::ranges::count(due, *sound.file, &SoundEvent::file) == 0) {
          due.push_back({*sound.file, sound.volume, sound.pitch, pan_of(*scene, *instance)});
        }
      }
    }
    heard_ = std::move(heard);
    return due;
  }

  [[nodiscard]] Soundtrack soundtrack() const { return playback_.soundtrack(); }

  std::vector<ActorReport> actors() {
    const std::vector<ActiveScene> scenes = active_scenes();
    std::vector<ActorReport> reports;
    for (const StageUnit& unit : units_at(scenes, playback_.appearances(), {})) {
      const Actor& actor = *unit.appearance->actor;
      const StateSpan& span = unit.span();
      const Clip* clip = span.tracks.clips.empty() ? nullptr : span.tracks.clips.front();
      reports.push_back({.unit = unit.placement.unit,
                         .actor = actor.name,
                         .state = span.state->name,
                         .clip = clip != nullptr ? clip->name : "",
                         .frame = clip != nullptr ? &unit.frame(span, *clip, playback_.now())
                                                  : &actor.resting_frame(),
                         .refusals = refusals_so_far(scenes.back(), unit.placement.unit)});
    }
    return reports;
  }

 private:
  /// The current scene, after those before it that may still be fading.
  std::vector<ActiveScene> active_scenes() {
    const std::size_t begun = playback_.begun();
    if (begun == 0) {
      before_first_tree_ = {.before = &playback_.shown(), .after = playback_.shown()};
      return {{&scene_of(before_first_tree_), kMaxLingerMs}};
    }
    std::vector<ActiveScene> scenes;
    Millis waited = 0;
    for (std::size_t index = begun; index > 0 && scenes.size() < kMostScenesAtOnce; --index) {
      const QueuedTree& queued = playback_.trees()[index - 1];
      waited += queued.waited;
      const Millis time = queued.warp.walk_time(playback_.now() - queued.start + waited);
      const bool is_over = time >= queued.timeline.length() + kMaxLingerMs;
      if (is_over && index < begun) {
        break;
      }
      scenes.insert(scenes.begin(), {&scene_of(queued), is_over ? kForever : time});
      if (queued.setup_changes > 0) {
        break;
      }
    }
    std::erase_if(scenes_, [&](const auto& entry) {
      return std::ranges::count(scenes, &entry.second, &ActiveScene::scene) == 0;
    });
    return scenes;
  }

  const Scene& scene_of(const QueuedTree& queued) {
    auto found = scenes_.find(&queued);
    if (found == scenes_.end()) {
      found =
          scenes_.emplace(&queued, build_scene(queued, playback_.looks(), playback_.appearances()))
              .first;
    }
    return found->second;
  }

  static float pan_of(const Scene& scene, const SoundInstance& instance) {
    for (const Placement& placement : scene.placements(instance.start)) {
      if (placement.unit == instance.unit) {
        return placement.home.x / kStageWidth * 2 - 1;
      }
    }
    return 0;
  }

  static std::vector<StateTimeline::Refusal> refusals_so_far(const ActiveScene& active,
                                                             UnitId unit) {
    std::vector<StateTimeline::Refusal> refusals;
    for (const auto& refusal : active.scene->units.at(unit).states.refusals) {
      if (refusal.at <= active.time) {
        refusals.push_back(refusal);
      }
    }
    return refusals;
  }

  const Playback& playback_;
  const SpriteFrame* background_;
  /// What is on the stage before the first tree begins.
  QueuedTree before_first_tree_;
  std::map<const QueuedTree*, Scene> scenes_;
  /// How far into each scene the sounds have been taken.
  std::map<const QueuedTree*, Millis> heard_;
};

Stage::Stage(const Animator& animator, const SpriteFrame* background)
    : impl_(std::make_unique<Impl>(animator.playback(), background)) {}
Stage::Stage(Stage&& other) noexcept = default;
Stage& Stage::operator=(Stage&& other) noexcept = default;
Stage::~Stage() = default;

DrawList Stage::draw(const StageOptions& options) { return impl_->draw(options); }
void Stage::draw_native_effects() { impl_->draw_native_effects(); }
std::vector<SoundEvent> Stage::take_sounds() { return impl_->take_sounds(); }
Soundtrack Stage::soundtrack() const { return impl_->soundtrack(); }
std::vector<ActorReport> Stage::actors() { return impl_->actors(); }

}  // namespace cardtree::view
