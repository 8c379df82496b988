#pragma once

#include "view/assets/assets.hpp"

namespace cardtree::view {

/// Decodes every image and sound, and warns of each that would not be shown or played. Also warns
/// of the pictures and sounds under `assets/` that are passed over.
void check_assets(const Content& content, const Assets& assets, Diagnostics& warnings);

}  // namespace cardtree::view
