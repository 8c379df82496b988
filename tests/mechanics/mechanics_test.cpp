#include <fmt/core.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <set>

#include "cardtree/json.hpp"
#include "core/base/files.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

std::filesystem::path mechanics_folder() {
  return std::filesystem::path(CARDTREE_SOURCE_DIR) / "tests" / "mechanics";
}

TEST(Mechanics, PassTheirScenariosAndRandomBattles) {
  const Finished run = run_cardtree({"test", mechanics_folder().string(), "--battles", "2"});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST(Mechanics, EachHasACaseThatMustNotFireAndOneWithAnother) {
  std::set<std::string> beginnings;
  for (const std::filesystem::path& file : json_files_under(mechanics_folder() / "tests")) {
    const Result<Json> scenarios = read_json(file);
    for (const Json::Member& test : (*scenarios)["tests"].members()) {
      beginnings.insert(test.key.substr(0, std::string_view("01 not:").size()));
    }
  }
  for (int number = 1; number <= 40; ++number) {
    EXPECT_TRUE(beginnings.contains(fmt::format("{:02} not:", number))) << number;
    EXPECT_TRUE(beginnings.contains(fmt::format("{:02} with", number))) << number;
  }
}

}  // namespace
}  // namespace cardtree::test
