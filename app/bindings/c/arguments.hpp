#pragma once

#include <filesystem>
#include <string_view>

#include "cardtree/json.hpp"

namespace cardtree {
struct Schema;
}

// Checks what the caller passes. `name` is that of the parameter, for messages.
namespace cardtree::c_api {

/// Fails on NULL, and on bytes that are not UTF-8.
std::string_view text_argument(const char* text, std::string_view name);
std::filesystem::path path_argument(const char* path, std::string_view name);
Json json_argument(const char* json, std::string_view name, const JsonOptions& options = {});
/// An object with the keys of the schema.
Json json_argument(const char* json, std::string_view name, const Schema& schema);

}  // namespace cardtree::c_api
