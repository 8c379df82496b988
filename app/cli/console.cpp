#include "app/cli/console.hpp"

#include <cstdio>
#include <string>

#include "core/output/terminal.hpp"

namespace cardtree::app {
namespace {

void write_safely(std::FILE* stream, std::string_view text) {
  const std::string safe = safe_in_terminal(text);
  std::fwrite(safe.data(), 1, safe.size(), stream);
}

}  // namespace

void print(std::string_view text) { write_safely(stdout, text); }

void print_json(const Json& json) { print(to_string(json, JsonLayout::readable)); }

void print_error(std::string_view text) {
  std::fflush(stdout);
  write_safely(stderr, text);
}

void report(const Diagnostics& diagnostics) { print_error(to_string(diagnostics)); }

Exit wrong_usage(std::string_view message) {
  report({{.message = std::string{message}}});
  return Exit::wrong_usage;
}

}  // namespace cardtree::app
