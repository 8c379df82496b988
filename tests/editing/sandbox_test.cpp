#include "view/workbench/editing/sandbox.hpp"

#include <gmock/gmock.h>

#include "core/output/explain.hpp"
#include "tests/editing/open_editor.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr UnitId kHero{};
constexpr UnitId kLastPost{Side::enemy, 2};

std::vector<std::string> words_of(const Explanation& explanation) {
  std::vector<std::string> words;
  words.reserve(explanation.lines.size());
  for (const Explanation::Line& line : explanation.lines) {
    words.push_back(line.text);
  }
  return words;
}

TEST(Sandbox, SearchesIdsThenTexts) {
  const Content content = Yard{}.content();
  const auto ids = [&](std::string_view query) {
    std::vector<std::string> found;
    for (const Definition* each : view::search_content(content, {content, "en"}, query)) {
      found.push_back(each->id);
    }
    return found;
  };
  EXPECT_THAT(ids("GOO enem"), ElementsAre("goose"));
  EXPECT_THAT(ids("vulnerable"), ElementsAre("vulnerable", "taunt"));
}

TEST(Sandbox, ItsCommandsAreRecordedAndItsTestPasses) {
  const Yard yard;
  view::Editor editor = open_editor(yard, "");
  const auto state = [&] { return editor.history().recording().battle().snapshot(); };
  const auto add = [&](Section section, std::string_view id, UnitId unit) {
    const Definition& definition = *editor.workspace().content().find(section, id);
    must(editor.give(view::add_command(definition, state(), unit, 2)));
  };
  must(editor.give(view::set_command(state(), {Side::enemy, 0}, "hp", 1)));
  must(editor.give(must(parse_command("play jab 0"))));
  must(editor.give(view::set_command(state(), kLastPost, "hp", 77)));
  must(editor.give(view::set_command(state(), kHero, "energy", 9)));
  add(Section::statuses, "poison", kLastPost);
  add(Section::cards, "peek", kHero);
  add(Section::relics, "spur", kHero);
  add(Section::enemies, "goose", kHero);

  EXPECT_EQ(state().enemies[2].hp, 77);
  EXPECT_EQ(state().enemies[2].stacks("poison"), 2);
  EXPECT_EQ(state().enemies.at(3).definition->id, "goose");
  EXPECT_EQ(state().heroes[0].variable("energy"), 9);
  EXPECT_EQ(state().heroes[0].zone("hand").size(), 6);
  EXPECT_EQ(state().heroes[0].zone("relics").size(), 3);
  must(verify(must(replay_from_json(to_json(editor.history().recording().replay())))));

  for (const std::size_t tree : {0, 2, 8}) {
    const auto file = must(
        view::save_as_test(editor.history(), tree, "../Odd name", editor.workspace().own_pack()));
    EXPECT_EQ(file.parent_path(), yard.pack() / "tests");
  }
  const Finished run = run_cardtree({"test", yard.pack(), "--battles", "0"});
  EXPECT_THAT(run.out, HasSubstr("3 passed, 0 failed")) << run.err;
  yard.edit(R"("attack": 6)", R"("attack": 0)");
  EXPECT_EQ(run_cardtree({"test", yard.pack(), "--battles", "0"}).status, 1);
}

constexpr const char* kBuffedJab =
    R"(sandbox [{"apply": "strength", "stacks": 3, "to": "source"}, {"block": 5, "to": "enemies.first"}]; )"
    "play taunt 0; play jab 0";

TEST(Why, ANumberListsItsStepsWithTheirPlaces) {
  const Yard yard;
  const view::Editor editor = open_editor(yard, kBuffedJab);
  const ActionTree tree = editor.history().explained(3);
  const std::vector<Explanation> all = explain(tree);
  const auto hit = std::ranges::find(all, first_node(tree, "attack"), &Explanation::node);
  ASSERT_NE(hit, all.end());
  EXPECT_THAT(words_of(*hit), ElementsAre("6 base", "+3 strength", "×1.5 vulnerable", "= 13",
                                          "5 blocked", "8 hp lost"));
  EXPECT_THAT(file_and_line(hit->lines[0].where), testing::EndsWith("yard/pack.json:6"));
  EXPECT_THAT(file_and_line(hit->lines[1].where), HasSubstr("std/"));
}

TEST(Why, FractionsAreExact) {
  using Op = Derivation::Step::Op;
  const Derivation derivation{.steps = {{Op::add, -2, 1},
                                        {Op::multiply, 3, 4},
                                        {Op::multiply, 1, 3},
                                        {Op::add, -1, 2},
                                        {Op::at_most, 21, 2}}};
  EXPECT_THAT(words_of(explain(derivation)),
              ElementsAre("-2", "×0.75", "×1/3", "-0.5", "at most 10.5", "= 0"));
}

TEST(Why, RunExplainPrintsNumbersAndSilences) {
  const Yard yard;
  std::vector<std::string> words{"run",
                                 "drill",
                                 "--pack",
                                 yard.pack(),
                                 "--explain",
                                 "--do",
                                 std::string{kBuffedJab} + "; play hail"};
  const std::string text = run_cardtree(words).out;
  EXPECT_THAT(text, testing::ContainsRegex("×1.5 vulnerable +[^ ]*std/[a-z_]*.json:[0-9]+"));
  EXPECT_THAT(text, HasSubstr("spur (hero 0) did not fire"));
  words.emplace_back("--json");
  EXPECT_THAT(run_cardtree(words).out, HasSubstr("+3 strength"));
}

}  // namespace
}  // namespace cardtree::test
