#pragma once

#include "cardtree/content.hpp"
#include "view/theme/theme.hpp"

namespace cardtree::gui {

/// A warning for each of the theme's fonts that cannot be used, and for each text with characters
/// that neither those fonts nor the program's have.
Diagnostics check_fonts(const Content& content, const view::Theme& theme);

}  // namespace cardtree::gui
