// Effects that draw pictures over the units.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "view/assets/placeholders.hpp"
#include "view/effects/effect_table.hpp"

namespace cardtree::view {
namespace {

constexpr float kRadiansPerDegree = std::numbers::pi_v<float> / 180;
constexpr int kMaxParticles = 500;

Key spin_key() { return {"spin", Form::real, "Degrees a second."}; }

float natural_size(const Picture& picture) {
  return std::max(picture.frame->size().x, picture.frame->size().y);
}

struct SpriteParams {
  Picture picture{};
  float size = 0;
  float grow = 1;
  float turn = 0;
  float spin = 0;
  Color color{};
  AttachPoint point{};
};

SpriteParams read_sprite(EffectReader& reader) {
  const Picture picture = reader.picture("ring");
  if (picture.clip != nullptr) {
    reader.default_ms = std::min(picture.clip->length(), kMaxMs);
  }
  return {.picture = picture,
          .size = reader.size(natural_size(picture)),
          .grow = reader.number("grow", 1),
          .turn = reader.number("turn", 0),
          .spin = reader.number("spin", 0),
          .color = reader.color(),
          .point = reader.attach_point()};
}

void draw_sprite(const SpriteParams& params, DrawContext& context) {
  const auto unit = context.unit();
  if (!unit) {
    return;
  }
  const EffectTime& time = context.time;
  const Clip* clip = params.picture.clip;
  const Millis length = clip != nullptr ? clip->length() : 0;
  const bool loops = clip != nullptr && clip->loop == true;
  // A clip that does not loop is stretched over the effect's length.
  const SpriteFrame* frame =
      params.picture.frame_at(loops ? time.elapsed : time.elapsed * length / time.length, loops);
  const float grown = mix(1, params.grow, time.eased());
  Sprite sprite = sized_sprite(frame, unit->position_of(params.point),
                               params.size * grown * unit->placement.scale, params.color);
  sprite.flip = unit->forwards() < 0;
  sprite.turn = (params.turn + params.spin * time.seconds()) * unit->forwards();
  sprite.opacity = fade_out(time.progress(), clip != nullptr ? 0.15F : 0.6F);
  context.list.sprites.push_back(sprite);
}

struct ProjectileParams {
  Picture picture{};
  float size = 0;
  float arc = 0;
  float spin = 0;
  Color color{};
  bool trail = false;
  Route route{};
};

ProjectileParams read_projectile(EffectReader& reader) {
  const Picture picture = reader.picture("dot");
  return {.picture = picture,
          .size = reader.size(reader.has("picture") ? natural_size(picture) : 28),
          .arc = reader.number("arc", 0),
          .spin = reader.number("spin", 0),
          .color = reader.color(),
          .trail = reader.json("trail").boolean().value_or(false),
          .route = reader.route()};
}

void draw_projectile(const ProjectileParams& projectile, DrawContext& context) {
  constexpr int kSparks = 6;
  const auto source = context.unit_at_start();
  const auto target = context.target_at_start();
  if (!source || !target) {
    return;
  }
  const EffectTime& time = context.time;
  const float progress = time.progress();
  const Vec2 from = projectile.route.start(*source, context.bounced);
  const Vec2 to = projectile.route.end(*target);
  const auto path = [&](float at) {
    const float along = ease(time.curve, at);
    return mix(from, to, along) - Vec2{0, projectile.arc * 4 * along * (1 - along)};
  };
  for (int spark = kSparks; spark > 0 && projectile.trail && !context.reduced_motion; --spark) {
    const float strength = 1 - static_cast<float>(spark) / (kSparks + 1);
    Sprite sprite =
        sized_sprite(&painted_glow(), path(progress - 0.035F * static_cast<float>(spark)),
                     std::min(projectile.size, 48.0F) * strength, projectile.color);
    sprite.opacity = 0.6F * strength;
    context.list.sprites.push_back(sprite);
  }
  Sprite sprite = sized_sprite(projectile.picture.frame_at(time.elapsed, true), path(progress),
                               projectile.size, projectile.color);
  const Vec2 direction = path(progress + 0.02F) - path(progress - 0.02F);
  sprite.flip = to.x < from.x;
  const float side = sprite.flip ? -1 : 1;
  sprite.turn = std::atan2(direction.y * side, direction.x * side) / kRadiansPerDegree +
                projectile.spin * time.seconds() * side;
  context.list.sprites.push_back(sprite);
}

struct ParticleParams {
  Picture picture{};
  int count = 0;
  float size = 0;
  float speed = 0;
  float angle = 0;
  float spread = 0;
  float gravity = 0;
  float radius = 0;
  float spin = 0;
  Color color{};
  AttachPoint point{};
};

ParticleParams read_particles(EffectReader& reader) {
  return {.picture = reader.picture("dot"),
          .count = reader.whole("count", 12, 1, kMaxParticles),
          .size = reader.size(14),
          .speed = reader.number("speed", 220),
          .angle = reader.number("angle", 90),
          .spread = reader.number("spread", 360),
          .gravity = reader.number("gravity", 0),
          .radius = reader.number("radius", 0),
          .spin = reader.number("spin", 0),
          .color = reader.color(),
          .point = reader.attach_point()};
}

void draw_particles(const ParticleParams& burst, DrawContext& context) {
  const auto unit = context.unit_at_start();
  if (!unit) {
    return;
  }
  const float progress = context.time.progress();
  const float seconds = context.time.seconds();
  const Vec2 origin = unit->position_of(burst.point);
  const float scale = unit->placement.scale;
  for (int left = burst.count; left > 0; --left) {
    // A dead particle draws its random numbers too, so that the others keep theirs.
    const float angle =
        (burst.angle + burst.spread * context.random(-0.5F, 0.5F)) * kRadiansPerDegree;
    const float speed = burst.speed * context.random(0.35F, 1);
    const Vec2 start{burst.radius * context.random(-1, 1), burst.radius * context.random(-1, 1)};
    const float age = progress / context.random(0.6F, 1);
    const float size = burst.size * context.random(0.6F, 1.1F);
    const float spin = burst.spin * context.random(-1, 1);
    if (age >= 1) {
      continue;
    }
    const Vec2 flown = Vec2{std::cos(angle) * unit->forwards(), -std::sin(angle)} *
                       (speed * seconds * (1 - 0.35F * progress));
    const Vec2 fallen{0, burst.gravity * seconds * seconds / 2};
    Sprite sprite = sized_sprite(burst.picture.frame_at(context.time.elapsed, true),
                                 origin + (start + flown + fallen) * scale,
                                 size * scale * (1 - 0.4F * age), burst.color);
    sprite.turn = spin * seconds;
    sprite.opacity = fade_out(age, 0.5F);
    context.list.sprites.push_back(sprite);
  }
}

}  // namespace

std::vector<EffectType> picture_effects() {
  return {
      EffectType("sprite", "a sprite", "Plays a picture over the unit.",
                 {picture_key(),
                  size_key(),
                  {"grow", Form::real, "Its size at the end, as a factor."},
                  {"turn", Form::real, "Degrees."},
                  spin_key(),
                  color_key(),
                  place_key(),
                  socket_key(),
                  offset_key(),
                  layer_key(),
                  blend_key()},
                 read_sprite, draw_sprite, {.ms = 300, .curve = Ease::out, .in_states = true}),
      EffectType("projectile", "a projectile", "Throws a picture from one unit to each target.",
                 {picture_key(),
                  size_key(),
                  {"arc", Form::real, "The height of its flight."},
                  spin_key(),
                  color_key(),
                  {"trail", Form::boolean, "Whether sparks follow it."},
                  from_key(),
                  socket_key(),
                  to_socket_key(),
                  layer_key(),
                  blend_key()},
                 read_projectile, draw_projectile,
                 {.ends_at_cue = true, .instances = Instances::per_target}),
      EffectType("particles", "a burst of particles", "Emits particles from the unit.",
                 {picture_key(),
                  {"count", Form::integer, "How many."},
                  size_key(),
                  {"speed", Form::real, "Pixels a second, at most."},
                  {"angle", Form::real, "Degrees up from forwards."},
                  {"spread", Form::real, "Degrees around that angle; 360 is all round."},
                  {"gravity", Form::real, "Pixels a second gained downwards each second."},
                  {"radius", Form::real, "How far from the place they may start."},
                  spin_key(),
                  color_key(),
                  place_key(),
                  socket_key(),
                  offset_key(),
                  layer_key(),
                  blend_key()},
                 read_particles, draw_particles, {.ms = 500, .in_states = true, .is_motion = true}),
  };
}

}  // namespace cardtree::view
