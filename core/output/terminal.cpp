#include "core/output/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "core/base/utf8.hpp"

namespace cardtree {

std::string on_one_line(std::string_view text) { return without_controls(text); }

std::string safe_in_terminal(std::string_view text) {
  const auto is_plain = [](char byte) {
    return (byte >= ' ' && byte <= '~') || byte == '\n' || byte == '\t';
  };
  std::string safe;
  safe.reserve(text.size());
  while (!text.empty()) {
    const auto plain =
        static_cast<std::size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
    // A CSV ends its lines with both.
    const std::size_t kept = text.starts_with("\r\n") ? 2 : plain;
    safe += text.substr(0, kept);
    text.remove_prefix(kept);
    if (kept == 0) {
      const char32_t character = take_character(text);
      safe += is_control(character) ? fmt::format("\\u{:04x}", std::uint32_t{character})
                                    : encode_character(character);
    }
  }
  return safe;
}

std::string shell_word(std::string_view text) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:";
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string_view::npos) {
    return std::string{text};
  }
  std::string quoted = "'";
  for (const char letter : text) {
    quoted += letter == '\'' ? "'\\''" : std::string{letter};
  }
  return quoted + "'";
}

}  // namespace cardtree
