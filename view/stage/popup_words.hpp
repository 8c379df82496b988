#pragma once

#include <string>

#include "view/assets/draw_list.hpp"

namespace cardtree::view {

/// A status that is either there or not, and so is shown with no count.
bool never_stacks(const Definition& status);

/// All that a popup says. `name` is that of `FloatingText::named`, if it has one.
std::string popup_words(const FloatingText& popup, const std::string& name);

}  // namespace cardtree::view
