#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <utility>

#include "cardtree/content.hpp"

namespace cardtree::test {

inline const std::filesystem::path kWindowTests = CARDTREE_SOURCE_DIR "/tests/window";
inline const std::string kDrillPack = CARDTREE_SOURCE_DIR "/tests/window/pack";

template <typename T>
T must(Result<T> result) {
  if (!result) {
    throw std::runtime_error(to_string(result.errors()));
  }
  return *std::move(result);
}

inline const Content& drill_content() {
  static const std::filesystem::path folder = kDrillPack;
  static const Content content =
      must(Content::load({&folder, 1}, {.data_folder = CARDTREE_DATA_DIR}));
  return content;
}

inline const Content& sample_content() {
  static const Content content = must(Content::load({}, {.data_folder = CARDTREE_DATA_DIR}));
  return content;
}

}  // namespace cardtree::test
