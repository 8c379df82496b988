#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "cardtree/tree.hpp"
#include "core/base/generator.hpp"
#include "view/assets/assets.hpp"
#include "view/assets/draw_list.hpp"
#include "view/effects/easing.hpp"
#include "view/effects/placed_unit.hpp"

// All that a part effect can see and change. Its apply function takes one of the contexts
// below, or the public `EffectCall`, and that choice decides when the stage calls it.
namespace cardtree::view {

/// How far one instance of an effect has got.
struct EffectTime {
  Millis elapsed = 0;
  Millis length = 0;
  Curve curve{};

  [[nodiscard]] float seconds() const { return static_cast<float>(elapsed) / 1000; }
  /// From 0 at its start to 1 at its end.
  [[nodiscard]] float progress() const { return progress_of(elapsed, length); }
  /// The progress, through the effect's `ease`.
  [[nodiscard]] float eased() const { return ease(curve, progress()); }
};

/// Changes a unit's transform. It is applied in each frame from the effect's start until the action
/// ends, and the stage then eases the unit back.
struct TweenContext {
  EffectTime time;
  /// Where the unit stands at rest.
  const Placement& own;
  /// The same for the unit that it faces in this action. Null if there is none.
  const Placement* target;
  /// The transform before any tween of this action.
  const UnitTransform& base;
  UnitTransform& transform;
  /// Set if the tween is on a card: where that card goes when it is moved to the centre.
  std::optional<Vec2> card_centre{};
};

/// A point of the stage is shown at `point * zoom + offset`.
struct Camera {
  Vec2 offset{};
  float zoom = 1;

  /// The nearest camera that shows nothing past the stage's edges.
  [[nodiscard]] Camera within_stage() const {
    const float near = std::max(zoom, 1.0F);
    return {{std::clamp(offset.x, kStageWidth * (1 - near), 0.0F),
             std::clamp(offset.y, kStageHeight * (1 - near), 0.0F)},
            near};
  }
};

constexpr Camera mix(const Camera& from, const Camera& to, float progress) {
  return {mix(from.offset, to.offset, progress), mix(from.zoom, to.zoom, progress)};
}

/// Moves the camera. It is applied and undone as a tween is, but never under reduced motion.
struct CameraContext {
  EffectTime time;
  /// The effect's unit, as it will be at the effect's end. Null if it is not on the stage.
  const PlacedUnit* unit;
  Camera& camera;
};

/// Slows the whole tree while the effect runs. It is applied once, when the tree is queued.
struct TimeContext {
  /// At 0 the tree stands still for the effect's length.
  float speed = 1;
};

/// Fades to another background, which stays. It is applied once, when the tree is queued.
struct BackgroundContext {
  /// Null for no change.
  const SpriteFrame* frame = nullptr;
};

/// Colours a unit. It is applied in each frame while the effect runs, before the units are drawn.
struct ColorContext {
  EffectTime time;
  /// See `Sprite::flash`.
  Color& flash;
};

/// Adds to the draw list. It is applied in each frame while the effect runs, after the units are
/// drawn. An effect keeps no state between frames, so that any time can be drawn after a seek.
class DrawContext {
 public:
  DrawContext(EffectTime at, DrawList& into, bool reduce_motion, std::uint64_t seed)
      : time(at), list(into), reduced_motion(reduce_motion), generator_(seed) {}
  DrawContext(const DrawContext&) = delete;
  DrawContext& operator=(const DrawContext&) = delete;
  virtual ~DrawContext() = default;

  EffectTime time;
  DrawList& list;
  bool reduced_motion;
  /// How far hit-stop and slow motion have held this tree back, for an effect that ignores them.
  Millis lag = 0;
  /// Whether it sets out from the unit that was hit before, and so carries on from that hit.
  bool bounced = false;

  /// The effect's unit, or its target, as it is now. Unset if it is not on the stage.
  [[nodiscard]] virtual std::optional<PlacedUnit> unit() const = 0;
  [[nodiscard]] virtual std::optional<PlacedUnit> target() const = 0;
  /// The unit, or its target, as it was when the effect began. Use these for something thrown or
  /// emitted, which must not follow the unit afterwards.
  [[nodiscard]] virtual std::optional<PlacedUnit> unit_at_start() const = 0;
  [[nodiscard]] virtual std::optional<PlacedUnit> target_at_start() const = 0;
  /// The action that is being shown. Null for an effect of an actor's state.
  [[nodiscard]] virtual const Node* node() const = 0;
  /// Null if the definition has no icon.
  [[nodiscard]] virtual const SpriteFrame* icon(const Definition& definition) const = 0;

  /// The next of a sequence that is the same in every frame of this instance.
  float random(float least, float most) {
    constexpr std::uint32_t kSteps = 1024;
    return mix(least, most, static_cast<float>(generator_.below(kSteps)) / kSteps);
  }

 private:
  Generator generator_;
};

/// Gives text that rises from a unit. It is applied once, when the tree's scene is built. The stage
/// keeps the text clear of the unit's other popups, and drops it if it is left empty.
struct PopupContext {
  const ActionTree& tree;
  NodeIndex node = kNoNode;
  FloatingText text{};
  /// A string, or strings by language, to put before the text. It must live as long as the effect.
  const Json* phrase = nullptr;
};

/// One playing of a sound.
struct PickedSound {
  /// Null for silence. It must live as long as the effect.
  const std::filesystem::path* file = nullptr;
  float volume = 1;
  float pitch = 1;
};

/// Chooses a sound to play at the effect's start. It is applied once, when the scene is built.
struct SoundContext {
  /// It follows from the tree alone, so a replay sounds the same each time.
  Generator generator;
  PickedSound sound{};
};

/// Chooses the music or the ambience from the effect's start on. It is applied once, when the tree
/// is queued.
struct SoundtrackContext {
  /// The effect's length.
  Millis ms = 0;
  Soundtrack chosen{};
};

/// An opacity that is 1 until the last `tail` of something's life, and then falls to 0.
constexpr float fade_out(float progress, float tail) {
  return std::min(1.0F, (1 - progress) / tail);
}

}  // namespace cardtree::view
