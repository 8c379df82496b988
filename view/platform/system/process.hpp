#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cardtree/result.hpp"

namespace cardtree::platform {

/// Gives the next block of bytes, or none at the end.
using ByteSource = std::function<std::optional<std::vector<std::uint8_t>>()>;

/// Runs a program from the PATH, with no shell, and writes `input` to its standard input. The first
/// word names it. True if it read everything and exited with 0; an error if it could not start.
/// If Ctrl-C ends this program, it ends that one first.
Result<bool> pipe_to_program(std::vector<std::string> words, const ByteSource& input);

}  // namespace cardtree::platform
