#pragma once

#include <string>
#include <string_view>

namespace cardtree {

/// The text with a space for each control character, so that it holds no escape sequence and no
/// line break.
std::string on_one_line(std::string_view text);

/// The text as one word of a POSIX shell's command: quoted, unless it is plain.
std::string shell_word(std::string_view text);

}  // namespace cardtree
