#include "view/actors/sockets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "view/assets/written_sheets.hpp"

namespace cardtree::view {
namespace {

/// `[x, y]`, or a list of those. Empty, with an error, for anything else.
std::vector<Vec2> read_points(const Json& json, ValueReader& reader) {
  const bool is_list = !json.items().empty() && json.items().front().is_array();
  std::vector<Vec2> points;
  for (const Json& item : is_list ? std::span(json.items()) : std::span(&json, 1)) {
    if (item.items().size() != 2 || !item.items()[0].real() || !item.items()[1].real()) {
      reader.error(item.where(), "a socket's place must be two numbers, [x, y]");
      return {};
    }
    points.push_back(reader.pair(item).value_or(Vec2{}));
  }
  return points;
}

/// The first clip that is named gives the place on all other frames. Within a clip, the last point
/// serves for the frames that are left.
std::vector<Vec2> read_socket(const Sheet& sheet, const Json& json, ValueReader& reader) {
  std::vector<Vec2> places;
  if (!json.is_object()) {
    if (const std::vector<Vec2> points = read_points(json, reader); !points.empty()) {
      for (std::size_t frame = 0; frame < sheet.frames.size(); ++frame) {
        places.push_back(points[std::min(frame, points.size() - 1)]);
      }
    }
  }
  for (const Json::Member& entry : json.members()) {
    const std::vector<Vec2> points = read_points(entry.value, reader);
    const Clip* clip = sheet.clip(entry.key);
    if (clip == nullptr) {
      reader.warn(entry.where, fmt::format("the sheet '{}' has no clip '{}'", sheet.id, entry.key),
                  list_clips(sheet));
    } else if (!points.empty()) {
      places.resize(sheet.frames.size(), points.front());
      for (std::size_t step = 0; step < clip->steps.size(); ++step) {
        places[clip->steps[step].frame] = points[std::min(step, points.size() - 1)];
      }
    }
  }
  return places;
}

/// Before its first key, a slice is where that key puts it.
std::vector<Vec2> places_of_slice(const Sheet& sheet, const Slice& slice) {
  std::vector<Vec2> places;
  places.reserve(sheet.frames.size());
  for (const SpriteFrame& frame : sheet.frames) {
    const Slice::Key* found = slice.key_on(frame);
    const Slice::Key& key = found != nullptr ? *found : slice.keys.front();
    places.push_back(key.pivot.value_or(key.bounds.centre()));
  }
  return places;
}

}  // namespace

Sockets read_sockets(const Sheet& sheet, const Json& written, ValueReader& reader) {
  Sockets sockets;
  for (const Slice& slice : sheet.slices) {
    if (!slice.keys.empty()) {
      sockets.try_emplace(slice.name, places_of_slice(sheet, slice));
    }
  }
  for (const Json::Member& entry : written.members()) {
    if (std::vector<Vec2> places = read_socket(sheet, entry.value, reader); !places.empty()) {
      sockets[entry.key] = std::move(places);
    }
  }
  return sockets;
}

Vec2 point_on_stage(const Sprite& sprite, Vec2 point) {
  const SpriteFrame& frame = *sprite.frame;
  const float x = (point.x * frame.unit - sprite.anchor.x * frame.size().x) *
                  (sprite.flip ? -sprite.scale.x : sprite.scale.x);
  const float y = (point.y * frame.unit - sprite.anchor.y * frame.size().y) * sprite.scale.y;
  const float radians = sprite.turn * std::numbers::pi_v<float> / 180;
  return sprite.position + Vec2{x * std::cos(radians) - y * std::sin(radians),
                                x * std::sin(radians) + y * std::cos(radians)};
}

}  // namespace cardtree::view
