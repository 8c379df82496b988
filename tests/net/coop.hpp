#pragma once

#include <string_view>

#include "cardtree/battle.hpp"
#include "tests/support/loading.hpp"

namespace cardtree::test {

inline constexpr const char* kCoopPack = CARDTREE_SOURCE_DIR "/tests/net/pack";

inline const Content& coop_content() {
  static const Content content = load_folder(kCoopPack);
  return content;
}

inline Encounter coop_battle(std::string_view id) {
  return must(Encounter::link(coop_content(), id));
}

}  // namespace cardtree::test
