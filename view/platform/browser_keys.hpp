#pragma once

#include <string_view>

namespace cardtree::gui {

/// The character that a browser's key event types, or 0 for a named key such as "Enter".
char32_t typed_character(std::string_view key);

/// The `Input::key` for the `key` and `code` of a browser's key event, or 0 if no screen uses it.
/// As on a desktop, a key is what it types, the digit row is always digits, and a layout that is
/// not Latin has the US letters.
char32_t browser_keycode(std::string_view key, std::string_view code);

}  // namespace cardtree::gui
