#include "app/bindings/c/arguments.hpp"

#include <fmt/core.h>

#include "app/bindings/c/errors.hpp"
#include "core/base/utf8.hpp"
#include "core/content/schema.hpp"

namespace cardtree::c_api {

std::string_view text_argument(const char* text, std::string_view name) {
  if (text == nullptr) {
    misuse(fmt::format("'{}' is NULL", name));
  }
  const std::string_view whole = text;
  for (std::string_view rest = whole; !rest.empty();) {
    const std::size_t offset = whole.size() - rest.size();
    if (take_character(rest) == kReplacementCharacter &&
        !whole.substr(offset).starts_with("\uFFFD")) {
      misuse(fmt::format("'{}' is not UTF-8, at byte {}", name, offset));
    }
  }
  return whole;
}

std::filesystem::path path_argument(const char* path, std::string_view name) {
  const std::string_view text = text_argument(path, name);
  return std::u8string{text.begin(), text.end()};
}

Json json_argument(const char* json, std::string_view name, const JsonOptions& options) {
  return value_or_fail(parse_json(text_argument(json, name), fmt::format("<{}>", name), options));
}

Json json_argument(const char* json, std::string_view name, const Schema& schema) {
  Json value = json_argument(json, name);
  Diagnostics faults;
  check_schema(value, schema, faults);
  if (has_errors(faults)) {
    fail_with(CARDTREE_BAD_INPUT, faults);
  }
  return value;
}

}  // namespace cardtree::c_api
