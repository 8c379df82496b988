#pragma once

#include <string_view>

#include "cardtree/text.hpp"

namespace cardtree::view {

/// The frame of the sheet `icons` that stands for a kind of intent.
constexpr std::string_view icon_name(Intent::Kind kind) {
  switch (kind) {
    case Intent::Kind::attack:
      return "intent_attack";
    case Intent::Kind::defend:
      return "intent_block";
    case Intent::Kind::buff:
      return "intent_buff";
    case Intent::Kind::debuff:
      return "intent_debuff";
    case Intent::Kind::summon:
      return "intent_summon";
    default:
      return "intent_unknown";
  }
}

}  // namespace cardtree::view
