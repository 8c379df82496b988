#include "view/effects/effect_type.hpp"

#include <cassert>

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

}  // namespace

Schema EffectType::schema_with_common_keys(std::string_view noun, std::vector<Key> keys) {
  assert(!keys.empty() && "a shorthand stands for the effect's first key");
  keys.push_back({"at", Form::any, R"(When it starts within the part: ms, "cue" or "show".)"});
  keys.push_back({"ms", Form::integer, "Its length."});
  keys.push_back(word_key("ease", "Its curve.", kEaseWords));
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
  effect.curve = word_in<Ease>(object["ease"], kEaseWords).value_or(options_.curve);
  effect.on = word_in<ShowOn>(object["on"], kShowOnWords);
  read_start(object["at"], effect, values);
  // A state has no part to take a length from, and no action for a tween or a popup.
  assert(!options_.in_states ||
         (effect.ms && !effect.takes<TweenContext>() && !effect.takes<PopupContext>()));
  return effect;
}

}  // namespace cardtree::view
