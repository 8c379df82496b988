#include "app/cli/flags.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>

namespace cardtree::app {

std::string Flags::between(double least, double most) {
  return fmt::format("a number from {} to {}", least, most);
}

std::string Flags::read(const std::string& text, std::string& value) {
  value = text;
  return "";
}

std::string Flags::read(const std::string& text, std::filesystem::path& value) {
  value = text;
  return text.empty() ? "a path" : "";
}

std::string Flags::read(const std::string& text, double& value) {
  char* stop = nullptr;
  value = std::strtod(text.c_str(), &stop);
  return !text.empty() && *stop == '\0' && std::isfinite(value) ? "" : "a number";
}

void Flags::bind(Flag& flag, bool& variable) {
  flag.store = [&variable](const std::string&) {
    variable = true;
    return std::string{};
  };
}

}  // namespace cardtree::app
