#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "cardtree/content.hpp"
#include "tests/support/loading.hpp"

namespace cardtree::test {

inline const std::filesystem::path kWindowTests = CARDTREE_SOURCE_DIR "/tests/window";
inline const std::string kDrillPack = CARDTREE_SOURCE_DIR "/tests/window/pack";
inline const std::string kStrollPack = CARDTREE_SOURCE_DIR "/tests/window/run_pack";

inline const Content& yard_content() {
  static const Content content = load_folder(kWindowTests / "board_pack");
  return content;
}

inline const Content& stroll_content() {
  static const Content content = load_folder(kStrollPack);
  return content;
}

inline const Content& drill_content() {
  static const Content content = load_folder(kDrillPack);
  return content;
}

inline const Content& sample_content() {
  static const Content content = load_sample();
  return content;
}

}  // namespace cardtree::test
