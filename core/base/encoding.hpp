#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace cardtree {

/// Whether a byte of UTF-8 is not the first of its character.
constexpr bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// The terminal columns that UTF-8 text takes: two for a Korean, Chinese or Japanese character.
std::size_t display_width(std::string_view text);

/// Drops a byte order mark and turns UTF-16 into UTF-8. Other bytes pass unchanged. Gives nothing
/// for UTF-16 that is cut short or broken, and for UTF-32.
std::optional<std::string> to_utf8(std::string_view bytes);

/// Whether the text starts with a typographic single or double quote.
bool starts_with_curly_quote(std::string_view text);

/// Whether it starts with a non-breaking or a wide space.
bool starts_with_odd_space(std::string_view text);

}  // namespace cardtree
