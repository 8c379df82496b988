#pragma once

#include "view/theme/style_reader.hpp"

namespace cardtree::view {

/// Fills `theme.frames` from the keys `card`, `by_type`, `by_keyword` and `by_card` of the merged
/// JSON. With no content, it reads only the first.
void read_frames(const Json& json, const Content* content, const Assets* assets,
                 ValueReader& reader, Theme& theme);

}  // namespace cardtree::view
