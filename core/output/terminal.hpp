#pragma once

#include <string>
#include <string_view>

namespace cardtree {

/// The text with a space for each control character, so that it holds no escape sequence and no
/// line break.
std::string on_one_line(std::string_view text);

/// The text with each control character written as `\u001b` is, except for tabs and line ends. JSON
/// keeps its meaning, since that is how its strings escape them.
std::string safe_in_terminal(std::string_view text);

/// The text as one word of a command for this system's shell: quoted, unless it is plain.
std::string shell_word(std::string_view text);

}  // namespace cardtree
