#pragma once

#include <memory>
#include <string_view>

#include "view/assets/assets.hpp"
#include "view/theme/theme.hpp"

namespace cardtree::view {

/// Reads each pack's theme.json, and lays it over those before it. It never fails: see
/// `Theme::faults`.
std::unique_ptr<const Theme> read_theme(const Content& content, const Assets& assets);

/// data/std/theme.json. The build writes this function, so that there is a whole theme even if that
/// file is broken, or the packs came from memory.
std::string_view standard_theme_text();

}  // namespace cardtree::view
