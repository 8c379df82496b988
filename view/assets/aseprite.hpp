#pragma once

#include <cstddef>

#include "cardtree/json.hpp"
#include "view/assets/sheet.hpp"

namespace cardtree::view {

bool is_from_aseprite(const Json& meta);

/// Reads what Aseprite adds to an export, whose frames are the sheet's from `first` on: a clip for
/// each tag, the slices and the pivot. Split layers are stacked into further frames. A tag that
/// cannot be played only adds a warning. Does nothing for another tool's export.
void read_aseprite_meta(const Json& meta, std::size_t first, Sheet& sheet, Diagnostics& warnings);

}  // namespace cardtree::view
