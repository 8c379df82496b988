#include "view/effects/effect_type.hpp"

#include <array>
#include <cassert>
#include <string>

namespace cardtree::view {
namespace {

void read_start(const Json& at, PartEffect& effect, ValueReader& values) {
  if (const auto time = values.ms(at)) {
    effect.at = *time;
  } else if (at.text() == "cue") {
    effect.start = PartEffect::Start::cue;
  } else if (at.text() == "show") {
    effect.start = PartEffect::Start::show;
  } else if (!at.is_null() && !is_expression_among_words(at)) {
    values.error(at.where(), R"('at' must be a whole number of ms, "cue" or "show")");
  }
}

Curve read_curve(const Json& object, Ease otherwise, ValueReader& values) {
  Curve curve{word_in<Ease>(object["ease"], kEaseWords).value_or(otherwise)};
  const Json& bezier = object["bezier"];
  if (!bezier.is_array()) {
    return curve;
  }
  if (const auto& items = bezier.items(); items.size() != 4) {
    values.error(bezier.where(), "'bezier' must be four numbers, [x1, y1, x2, y2]");
  } else if (!object["ease"].is_null()) {
    values.error(bezier.where(), "an effect may have 'ease' or 'bezier', but not both");
  } else {
    const auto x = [&](const Json& item) { return values.real(item, 0, 1).value_or(0); };
    const auto y = [&](const Json& item) { return values.real(item, -10, 10).value_or(0); };
    curve.bezier = std::array{x(items[0]), y(items[1]), x(items[2]), y(items[3])};
  }
  return curve;
}

}  // namespace

Schema EffectType::schema_with_common_keys(std::string_view noun, std::vector<Key> keys) {
  // `ms` comes first, so that it is the shorthand of an effect with no keys of its own.
  keys.push_back({"ms", Form::integer, "Its length."});
  keys.push_back({"at", Form::any, R"(When it starts within the part: ms, "cue" or "show".)"});
  keys.push_back(word_key("ease", "Its curve.", kEaseWords));
  keys.push_back(
      {"bezier", Form::real, "Its curve as two control points, [x1, y1, x2, y2].", Count::list});
  keys.push_back(word_key("on", "Whom it shows on.", kShowOnWords));
  for (Key& key : keys) {
    key.computed = key.form == Form::integer || key.form == Form::real || key.name == "at";
  }
  return {noun, std::move(keys)};
}

Key EffectType::key() const {
  return {.name = key_,
          .form = Form::object,
          .doc = doc_,
          .count = Count::one_or_list,
          .schema = &schema_,
          .shorthand = true};
}

PartEffect EffectType::read(const Json& object, const Assets& assets, ValueReader& values) const {
  EffectReader reader{object, schema_, assets, values};
  reader.default_ms = options_.ms;
  PartEffect effect{.type = this, .function = read_(reader)};
  const auto ms = values.ms(object["ms"]);
  effect.ms = ms ? ms : reader.default_ms;
  effect.linger = reader.linger;
  effect.curve = read_curve(object, options_.curve, values);
  effect.from = word_in<From>(object["from"], kFromWords).value_or(From::source);
  effect.layer = word_in<Layer>(object["layer"], kLayerWords).value_or(Layer::front);
  effect.blend = word_in<Blend>(object["blend"], kBlendWords).value_or(Blend::normal);
  effect.on = word_in<ShowOn>(object["on"], kShowOnWords);
  if (effect.on == ShowOn::card && options_.instances == Instances::per_target) {
    values.error(object["on"].where(), std::string(schema_.name) + " cannot be on a card");
  }
  read_start(object["at"], effect, values);
  // A state has no part to take a length from, and no action for a tween or a popup.
  assert(!options_.in_states ||
         (effect.ms && !effect.takes<TweenContext>() && !effect.takes<PopupContext>()));
  return effect;
}

}  // namespace cardtree::view
