#pragma once

#include <cstddef>

#include "cardtree/json.hpp"
#include "view/assets/sheet.hpp"

namespace cardtree::view {

/// Adds a clip for each of `meta.frameTags`, and the pivots of `meta.slices`. Their frame numbers
/// count from the sheet's frame `first`. A tag that cannot be played only adds a warning.
void read_aseprite_meta(const Json& meta, std::size_t first, Sheet& sheet, Diagnostics& warnings);

}  // namespace cardtree::view
