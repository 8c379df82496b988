#include <algorithm>
#include <cmath>
#include <numbers>

#include "view/assets/brush.hpp"
#include "view/assets/placeholders.hpp"

namespace cardtree::view {
namespace {

constexpr int kActorCellSide = 288;
constexpr int kActorColumns = 7;
constexpr int kActorRows = 5;
/// Where the feet are in a frame.
constexpr Vec2 kActorFeet{kActorCellSide / 2.0F, kActorCellSide - 14};

constexpr Color kPale{0.98F, 0.98F, 0.98F};
constexpr Color kMid{0.8F, 0.8F, 0.82F};
constexpr Color kDim{0.55F, 0.55F, 0.6F};

/// One frame's pose, for both the hero and the creature. Angles are degrees forwards from
/// upright.
struct Stance {
  float lean = 0;
  /// Pixels that the body sinks.
  float crouch = 0;
  /// From -1 to 1: how far apart the feet are, and which leads.
  float stride = 0.3F;
  /// The weapon arm. A creature's jaws open as it rises.
  float arm = 120;
  float blade = 35;
  /// From 0 to 1: the shield comes forward.
  float brace = 0;
  bool wincing = false;
};

struct PaintedClip {
  std::string_view name;
  Millis frame_ms;
  std::vector<Stance> stances;
  /// The frame on which it hits, or 0.
  int cue = 0;
};

const std::vector<PaintedClip>& painted_clips() {
  static const std::vector<PaintedClip> clips{{"idle",
                                               170,
                                               {{},
                                                {0, 1.5F, 0.3F, 121, 36},
                                                {1, 3.5F, 0.3F, 123, 39},
                                                {1, 4, 0.3F, 124, 40},
                                                {0, 2, 0.3F, 122, 37}}},
                                              {"run",
                                               60,
                                               {{16, 6, 1, 140, 70},
                                                {16, 0, 0.4F, 135, 66},
                                                {16, 0, -0.4F, 130, 62},
                                                {16, 6, -1, 125, 58},
                                                {16, 0, -0.4F, 130, 62},
                                                {16, 0, 0.4F, 135, 66}}},
                                              {"attack",
                                               70,
                                               {{-8, 4, 0.5F, 40, -20},
                                                {-14, 6, 0.6F, -10, -60},
                                                {8, 8, 0.9F, 45, 35},
                                                {24, 14, 1, 105, 100},
                                                {18, 10, 0.8F, 125, 120},
                                                {6, 4, 0.5F, 122, 70}},
                                               3},
                                              {"cast",
                                               90,
                                               {{-3, 6, 0.4F, 90, 10},
                                                {-8, 2, 0.4F, 45, 0},
                                                {-10, -3, 0.4F, 20, 0},
                                                {10, 4, 0.7F, 80, 60},
                                                {4, 2, 0.5F, 105, 45}},
                                               3},
                                              {"guard",
                                               100,
                                               {{2, 6, 0.6F, 150, 10, 0.6F},
                                                {6, 14, 0.8F, 165, -5, 1},
                                                {6, 15, 0.8F, 165, -5, 1},
                                                {2, 6, 0.5F, 140, 20, 0.5F}},
                                               1},
                                              {"hurt",
                                               85,
                                               {{-22, 6, 0.7F, 70, 10, 0, true},
                                                {-16, 9, 0.7F, 90, 20, 0, true},
                                                {-6, 4, 0.5F, 110, 30, 0, true}}},
                                              {"dead",
                                               100,
                                               {{-18, 6, 0.6F, 80, 20, 0, true},
                                                {-32, 18, 0.8F, 70, 0, 0, true},
                                                {-58, 30, 1, 90, 40, 0, true},
                                                {-80, 36, 1, 110, 85, 0, true},
                                                {-86, 38, 1, 110, 92, 0, true}}}};
  return clips;
}

Vec2 heading(float degrees, float length) {
  const float radians = degrees * std::numbers::pi_v<float> / 180;
  return {std::sin(radians) * length, -std::cos(radians) * length};
}

void paint_leg(Brush& brush, Vec2 hip, float reach, float radius, Color color) {
  const Vec2 foot = kActorFeet + Vec2{reach, -radius};
  brush.limb(hip, foot, radius + 2, radius, color);
  brush.limb(foot, foot + Vec2{9, 1}, radius, radius - 1, color);
}

void paint_hero_in(Brush& brush, const Stance& stance) {
  const Vec2 hip = kActorFeet + Vec2{stance.lean * 0.2F, stance.crouch - 54};
  const Vec2 chest = hip + heading(stance.lean, 42);
  const Vec2 head = hip + heading(stance.lean, 82);
  const Vec2 hand = chest + heading(stance.arm, 36);
  const Vec2 shield = chest + Vec2{-20 + 52 * stance.brace, 14 - 14 * stance.brace};
  const auto on_head = [&](float degrees, float reach) {
    return head + heading(stance.lean + degrees, reach);
  };

  paint_leg(brush, hip, -30 * stance.stride - 4, 8, kDim);
  brush.limb(hand, hand + heading(stance.blade, 70), 5.5F, 2, kPale);
  brush.limb(hand + heading(stance.blade, 8) + heading(stance.blade + 90, 11),
             hand + heading(stance.blade, 8) + heading(stance.blade - 90, 11), 2.5F, 2.5F, kDim);
  brush.limb(chest, hand, 7, 6.5F, kDim);
  paint_leg(brush, hip, 30 * stance.stride + 4, 8, kMid);
  brush.limb(hip, chest, 16, 20, kMid);
  brush.limb(on_head(-15, 25), on_head(-62, 40), 8, 3, kDim);
  brush.limb(head, head, 23, 23, kPale);
  brush.stroke(on_head(80, 4), on_head(88, 20), stance.wincing ? 1.5F : 4,
               stance.wincing ? 1.5F : 4, kInk);
  brush.limb(shield - Vec2{0, 5}, shield + Vec2{0, 9}, 18, 12, kPale);
  brush.disc(shield, 5, kDim);
}

void paint_creature_in(Brush& brush, const Stance& stance) {
  const float lean = std::max(stance.lean * 1.3F, -80.0F);
  const Vec2 belly = kActorFeet + Vec2{stance.lean * 0.3F, std::min(stance.crouch, 14.0F) - 60};
  const Vec2 head = belly + heading(lean + 12, 34);
  const Vec2 claw = belly + Vec2{22, -6} + heading(stance.arm, 40 - 14 * stance.brace);
  const auto on_head = [&](float degrees, float reach) {
    return head + heading(lean + degrees, reach);
  };
  const float gape = std::clamp((118 - stance.arm) / 9, 1.5F, 8.0F);

  brush.limb(belly + Vec2{-30, 18}, belly + Vec2{-66, stance.crouch - 4}, 13, 3, kDim);
  paint_leg(brush, belly, -24 * stance.stride - 12, 10, kDim);
  brush.limb(on_head(-28, 30), on_head(-36, 62), 9, 1.5F, kPale);
  brush.limb(on_head(22, 30), on_head(22, 60), 9, 1.5F, kPale);
  brush.limb(belly, head, 44, 38, kMid);
  paint_leg(brush, belly + Vec2{8, 30}, 24 * stance.stride + 10, 10, kMid);
  for (const Vec2 eye : {on_head(35, 11), on_head(72, 28)}) {
    if (stance.wincing) {
      brush.stroke(eye - Vec2{5, 2}, eye + Vec2{5, 1}, 2, 2, kInk);
    } else {
      brush.limb(eye, eye, 6.5F, 6.5F, kPale);
      brush.disc(eye + Vec2{2.5F, 0.5F}, 3.5F, kInk);
    }
  }
  brush.stroke(on_head(155, 17), on_head(113, 31), gape, gape, kInk);
  brush.limb(belly + Vec2{14, 6}, claw, 8, 10, kPale);
}

Pixels paint_actor(const Sheet& sheet, void (*paint_in)(Brush&, const Stance&)) {
  Pixels pixels = Pixels::blank(kActorCellSide * kActorColumns, kActorCellSide * kActorRows);
  std::size_t index = 0;
  for (const PaintedClip& clip : painted_clips()) {
    for (const Stance& stance : clip.stances) {
      Brush brush{pixels, sheet.frames[index++].area};
      paint_in(brush, stance);
    }
  }
  return pixels;
}

Sheet actor_sheet(std::string id, Pixels (*paint)()) {
  const auto image = std::make_shared<const Image>(Image{.paint = paint,
                                                         .width = kActorCellSide * kActorColumns,
                                                         .height = kActorCellSide * kActorRows});
  Sheet sheet{.id = std::move(id)};
  for (const PaintedClip& painted : painted_clips()) {
    Clip clip{.name = std::string(painted.name)};
    for (std::size_t index = 0; index < painted.stances.size(); ++index) {
      clip.steps.push_back({.frame = sheet.frames.size(), .ms = painted.frame_ms});
      SpriteFrame& frame =
          add_cell(sheet, clip.name + '_' + std::to_string(index), image, kActorCellSide);
      frame.pivot = kActorFeet * (1.0F / kActorCellSide);
      frame.unit = 0.75F;
    }
    if (painted.cue > 0) {
      clip.cues = {painted.cue * painted.frame_ms};
    }
    sheet.clips.push_back(std::move(clip));
  }
  return sheet;
}

}  // namespace

const Sheet& painted_hero() {
  static const Sheet sheet =
      actor_sheet("figure", [] { return paint_actor(painted_hero(), paint_hero_in); });
  return sheet;
}

const Sheet& painted_creature() {
  static const Sheet sheet =
      actor_sheet("creature", [] { return paint_actor(painted_creature(), paint_creature_in); });
  return sheet;
}

}  // namespace cardtree::view
