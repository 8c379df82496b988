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

#ifdef _WIN32
/// Both cmd and PowerShell take double quotes, but each obeys some signs inside them. Only
/// PowerShell has quotes in which nothing is obeyed. It takes curly quotes for straight ones.
static std::string quoted_for_windows(std::string_view text) {
  constexpr std::u32string_view kObeyed = U"\"$`%!\u201C\u201D\u201E";
  constexpr std::u32string_view kSingleQuotes = U"'\u2018\u2019\u201A\u201B";
  bool fits_both = !text.ends_with('\\');
  std::string single = "'";
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view before = rest;
    const char32_t character = take_character(rest);
    const std::string_view bytes = before.substr(0, before.size() - rest.size());
    fits_both &= kObeyed.find(character) == std::u32string_view::npos;
    single += bytes;
    single += kSingleQuotes.find(character) == std::u32string_view::npos ? "" : bytes;
  }
  return fits_both ? fmt::format("\"{}\"", text) : single + "'";
}
#endif

std::string shell_word(std::string_view text) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:";
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string_view::npos) {
    return std::string{text};
  }
#ifdef _WIN32
  return quoted_for_windows(text);
#else
  std::string quoted = "'";
  for (const char letter : text) {
    quoted += letter == '\'' ? "'\\''" : std::string{letter};
  }
  return quoted + "'";
#endif
}

}  // namespace cardtree
