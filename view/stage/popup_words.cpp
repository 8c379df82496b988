#include "view/stage/popup_words.hpp"

namespace cardtree::view {

bool never_stacks(const Definition& status) {
  return status.body["max"].integer() == 1 && status.body["min"].integer().value_or(0) >= 0 &&
         !status.body["signed"].boolean().value_or(false);
}

std::string popup_words(const FloatingText& popup, const std::string& name) {
  if (popup.named == nullptr) {
    return popup.text;
  }
  if (never_stacks(*popup.named)) {
    return popup.text.substr(0, 1) + name;
  }
  return popup.text + (popup.text.empty() ? "" : " ") + name;
}

}  // namespace cardtree::view
