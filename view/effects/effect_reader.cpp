#include "view/effects/effect_reader.hpp"

#include <cassert>
#include <utility>

#include "view/assets/placeholders.hpp"
#include "view/effects/part_effect.hpp"

namespace cardtree::view {

Key word_key(std::string_view name, std::string_view doc, std::span<const std::string_view> words) {
  return {.name = name, .form = Form::word, .doc = doc, .words = {words.begin(), words.end()}};
}

Key color_key() { return {"color", Form::string, "#rgb, #rrggbb or #rrggbbaa."}; }
Key size_key() { return {"size", Form::real, "Its longer side, in pixels."}; }
Key picture_key() { return {"picture", Form::string, "A frame or clip, as name or sheet/name."}; }
Key place_key() { return word_key("place", "Where on the unit it is.", kPlaceWords); }
Key socket_key() { return {"socket", Form::string, "A socket of the unit's actor."}; }
Key to_socket_key() { return {"to_socket", Form::string, "A socket of the target's actor."}; }
Key from_key() { return word_key("from", "The unit that it sets out from.", kFromWords); }
Key layer_key() {
  return word_key("layer", "Behind the units, in front of them, or over the HUD.", kLayerWords);
}
Key blend_key() {
  return word_key("blend", "Whether it covers what is behind, or adds light.", kBlendWords);
}
Key offset_key() {
  return {"offset", Form::real, "Pixels forwards and down, as [x, y].", Count::list};
}

const Json& EffectReader::json(std::string_view key) const {
  assert(schema().find(key) != nullptr && "the effect's row must list each key that it reads");
  return json_[key];
}

float EffectReader::number(std::string_view key, float otherwise) {
  return values_.real(json(key)).value_or(otherwise);
}

float EffectReader::number(std::string_view key, float otherwise, float least, float most) {
  return values_.real(json(key), least, most).value_or(otherwise);
}

int EffectReader::whole(std::string_view key, int otherwise, int least, int most) {
  return values_.whole(json(key), least, most).value_or(otherwise);
}

Vec2 EffectReader::pair(std::string_view key, Vec2 otherwise) {
  return values_.pair(json(key)).value_or(otherwise);
}

Color EffectReader::color() { return values_.color(json("color")).value_or(Color{}); }

float EffectReader::size(float otherwise) { return number("size", otherwise, 0, 4000); }

Picture EffectReader::picture(std::string_view otherwise) {
  const Picture shape{.frame = painted_shapes().frame(otherwise)};
  assert(shape.frame != nullptr);
  return has("picture") ? assets_.require_picture(json("picture"), values_).value_or(shape) : shape;
}

AttachPoint EffectReader::attach_point() {
  using Place = AttachPoint::Place;
  return {word_in<Place>(json("place"), kPlaceWords).value_or(Place::body), pair("offset"),
          json("socket").text()};
}

Route EffectReader::route() const { return {json("socket").text(), json("to_socket").text()}; }

Sound EffectReader::sound(std::string_view key) {
  const Sound* named = assets_.require_sound(json(key), values_);
  return named != nullptr ? *named : Sound{};
}

std::optional<Loop> EffectReader::loop(std::string_view key) {
  return assets_.require_loop(json(key), values_);
}

void EffectReader::error(std::string message) { values_.error(json_.where(), std::move(message)); }

}  // namespace cardtree::view
