#include "view/platform/browser_keys.hpp"

#include <array>
#include <cctype>
#include <utility>

#include "core/base/utf8.hpp"
#include "view/platform/input.hpp"

namespace cardtree::gui {
namespace {

/// The other function keys are left to the browser and the page.
constexpr auto kBrowserKeys = std::to_array<std::pair<std::string_view, char32_t>>({
    {"Enter", key_enter},
    {"Tab", key_tab},
    {"Escape", key_escape},
    {"ArrowLeft", key_left},
    {"ArrowRight", key_right},
    {"ArrowUp", key_up},
    {"ArrowDown", key_down},
    {"PageUp", key_page_up},
    {"PageDown", key_page_down},
    {"F1", key_f1},
    {"F8", key_f8},
    {"+", U'='},
    {"=", U'='},
    {"-", U'-'},
});

}  // namespace

char32_t typed_character(std::string_view key) {
  const char32_t first = key.empty() ? 0 : take_character(key);
  return key.empty() ? first : 0;
}

char32_t browser_keycode(std::string_view key, std::string_view code) {
  for (const auto& [name, keycode] : kBrowserKeys) {
    if (name == key) {
      return keycode;
    }
  }
  const char32_t typed = typed_character(key);
  const bool is_ascii = typed >= U' ' && typed <= U'~';
  if (code.starts_with("Digit") || (!is_ascii && code.starts_with("Key"))) {
    return static_cast<char32_t>(code.back());
  }
  return is_ascii ? std::toupper(static_cast<int>(typed)) : 0;
}

}  // namespace cardtree::gui
