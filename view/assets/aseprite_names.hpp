#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cardtree/json.hpp"
#include "view/assets/sheet.hpp"

namespace cardtree::view {

/// What the name of an exported frame tells. Aseprite's tags and slices count the sprite's own
/// frames, and the names are all that ties those to the frames of an export. By default they are
/// "{title} ({layer}) #{tag} {frame}.{extension}", less the parts that the options do not need.
struct AsepriteName {
  /// The sprite's file. In a format of the artist's own, all but the layer and the number.
  std::string title{};
  /// Empty unless layers are split.
  std::string layer{};
  /// Empty unless tags are split. `number` then counts from the start of the tag.
  std::string tag{};
  std::optional<int> number{};
  bool has_default_format = false;
};

/// One for each frame. `meta` lists the layers and tags that an artist's own format may hold.
std::vector<AsepriteName> read_aseprite_names(std::span<const SpriteFrame> frames,
                                              const Json& meta);

}  // namespace cardtree::view
