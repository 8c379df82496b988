#pragma once

#include <string>
#include <string_view>

#include "tests/support/process.hpp"
#include "view/assets/image.hpp"

namespace cardtree::test {

/// Opaque, with no two pixels alike.
view::Pixels pattern(int width, int height);
void write_image(const ScratchFolder& folder, const std::string& name, const view::Pixels& pixels);

/// Writes `name`.json and its image: an Aseprite hash of 8 by 8 frames named f0, f1, ..., each of
/// 50 ms, with these tags. Returns the JSON's path.
std::filesystem::path write_aseprite(const ScratchFolder& folder, const std::string& name,
                                     int frames, std::string_view tags);

}  // namespace cardtree::test
