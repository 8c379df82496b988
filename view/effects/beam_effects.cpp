// Effects that join two units.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "view/assets/placeholders.hpp"
#include "view/effects/effect_table.hpp"

namespace cardtree::view {
namespace {

struct BeamParams {
  Picture picture{};
  /// Without a picture of its own, a beam has a white core.
  bool has_core = false;
  float width = 0;
  float arc = 0;
  float jitter = 0;
  Millis linger = 0;
  Color color{};
  Route route{};
};

BeamParams read_beam(EffectReader& reader) {
  reader.linger = reader.whole("linger", 250, 0, kMaxMs);
  return {.picture = reader.picture("beam"),
          .has_core = !reader.has("picture"),
          .width = reader.number("width", 24, 0, 4000),
          .arc = reader.number("arc", 0),
          .jitter = reader.number("jitter", 0, 0, 1000),
          .linger = reader.linger,
          .color = reader.color(),
          .route = reader.route()};
}

Sprite stretched_sprite(const SpriteFrame& frame, Vec2 from, Vec2 to, float width, Color color) {
  const Vec2 along = to - from;
  return {.frame = &frame,
          .position = from,
          .anchor = {0, 0.5F},
          .scale = {std::hypot(along.x, along.y) / frame.size().x, width / frame.size().y},
          .turn = std::atan2(along.y, along.x) * 180 / std::numbers::pi_v<float>,
          .tint = color};
}

/// The corners of the whole beam. Each swings to its own rhythm, as lightning flickers.
std::vector<Vec2> beam_corners(const BeamParams& beam, Vec2 from, Vec2 to, DrawContext& context) {
  constexpr float kPieceLength = 42;
  constexpr Millis kFlickerMs = 50;
  const Vec2 along = to - from;
  const float length = std::max(std::hypot(along.x, along.y), 1.0F);
  const bool is_straight = beam.jitter == 0 && beam.arc == 0;
  const int pieces = is_straight ? 1 : std::clamp(static_cast<int>(length / kPieceLength), 4, 32);
  const Millis flicker = context.reduced_motion ? 0 : context.time.elapsed / kFlickerMs;
  std::vector<Vec2> points{from};
  for (int piece = 1; piece < pieces; ++piece) {
    const float share = static_cast<float>(piece) / static_cast<float>(pieces);
    const float phase = context.random(0, 6);
    const float swing = std::sin(phase + context.random(1, 3) * static_cast<float>(flicker));
    points.push_back(mix(from, to, share) - Vec2{0, beam.arc * 4 * share * (1 - share)} +
                     Vec2{-along.y, along.x} * (beam.jitter * swing / length));
  }
  points.push_back(to);
  return points;
}

void draw_beam(const BeamParams& beam, DrawContext& context) {
  const auto source = context.unit();
  const auto target = context.target();
  if (!source || !target) {
    return;
  }
  const EffectTime& time = context.time;
  const Millis travel = time.length - beam.linger;
  const float left =
      time.elapsed < travel ? 1 : 1 - progress_of(time.elapsed - travel, beam.linger);
  const std::vector<Vec2> points = beam_corners(beam, beam.route.start(*source, context.bounced),
                                                beam.route.end(*target), context);
  const float reached =
      ease(time.curve, progress_of(time.elapsed, travel)) * static_cast<float>(points.size() - 1);
  const float width = beam.width * mix(0.4F, 1, left);
  const auto add = [&](Sprite sprite) {
    sprite.opacity = std::min(1.0F, 2 * left);
    context.list.sprites.push_back(sprite);
  };
  const auto add_line = [&](float thickness, Color color) {
    Vec2 tip = points.front();
    for (std::size_t piece = 0; piece + 1 < points.size(); ++piece) {
      if (const float share = reached - static_cast<float>(piece); share > 0) {
        tip = mix(points[piece], points[piece + 1], std::min(share, 1.0F));
        add(stretched_sprite(*beam.picture.frame_at(time.elapsed, true), points[piece], tip,
                             thickness, color));
      }
    }
    if (beam.has_core) {
      add(sized_sprite(&painted_glow(), points.front(), thickness * 2.5F, color));
      add(sized_sprite(&painted_glow(), tip, thickness * 4, color));
    }
  };
  add_line(width, beam.color);
  if (beam.has_core) {
    add_line(width * 0.35F, {1, 1, 1, beam.color.a});
  }
}

}  // namespace

std::vector<EffectType> beam_effects() {
  return {
      EffectType("beam", "a beam", "Draws a line of light from one unit to each target.",
                 {color_key(),
                  picture_key(),
                  {"width", Form::real, "Pixels."},
                  {"arc", Form::real, "How high it bows."},
                  {"jitter", Form::real, "How far it zigzags to each side, in pixels."},
                  {"linger", Form::integer, "The ms that it takes to fade once it has arrived."},
                  from_key(),
                  socket_key(),
                  to_socket_key(),
                  layer_key(),
                  blend_key()},
                 read_beam, draw_beam, {.ends_at_cue = true, .instances = Instances::per_target}),
  };
}

}  // namespace cardtree::view
