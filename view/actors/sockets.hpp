#pragma once

#include <map>
#include <string>
#include <vector>

#include "view/assets/draw_list.hpp"
#include "view/assets/value_reader.hpp"

namespace cardtree::view {

/// An actor's named points, such as its hand. Each has a place on every frame of the actor's sheet,
/// in pixels from the top left of the untrimmed frame.
using Sockets = std::map<std::string, std::vector<Vec2>, std::less<>>;

/// The sheet's slices, and then what an actor's key `sockets` adds or replaces.
Sockets read_sockets(const Sheet& sheet, const Json& written, ValueReader& reader);

/// Where a point of a sprite's frame lies on the stage.
Vec2 point_on_stage(const Sprite& sprite, Vec2 point);

}  // namespace cardtree::view
