#include "app/cli/version.hpp"

#include <fmt/core.h>

#include "cardtree/content.hpp"
#include "cardtree/replay.hpp"

namespace cardtree::app {

std::string version_text() {
  return fmt::format("cardtree {}\npack format {}\nreplay format {}\nrules version {}",
                     CARDTREE_VERSION, kPackFormat, kReplayFormat, kRulesVersion);
}

}  // namespace cardtree::app
