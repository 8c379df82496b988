#pragma once

#include <string>
#include <string_view>

namespace cardtree {

struct DecodedText {
  std::string text{};
  /// False if the bytes were broken UTF-16 or UTF-32. `text` then ends where they broke.
  bool complete = true;
};

/// Drops a byte order mark, and turns UTF-16 or UTF-32 into UTF-8. Any other bytes pass unchecked:
/// the JSON reader checks those in strings, and a comment may hold any.
DecodedText to_utf8(std::string_view bytes);

/// The reverse: UTF-8 text in the encoding of `model`, with a byte order mark if that has one.
std::string encoded_like(std::string_view model, std::string_view text);

/// Whether the text starts with a typographic single or double quote.
bool starts_with_curly_quote(std::string_view text);

/// Whether it starts with a non-breaking or a wide space.
bool starts_with_odd_space(std::string_view text);

}  // namespace cardtree
