#include "app/cli/version.hpp"

#include <fmt/core.h>

#include "cardtree/content.hpp"

namespace cardtree::app {

std::string version_text() {
  return fmt::format("cardtree {}\npack format {}\nrules version {}", CARDTREE_VERSION, kPackFormat,
                     kRulesVersion);
}

}  // namespace cardtree::app
