#include "core/base/utf8.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cassert>

namespace cardtree {
namespace {

constexpr std::size_t kLongestCharacter = 4;

}  // namespace

char32_t take_character(std::string_view& text) {
  assert(!text.empty());
  utf8proc_int32_t character = 0;
  const utf8proc_ssize_t length = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
  text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
  return length > 0 ? static_cast<char32_t>(character) : kReplacementCharacter;
}

std::string encode_character(char32_t character) {
  std::array<utf8proc_uint8_t, kLongestCharacter> bytes{};
  const utf8proc_ssize_t length =
      utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
  return {bytes.begin(), bytes.begin() + length};
}

std::size_t character_start(std::string_view text, std::size_t offset) {
  for (std::size_t start = offset - std::min(offset, kLongestCharacter - 1);
       start < offset && offset < text.size(); ++start) {
    std::string_view rest = text.substr(start);
    take_character(rest);
    if (text.size() - rest.size() > offset) {
      return start;
    }
  }
  return offset;
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) {
    take_character(text);
  }
  return count;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const auto character = static_cast<utf8proc_int32_t>(take_character(text));
    width += static_cast<std::size_t>(utf8proc_charwidth(character));
  }
  return width;
}

bool is_control(char32_t character) {
  const auto within = [&](char32_t first, char32_t last) {
    return character >= first && character <= last;
  };
  return character < ' ' || within(0x7F, 0x9F) || character == 0x061C || within(0x200E, 0x200F) ||
         within(0x2028, 0x202E) || within(0x2066, 0x2069);
}

std::string without_controls(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    shown += is_control(character) ? " " : encode_character(character);
  }
  return shown;
}

bool is_lower_case(char32_t character) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(character)) == UTF8PROC_CATEGORY_LL;
}

std::string lower_case(std::string_view text) {
  std::string lower;
  while (!text.empty()) {
    const std::string_view before = text;
    if (const char32_t character = take_character(text); character == kReplacementCharacter) {
      lower += before.substr(0, before.size() - text.size());
    } else {
      lower += encode_character(
          static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(character))));
    }
  }
  return lower;
}

}  // namespace cardtree
