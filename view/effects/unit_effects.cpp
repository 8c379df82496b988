// Effects that change how a unit or a card itself is drawn.
#include <array>
#include <cstdint>
#include <optional>

#include "view/effects/effect_table.hpp"

namespace cardtree::view {
namespace {

struct MoveParams {
  enum class Goal : std::uint8_t { target, home, centre };
  static constexpr std::array<std::string_view, 3> kGoalWords{"target", "home", "centre"};

  std::optional<Goal> to{};
  Vec2 by{};
  float arc = 0;
};

MoveParams read_move(EffectReader& reader) {
  if (!reader.has("to") && !reader.has("by") && !reader.has("arc")) {
    reader.error("a move needs 'to', 'by' or 'arc'");
  }
  return {.to = word_in<MoveParams::Goal>(reader.json("to"), MoveParams::kGoalWords),
          .by = reader.pair("by"),
          .arc = reader.number("arc", 0)};
}

Vec2 position_of_goal(MoveParams::Goal goal, const Placement& own, const Placement* target) {
  // The two bodies overlap a little, so that a hit looks as if it lands.
  constexpr float kReach = 0.9F;
  if (goal == MoveParams::Goal::centre) {
    return {kStageWidth / 2, kGroundLine};
  }
  if (goal == MoveParams::Goal::home || target == nullptr) {
    return own.home;
  }
  return target->home - Vec2{facing(own.unit) * kReach * (target->bounds.w + own.bounds.w) / 2, 0};
}

/// A card's home is wherever the HUD puts it, so there its position is only an offset.
Vec2 position_of_card(MoveParams::Goal goal, Vec2 centre, const Placement* target) {
  if (goal == MoveParams::Goal::home) {
    return {};
  }
  return goal == MoveParams::Goal::target && target != nullptr ? target->bounds.centre() : centre;
}

void apply_move(const MoveParams& move, TweenContext& context) {
  const Placement& own = context.own;
  UnitTransform& transform = context.transform;
  Vec2 goal = transform.position;
  if (move.to && context.card_centre) {
    goal = position_of_card(*move.to, *context.card_centre, context.target);
    const float away = move.to == MoveParams::Goal::home ? 0 : 1;
    transform.away = mix(transform.away, away, context.time.eased());
  } else if (move.to) {
    goal = position_of_goal(*move.to, own, context.target);
  }
  const Vec2 by = Vec2{move.by.x * facing(own.unit), move.by.y} * own.scale;
  const float progress = context.time.progress();
  transform.position = mix(transform.position, goal + by, context.time.eased());
  transform.lift += move.arc * 4 * progress * (1 - progress);
}

Color read_tint(EffectReader& reader) { return reader.color(); }

void apply_tint(const Color& to, TweenContext& context) {
  context.transform.tint = mix_tints(context.transform.tint, to, context.time.eased());
}

Vec2 read_scale(EffectReader& reader) {
  const float both = reader.number("to", 1);
  return reader.pair("to", {both, both});
}

void apply_scale(const Vec2& to, TweenContext& context) {
  const Vec2 goal{context.base.scale.x * to.x, context.base.scale.y * to.y};
  context.transform.scale = mix(context.transform.scale, goal, context.time.eased());
}

float read_turn(EffectReader& reader) { return reader.number("to", 0); }

void apply_turn(const float& to, TweenContext& context) {
  const float goal = context.base.turn + to;
  context.transform.turn = mix(context.transform.turn, goal, context.time.eased());
}

float read_fade(EffectReader& reader) { return reader.number("to", 1, 0, 1); }

void apply_fade(const float& to, TweenContext& context) {
  const float goal = context.base.opacity * to;
  context.transform.opacity = mix(context.transform.opacity, goal, context.time.eased());
}

Color read_flash(EffectReader& reader) { return reader.color(); }

void apply_flash(const Color& color, ColorContext& context) {
  context.flash = color;
  context.flash.a *= 0.7F * (1 - context.time.eased());
}

}  // namespace

std::vector<EffectType> unit_effects() {
  return {
      EffectType("move", "a move", "Moves the unit.",
                 {word_key("to", "Where to go.", MoveParams::kGoalWords),
                  {"by", Form::real, "Pixels forwards and down, as [x, y].", Count::list},
                  {"arc", Form::real, "The height of a hop."}},
                 read_move, apply_move, {.curve = Ease::in_out, .pair_key = "by"}),
      EffectType("scale", "a scale", "Grows or squashes the unit.",
                 {{"to", Form::real, "A factor, or [x, y].", Count::one_or_list, true}}, read_scale,
                 apply_scale, {.curve = Ease::in_out}),
      EffectType("tint", "a tint", "Colours the unit until its action ends.", {color_key()},
                 read_tint, apply_tint, {.ms = 120}),
      EffectType("turn", "a turn", "Leans the unit.",
                 {{"to", Form::real, "Degrees, leaning forwards.", Count::one, true}}, read_turn,
                 apply_turn, {.curve = Ease::in_out}),
      EffectType("fade", "a fade", "Fades the unit.",
                 {{"to", Form::real, "An opacity from 0 to 1.", Count::one, true}}, read_fade,
                 apply_fade, {.curve = Ease::in_out}),
      EffectType("flash", "a flash", "Floods the unit with a colour that dies away.", {color_key()},
                 read_flash, apply_flash, {.ms = 180, .in_states = true, .is_motion = true}),
  };
}

}  // namespace cardtree::view
