#pragma once

#include <string>

#include "cardtree/result.hpp"
#include "view/assets/image.hpp"

namespace cardtree::app {

/// Draws the icon into the blank pictures that the Windows player keeps for it, so that Explorer
/// and the taskbar show it. Nothing else in the program moves or changes. The icon is square.
Result<void> set_exe_icon(std::string& exe, const view::Pixels& icon);

/// Those blank pictures, end to end.
std::string blank_exe_icons();

}  // namespace cardtree::app
