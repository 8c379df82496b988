#include "app/cli/version.hpp"

#include <fmt/core.h>

#include "app/net/protocol/requests.hpp"
#include "cardtree/content.hpp"
#include "cardtree/replay.hpp"
#include "core/sim/report.hpp"
#include "core/testing/scenario.hpp"

namespace cardtree::app {

std::string version_text() {
  return fmt::format(
      "cardtree {}\npack format {}\nrules version {}\nreplay format {}\nscenario format {}\n"
      "report format {}\nnetwork protocol {}",
      CARDTREE_VERSION, kPackFormat, kRulesVersion, kReplayFormat, kScenarioFormat,
      sim::kReportFormat, net::kProtocol);
}

}  // namespace cardtree::app
