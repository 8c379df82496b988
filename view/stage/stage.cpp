#include "view/stage/stage.hpp"

#include <algorithm>
#include <map>

#include "view/stage/flourishes.hpp"

namespace cardtree::view {
namespace {

/// The camera never moves further than this, and the background reaches that far past the stage.
constexpr float kShakeMargin = 14;
constexpr std::size_t kMostScenesAtOnce = 8;
/// A sound that is this late was skipped.
constexpr Millis kStaleSoundMs = 250;

Sprite background_sprite(const SpriteFrame& frame) {
  const float scale = std::max((kStageWidth + 2 * kShakeMargin) / frame.size().x,
                               (kStageHeight + 2 * kShakeMargin) / frame.size().y);
  // It grows about the ground line, which therefore stays under the feet.
  constexpr float kGround = kGroundLine / kStageHeight;
  return {.frame = &frame,
          .position = {kStageWidth / 2, kGroundLine},
          .anchor = {0.5F, kGround},
          .scale = {scale, scale}};
}

/// What each scene shows now. The current one takes what resting actors give off.
std::vector<std::vector<Showing>> showings_of(std::span<const Playing> scenes,
                                              std::span<const Figure> figures, Millis ambient) {
  std::vector<std::vector<Showing>> showings(scenes.size());
  std::ranges::transform(scenes, showings.begin(), running_showings);
  for (const Figure& figure : figures) {
    add_resting_showings(figure, scenes.back().time, ambient, showings.back());
  }
  return showings;
}

}  // namespace

class Stage::Crew {
 public:
  explicit Crew(const Playback& playback) : playback_(playback) {}

  DrawList draw(const StageOptions& options) {
    const std::vector<Playing> scenes = playing();
    std::vector<Figure> figures = figures_at(scenes, playback_.troupe(), options);
    DrawList list{.sprites = {background_sprite(playback_.troupe().background())},
                  .moving = playback_.busy()};
    const Millis ambient = std::max<Millis>(options.ambient.value_or(playback_.now()), 0);
    const auto showings = showings_of(scenes, figures, ambient);
    for (std::size_t place = 0; place < scenes.size() && !options.reduced_motion; ++place) {
      for (const Showing& showing : showings[place]) {
        flash_figure(showing, scenes[place].time, figures);
      }
    }
    draw_figures(figures, playback_, ambient, list);
    for (std::size_t place = 0; const Playing& scene : scenes) {
      for (const Showing& showing : showings[place++]) {
        draw_showing(showing, scene, figures, playback_, options, list);
      }
      draw_changes(scene, figures, options, list);
      list.moving = list.moving || scene.time < scene.scene->still_at;
    }
    constexpr float kMostRise = kShakeMargin * 0.75F;
    list.camera = {std::clamp(list.camera.x, -kShakeMargin, kShakeMargin),
                   std::clamp(list.camera.y, -kMostRise, kMostRise)};
    return list;
  }

  std::vector<SoundEvent> take_sounds() {
    std::vector<SoundEvent> due;
    std::map<const Act*, Millis> heard;
    for (const auto& [scene, time] : playing()) {
      const auto before = heard_.find(scene->act);
      const Millis from =
          std::max(before == heard_.end() ? -1 : before->second, time - kStaleSoundMs);
      heard[scene->act] = time;
      for (auto showing = std::ranges::upper_bound(scene->sounds, from, {}, &Showing::start);
           showing != scene->sounds.end() && showing->start <= time; ++showing) {
        const auto& sound = *showing->effect->as<Effect::Sound>();
        if (std::ranges::count(due, sound.file, &SoundEvent::file) == 0) {
          due.push_back({sound.file, sound.volume, sound.pitch, pan_of(*scene, *showing)});
        }
      }
    }
    heard_ = std::move(heard);
    return due;
  }

  std::vector<ActorReport> actors() {
    const std::vector<Playing> scenes = playing();
    std::vector<ActorReport> reports;
    for (const Figure& figure : figures_at(scenes, playback_.troupe(), {})) {
      const Actor& actor = *figure.role->actor;
      const Stint& stint = figure.stint();
      const Clip* clip = stint.tracks.clips.empty() ? nullptr : stint.tracks.clips.front();
      reports.push_back({.unit = figure.placement.unit,
                         .actor = actor.name,
                         .state = stint.state->name,
                         .clip = clip != nullptr ? clip->name : "",
                         .frame = clip != nullptr ? &figure.frame(stint, *clip, playback_.now())
                                                  : &actor.resting_frame(),
                         .refusals = refusals_so_far(scenes.back(), figure.placement.unit)});
    }
    return reports;
  }

 private:
  /// The current scene, after those before it that may still be fading.
  std::vector<Playing> playing() {
    const std::size_t begun = playback_.begun();
    if (begun == 0) {
      curtain_ = {.before = &playback_.shown(), .after = playback_.shown()};
      return {{&scene_of(curtain_), kAfterglow}};
    }
    std::vector<Playing> scenes;
    Millis waited = 0;
    for (std::size_t place = begun; place > 0 && scenes.size() < kMostScenesAtOnce; --place) {
      const Act& act = playback_.acts()[place - 1];
      waited += act.waited;
      const Millis time = playback_.now() - act.start + waited;
      const bool is_over = time >= act.timeline.length() + kAfterglow;
      if (is_over && place < begun) {
        break;
      }
      scenes.insert(scenes.begin(), {&scene_of(act), is_over ? kForever : time});
    }
    std::erase_if(scenes_, [&](const auto& entry) {
      return std::ranges::count(scenes, &entry.second, &Playing::scene) == 0;
    });
    return scenes;
  }

  const Scene& scene_of(const Act& act) {
    auto found = scenes_.find(&act);
    if (found == scenes_.end()) {
      found = scenes_.emplace(&act, stage_scene(act, playback_.looks(), playback_.troupe())).first;
    }
    return found->second;
  }

  static float pan_of(const Scene& scene, const Showing& showing) {
    for (const Placement& placement : scene.placements(showing.start)) {
      if (placement.unit == showing.unit) {
        return placement.home.x / kStageWidth * 2 - 1;
      }
    }
    return 0;
  }

  static std::vector<Performance::Refusal> refusals_so_far(const Playing& playing, UnitId unit) {
    std::vector<Performance::Refusal> refusals;
    for (const auto& refusal : playing.scene->scripts.at(unit).performance.refusals) {
      if (refusal.at <= playing.time) {
        refusals.push_back(refusal);
      }
    }
    return refusals;
  }

  const Playback& playback_;
  /// What is on the stage before the first tree begins.
  Act curtain_;
  std::map<const Act*, Scene> scenes_;
  /// How far into each scene the sounds have been taken.
  std::map<const Act*, Millis> heard_;
};

Stage::Stage(const Animator& animator) : crew_(std::make_unique<Crew>(animator.playback())) {}
Stage::Stage(Stage&& other) noexcept = default;
Stage& Stage::operator=(Stage&& other) noexcept = default;
Stage::~Stage() = default;

DrawList Stage::draw(const StageOptions& options) { return crew_->draw(options); }
std::vector<SoundEvent> Stage::take_sounds() { return crew_->take_sounds(); }
std::vector<ActorReport> Stage::actors() { return crew_->actors(); }

}  // namespace cardtree::view
