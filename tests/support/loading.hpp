#pragma once

#include <filesystem>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "cardtree/content.hpp"

namespace cardtree::test {

/// The value. Throws the errors, which fails the test and prints them.
template <typename T>
T must(Result<T> result) {  // NOLINT(performance-unnecessary-value-param): all but void move
  if (!result) {
    throw std::runtime_error{to_string(result.errors())};
  }
  if constexpr (!std::is_void_v<T>) {
    return *std::move(result);
  }
}

/// The pack in a folder. A relative path starts at the top of the project.
inline Content load_folder(const std::filesystem::path& folder) {
  const std::filesystem::path whole = CARDTREE_SOURCE_DIR / folder;
  return must(Content::load({&whole, 1}, {.data_folder = CARDTREE_DATA_DIR}));
}

inline Content load_sample() { return must(Content::load({}, {.data_folder = CARDTREE_DATA_DIR})); }

}  // namespace cardtree::test
