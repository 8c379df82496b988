#pragma once

#include "cardtree/content.hpp"
#include "view/theme/theme.hpp"

namespace cardtree::gui {

/// A warning for each card, relic or potion whose text is cut off on its face, in any language,
/// upgraded or not. It measures with the window's fonts, and finds nothing where there are none.
Diagnostics check_card_fit(const Content& content, const view::Theme& theme);

}  // namespace cardtree::gui
