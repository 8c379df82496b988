#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "cardtree/battle.hpp"
#include "tests/support/loading.hpp"

namespace cardtree::test {

inline constexpr const char* kMasksPack = CARDTREE_SOURCE_DIR "/tests/share/pack";

inline const Content& masks_content() {
  static const Content content = load_folder(kMasksPack);
  return content;
}

/// `overrides` is JSON, or "".
inline Encounter masks_battle(std::string_view id, const std::string& overrides = "") {
  return must(Encounter::link(masks_content(), id,
                              overrides.empty() ? Json{} : must(parse_json(overrides, "test"))));
}

/// The duel with these cards laid out: each is the inside of a `piles` object. Nothing is drawn.
inline Encounter laid_out_duel(std::string_view first, std::string_view second) {
  constexpr std::string_view kRest = R"("hp": 20, "modifiers": [{"on": "draw_per_turn", "set": 0}],
      "replacements": [{"on": "clear_hand", "effects": []}])";
  return masks_battle("masks", fmt::format(R"({{"heroes": [{{{0}, "piles": {{{1}}}}}],
      "enemies": [{{{0}, "commanded": true, "piles": {{{2}}}}}]}})",
                                           kRest, first, second));
}

}  // namespace cardtree::test
