#include "app/cli/console.hpp"

#include <cstdio>
#include <string>

namespace cardtree::app {

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void print_json(const Json& json) { print(to_string(json, JsonLayout::readable)); }

void print_error(std::string_view text) {
  std::fflush(stdout);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void report(const Diagnostics& diagnostics) { print_error(to_string(diagnostics)); }

Exit wrong_usage(std::string_view message) {
  report({{.message = std::string{message}}});
  return Exit::wrong_usage;
}

}  // namespace cardtree::app
