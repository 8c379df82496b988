#include <gmock/gmock.h>

#include "tests/cli/program.hpp"
#include "tests/support/process.hpp"
#include "tests/view/support/sheets.hpp"
#include "tests/view/support/viewer.hpp"

namespace cardtree::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

std::vector<std::string> slash_timeline() {
  return {"timeline", "first_cast",  "--pack", example_pack("first_cast").string(),
          "--do",     "play slash 0"};
}

TEST(TimelineCommand, ChartsEachActionWithItsParts) {
  const Finished run = run_cardtree(slash_timeline());
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out,
              ContainsRegex(R"(cast slash +0–1270 +\[=+\.+=+\] approach 0–300, strike 300–500)"));
  EXPECT_THAT(run.out, HasSubstr("hp 22 → 19 at 570"));
}

TEST(TimelineCommand, AddsTimesToTheJson) {
  auto arguments = slash_timeline();
  arguments.emplace_back("--json");
  const Json json = must(parse_json(run_cardtree(arguments).out, "output"));
  const Json attack = find_action(json["trees"].items().at(1), "attack");
  EXPECT_EQ(attack["start_ms"], Json{420});
  EXPECT_EQ(attack["end_ms"], Json{970});
  EXPECT_EQ(attack["parts"].items().at(0)["end_ms"], Json{670});
  EXPECT_EQ(attack["changes"].items().at(0)["at_ms"], Json{420});
  EXPECT_EQ(json["enemies"].items().at(0)["hp"], Json{19});
}

TEST(TimelineCommand, RefusesAPackWhoseLooksAreBroken) {
  const ScratchFolder folder;
  load_pack(folder, duel_sections("", R"({"parts": [{"ms": 1, "cue": 2}]})"));
  const Finished run = run_cardtree({"timeline", "duel", "--pack", folder.path().string()});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("is past the end"));
}

TEST(AtlasCommand, ListsAndUnpacks) {
  const ScratchFolder folder;
  const auto file = write_aseprite(folder, "ase", 3, R"({"name": "run", "from": 1, "to": 2})");
  const Finished run = run_cardtree(
      {"atlas", file.string(), "--json", "--unpack", (folder.path() / "out").string()});
  const Json json = must(parse_json(run.out, "output"));
  EXPECT_EQ(json["frames"].items().at(2)["name"], Json{"f2"});
  EXPECT_EQ(json["clips"].items().at(0)["frames"], Json::array({1, 2}));
  EXPECT_EQ(json["clips"].items().at(0)["ms"], Json::array({50, 50}));
  EXPECT_EQ(must(view::read_image(folder.path() / "out" / "2.png")).at(0, 0)[0], 16);
}

TEST(AtlasCommand, WritesNothingIfAnImageIsBroken) {
  const ScratchFolder folder;
  const auto file = write_aseprite(folder, "ase", 3, "");
  folder.write("ase.png", "");
  const Finished run =
      run_cardtree({"atlas", file.string(), "--unpack", (folder.path() / "out").string()});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("ase.png"));
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "out"));
}

}  // namespace
}  // namespace cardtree::test
