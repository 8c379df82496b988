#pragma once

#include <string>
#include <string_view>

// For those who must know every character that may be drawn, before any is.
namespace cardtree::gui {

/// What the screens, the tools and the grammar write in this language, although no pack may have
/// it. ASCII is left out.
std::string engines_characters(std::string_view language);

/// With "é" or "한" in place of its parts, as it is drawn.
std::string composed(std::string_view text);

/// The text's characters, and those into which generated text may inflect them.
std::u32string with_inflections(std::string_view text);

}  // namespace cardtree::gui
