#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "cardtree/json.hpp"
#include "view/assets/image.hpp"

namespace cardtree::view {

/// What lies in the place of a picture, sound or font until a host has downloaded it. Packs load
/// as they would with the real file. A picture is drawn blurred, a sound is silent and a font is
/// passed over, all with no warning.
struct Interim {
  /// For a picture: its true `width` and `height`, and under `solid` what `solid_area` gives.
  Json facts = Json::object();
  /// A small copy of the picture, from `encode_thumbnail`.
  std::string thumbnail{};
};

std::string encode_interim(const Interim& interim);
/// None for the bytes of any other file.
std::optional<Interim> decode_interim(std::string_view bytes);
/// None for any other file, of which it reads only the start.
std::optional<Interim> read_interim(const std::filesystem::path& file);

/// A JPEG of twice the height, which is a fifth the size of a PNG: the colours over black, and
/// below them the alpha.
std::string encode_thumbnail(const Pixels& picture);
/// The picture, from that JPEG's pixels.
Pixels picture_in_thumbnail(const Pixels& thumbnail);

}  // namespace cardtree::view
