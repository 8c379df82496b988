#include "tests/cli/program.hpp"

// How `cardtree test` words what failed.
namespace cardtree::test {
namespace {

/// Runs one scenario, which plays a jab and then makes these checks.
Finished test_jab(const std::string& checks, std::vector<std::string> flags = {}) {
  const ScratchFolder folder;
  folder.write("pack.json", R"({"pack": {"id": "mine", "format": 1},
    "cards": {"jab": {"target": "enemy", "effects": [{"attack": 5}]}}})");
  folder.write(
      "tests/jab.json",
      R"({"format": 1, "tests": {"it": {"hand": ["jab"], "do": "play jab", )" + checks + "}}}");
  flags.insert(flags.begin(), {"test", folder.path(), "--battles", "0"});
  return run_cardtree(flags);
}

TEST(Failure, ShowsWhatHappenedAsATree) {
  EXPECT_TRUE(fails(test_jab(R"("tree": ["block"])"), 1,
                    "= what happened:\n"
                    "          play_card jab enemy 0\n"
                    "            cast jab enemy 0\n"
                    "              attack 5 enemy 0\n"));
}

TEST(Failure, AMisspeltResultCannotPassAsNever) {
  EXPECT_EQ(test_jab(R"("count": {"attack blocked=1": 0, "attack amount=5": 1})").status, 0);
  EXPECT_TRUE(fails(test_jab(R"("count": {"attack blokced=1": 0})"), 1,
                    "'attack' has no parameter or result 'blokced'"));
}

TEST(Failure, HasTheKeysOfAFaultOfCheck) {
  const Json report = printed_json(test_jab(R"("expect": {"turn": 2})", {"--json"}));
  const Json error = report["tests"].items().at(0)["errors"].items().at(0);
  EXPECT_EQ(error["severity"].text(), "error");
  EXPECT_TRUE(says(error["file"].text(), "jab.json"));
  EXPECT_EQ(error["line"].integer(), 1);
  EXPECT_EQ(error["column"].integer(), 86);
  EXPECT_EQ(error["message"].text(), "turn is 1, not 2");
}

}  // namespace
}  // namespace cardtree::test
