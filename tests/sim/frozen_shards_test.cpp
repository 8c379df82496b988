#include <gtest/gtest.h>

#include <string>

#include "cardtree/json.hpp"
#include "tests/support/loading.hpp"
#include "tests/support/process.hpp"

// Release 1.0.0 wrote the two shards from the pack beside them, and merged them into merged.json.
namespace cardtree::test {
namespace {

std::filesystem::path frozen_report(const char* name) {
  return std::filesystem::path{CARDTREE_SOURCE_DIR} / "tests/sim/frozen/1.0.0" / name;
}

/// A later release may add keys, at any depth. It may neither drop nor change one.
void expect_all_kept(const Json& frozen, const Json& today, const std::string& path) {
  if (frozen.is_object()) {
    for (const Json::Member& member : frozen.members()) {
      expect_all_kept(member.value, today[member.key], path + "." + member.key);
    }
  } else if (frozen.is_array()) {
    ASSERT_EQ(today.items().size(), frozen.items().size()) << path;
    for (std::size_t i = 0; i < frozen.items().size(); ++i) {
      expect_all_kept(frozen.items()[i], today.items()[i], path + "." + std::to_string(i));
    }
  } else {
    EXPECT_EQ(to_string(today), to_string(frozen)) << path;
  }
}

TEST(FrozenShards, MergeIntoTheSameFigures) {
  const Finished merged = run_cardtree(
      {"sim", "--merge", frozen_report("shard-2.json"), frozen_report("shard-1.json"), "--json"});
  ASSERT_EQ(merged.status, 0) << merged.err;
  const Json today = must(parse_json(merged.out, "output"));
  EXPECT_EQ(today["battles"].integer(), 60);
  EXPECT_EQ(today["wins"].integer(), 34);
  expect_all_kept(must(read_json(frozen_report("merged.json"))), today, "report");
}

}  // namespace
}  // namespace cardtree::test
