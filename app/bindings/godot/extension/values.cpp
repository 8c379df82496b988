#include "app/bindings/godot/extension/values.hpp"

#include <rapidjson/reader.h>

#include <cassert>
#include <vector>

namespace cardtree::godot {
namespace {

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names these.
/// Builds a value as RapidJSON reads it.
class Builder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
 public:
  bool Null() { return push({}); }
  bool Bool(bool value) { return push(value); }
  bool Int(int value) { return push(value); }
  bool Uint(unsigned value) { return Int64(value); }
  bool Int64(std::int64_t value) { return push(value); }
  /// A number past the largest `int` wraps round, as a seed does.
  bool Uint64(std::uint64_t value) { return Int64(static_cast<std::int64_t>(value)); }
  bool Double(double value) { return push(value); }
  bool String(const char* text, rapidjson::SizeType size, bool) {
    return push(std::string_view(text, size));
  }

  bool EndObject(rapidjson::SizeType count) {
    Variant object = Variant::make(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
    const std::size_t first = values_.size() - 2 * std::size_t{count};
    for (std::size_t place = first; place < values_.size(); place += 2) {
      object.set(values_[place], values_[place + 1]);
    }
    values_.resize(first);
    return push(object);
  }

  bool EndArray(rapidjson::SizeType count) {
    Variant array = Variant::make(GDEXTENSION_VARIANT_TYPE_ARRAY);
    for (const Variant& item : std::span(values_).last(count)) {
      array.call("append", {item});
    }
    values_.resize(values_.size() - count);
    return push(array);
  }

  [[nodiscard]] const Variant& result() const { return values_.back(); }

 private:
  bool push(const Variant& value) {
    values_.push_back(value);
    return true;
  }

  /// The keys and values of the containers that are still open.
  std::vector<Variant> values_;
};
// NOLINTEND(readability-identifier-naming)

Variant convert(const cardtree_point& point) {
  return Variant::make(GDEXTENSION_VARIANT_TYPE_VECTOR2, {point.x, point.y});
}

Variant convert(const cardtree_rect& rect) {
  return Variant::make(GDEXTENSION_VARIANT_TYPE_RECT2, {rect.x, rect.y, rect.width, rect.height});
}

Variant convert(const cardtree_color& color) {
  return Variant::make(GDEXTENSION_VARIANT_TYPE_COLOR, {color.r, color.g, color.b, color.a});
}

Variant convert(const cardtree_marker& marker) {
  return Variant::dictionary({{"at_ms", marker.at_ms},
                              {"end_ms", marker.end_ms},
                              {"kind", marker.kind},
                              {"tree", marker.tree},
                              {"node", marker.node},
                              {"index", marker.index},
                              {"action", marker.action},
                              {"part", marker.part},
                              {"json", from_json(marker.json)}});
}

Variant convert(const cardtree_sound& sound) {
  return Variant::dictionary({{"file", sound.file},
                              {"volume", sound.volume},
                              {"pitch", sound.pitch},
                              {"pan", sound.pan},
                              {"fade_ms", sound.fade_ms}});
}

Variant convert(const cardtree_sprite& sprite) {
  Variant corners = Variant::make(GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY);
  for (const cardtree_point& corner : sprite.corners) {
    corners.call("append", {convert(corner)});
  }
  return Variant::dictionary({{"corners", corners},
                              {"tint", convert(sprite.tint)},
                              {"flash", convert(sprite.flash)},
                              {"texture", sprite.texture},
                              {"layer", sprite.layer},
                              {"additive", sprite.additive != 0}});
}

Variant convert(const cardtree_text& text) {
  return Variant::dictionary({{"text", text.text},
                              {"center", convert(text.center)},
                              {"color", convert(text.color)},
                              {"size", text.size},
                              {"icon", text.icon}});
}

Variant convert(const cardtree_place& place) {
  return Variant::dictionary({{"target", place.target},
                              {"bounds", convert(place.bounds)},
                              {"slot", convert(place.slot)},
                              {"position", convert(place.position)},
                              {"opacity", place.opacity}});
}

template <typename Item>
Variant convert(const Item* const* items, std::int32_t count) {
  Variant array = Variant::make(GDEXTENSION_VARIANT_TYPE_ARRAY);
  for (const Item* item : std::span(items, static_cast<std::size_t>(count))) {
    array.call("append", {convert(*item)});
  }
  return array;
}

/// Silence is an empty Dictionary.
Variant convert_loop(const cardtree_sound* loop) {
  return loop != nullptr ? convert(*loop) : Variant::dictionary({});
}

}  // namespace

Variant from_json(const char* text) {
  rapidjson::StringStream stream(text);
  rapidjson::Reader reader;
  Builder builder;
  reader.Parse<rapidjson::kParseFullPrecisionFlag>(stream, builder);
  assert(!reader.HasParseError());
  return builder.result();
}

Variant to_variant(const cardtree_tick& tick) {
  return Variant::dictionary({{"now_ms", tick.now_ms},
                              {"end_ms", tick.end_ms},
                              {"trees", tick.trees},
                              {"trees_ended", tick.trees_ended},
                              {"markers", convert(tick.markers, tick.marker_count)},
                              {"sounds", convert(tick.sounds, tick.sound_count)},
                              {"music", convert_loop(tick.music)},
                              {"ambience", convert_loop(tick.ambience)}});
}

Variant to_variant(const cardtree_draw_list& list) {
  return Variant::dictionary({{"sprites", convert(list.sprites, list.sprite_count)},
                              {"texts", convert(list.texts, list.text_count)},
                              {"units", convert(list.units, list.unit_count)},
                              {"tiles", convert(list.tiles, list.tile_count)},
                              {"moving", list.moving != 0}});
}

Variant to_variant(const cardtree_texture& texture) {
  const auto size = static_cast<std::size_t>(texture.width) * texture.height * 4;
  return Variant::dictionary({{"width", texture.width},
                              {"height", texture.height},
                              {"rgba", Variant::bytes({texture.rgba, size})},
                              {"smooth", texture.smooth != 0}});
}

}  // namespace cardtree::godot
