#include <gtest/gtest.h>

#include "cardtree/gtest.hpp"
#include "core/sim/report.hpp"
#include "tests/support/loading.hpp"

namespace cardtree::test {
namespace {

const std::filesystem::path kFrozenRun = CARDTREE_SOURCE_DIR "/tests/run/frozen/1";

CARDTREE_REPLAY_TESTS(FrozenRunByStoredRules, kFrozenRun / "replays");
CARDTREE_REPLAY_TESTS(FrozenRunByTodaysPacks, kFrozenRun / "replays",
                      {.packs = {kFrozenRun / "pack"}, .options = {CARDTREE_DATA_DIR}});

TEST(FrozenRun, AReportIsReadWhole) {
  const Json frozen = must(read_json(kFrozenRun / "report.json"));
  const Json today = sim::to_json(must(sim::report_from_json(frozen)));
  for (const char* key : {"runs", "figures", "ends", "offers"}) {
    ASSERT_NE(frozen.find(key), nullptr) << key;
    EXPECT_EQ(to_string(today[key]), to_string(frozen[key])) << key;
  }
}

}  // namespace
}  // namespace cardtree::test
