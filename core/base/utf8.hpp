#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Thin functions over utf8proc. They accept any bytes: one that is not UTF-8 counts as a character.
namespace cardtree {

/// What `take_character` gives for a byte that is not UTF-8.
inline constexpr char32_t kReplacementCharacter = 0xFFFD;

/// Removes the first character from text that is not empty, and returns it.
char32_t take_character(std::string_view& text);
/// The character as UTF-8.
std::string encode_character(char32_t character);
/// The offset of the character that holds the byte at `offset`. Text may be cut there.
std::size_t character_start(std::string_view text, std::size_t offset);
std::size_t count_characters(std::string_view text);

/// The terminal columns that text takes: two for a Korean character, none for a combining accent.
std::size_t display_width(std::string_view text);

/// Whether a terminal may obey the character instead of showing it: a control character, a line or
/// paragraph separator, or one that changes the direction of text.
bool is_control(char32_t character);
/// The text with a space for each such character, and U+FFFD for each byte that is not UTF-8.
std::string without_controls(std::string_view text);

bool is_lower_case(char32_t character);
std::string lower_case(std::string_view text);

}  // namespace cardtree
