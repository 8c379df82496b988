// Effects that tell the player something, in words, numbers or icons.
#include <string>

#include "view/assets/placeholders.hpp"
#include "view/effects/effect_table.hpp"

namespace cardtree::view {
namespace {

struct FloatParams {
  /// A string, or strings by language.
  Json text{};
  /// The name of one of the action's arguments or results.
  std::string number{};
  Color color{};
  float size = 0;
};

FloatParams read_float(EffectReader& reader) {
  if (!reader.has("text") && !reader.has("number")) {
    reader.error("a floating text needs 'text' or 'number'");
  }
  return {.text = reader.json("text"),
          .number = reader.json("number").text(),
          .color = reader.color(),
          .size = reader.number("size", 30, 1, 400)};
}

void apply_float(const FloatParams& params, PopupContext& context) {
  context.text = {.size = params.size, .color = params.color};
  if (const auto number = context.tree.number(context.node, params.number)) {
    context.text.text = std::to_string(*number);
  }
  context.phrase = params.text.is_null() ? nullptr : &params.text;
}

float read_badge(EffectReader& reader) { return reader.size(56); }

void draw_badge(const float& full_size, DrawContext& context) {
  const auto unit = context.unit();
  const Node* node = context.node();
  const SpriteFrame* icon =
      node != nullptr && node->subject != nullptr ? context.icon(*node->subject) : nullptr;
  if (!unit || icon == nullptr) {
    return;
  }
  const float progress = context.time.progress();
  context.list.highlights.push_back(
      {node->subject, node->source, node->card, ease(Ease::pulse, progress)});
  // It rises behind the shoulder, clear of the intent above the head.
  const Vec2 position = unit->position_of(
      {.offset = {-(unit->body.x + full_size) * 0.4F, -0.15F * unit->body.y - 24 * progress}});
  const float size =
      full_size * (context.reduced_motion ? 1 : ease(Ease::back, progress * 4 + 0.1F));
  for (Sprite sprite :
       {sized_sprite(&painted_glow(), position, size * 2.2F, {1, 0.9F, 0.6F, 0.75F}),
        sized_sprite(icon, position, size, {})}) {
    sprite.opacity = fade_out(progress, 0.3F);
    context.list.sprites.push_back(sprite);
  }
}

}  // namespace

std::vector<EffectType> label_effects() {
  return {
      EffectType("float", "a floating text", "Floats words or a number over the unit.",
                 {{"text", Form::phrase, "What it says."},
                  {"number", Form::string, "The name of one of the action's arguments or results."},
                  color_key(),
                  size_key()},
                 read_float, apply_float, {.ms = 900}),
      EffectType("badge", "a badge", "Raises the icon of the relic or status at work.",
                 {size_key()}, read_badge, draw_badge, {.ms = 700}),
  };
}

}  // namespace cardtree::view
