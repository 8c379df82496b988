#pragma once

#include <string_view>

#include "app/cli/subcommand.hpp"
#include "cardtree/json.hpp"
#include "cardtree/result.hpp"

// All output goes through these, which escape the characters that a terminal would obey. So each
// call must be given whole characters.
namespace cardtree::app {

/// Writes to standard output. A failure to write turns the exit status into `Exit::failure`.
void print(std::string_view text);
void print_json(const Json& json);

/// Writes to standard error, after all that was printed before.
void print_error(std::string_view text);
/// Writes errors and warnings to standard error.
void report(const Diagnostics& diagnostics);
/// Reports flags that do not go together, and gives the status for that.
Exit wrong_usage(std::string_view message);

}  // namespace cardtree::app
