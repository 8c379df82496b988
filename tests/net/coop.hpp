#pragma once

#include <stdexcept>
#include <string_view>

#include "cardtree/battle.hpp"

namespace cardtree::test {

inline constexpr const char* kCoopPack = CARDTREE_SOURCE_DIR "/tests/net/pack";

template <typename T>
T must(Result<T> result) {
  if (!result) {
    throw std::runtime_error{to_string(result.errors())};
  }
  return *std::move(result);
}

inline const Content& coop_content() {
  const std::filesystem::path folder{kCoopPack};
  static const Content content =
      must(Content::load({&folder, 1}, {.data_folder = CARDTREE_DATA_DIR}));
  return content;
}

inline Encounter coop_battle(std::string_view id) {
  return must(Encounter::link(coop_content(), id));
}

}  // namespace cardtree::test
