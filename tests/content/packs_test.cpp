#include <gmock/gmock.h>

#include "cardtree/battle.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

class Packs : public testing::Test {
 protected:
  Packs() {
    write("base", "", R"("cards": {"cut": {"cost": 1, "target": "enemy", "keywords": ["exhaust"],
        "effects": [{"attack": 5}, {"apply": "weak"}]}},
      "battles": {"b": {"heroes": [{"hp": 9, "deck": {"cut": 5}}], "enemies": [{"hp": 30}]}})");
  }

  void write(const std::string& id, const std::string& depends, const std::string& sections) {
    folder.write(id + "/pack.json", R"({"pack": {"id": ")" + id +
                                        R"(", "format": 1, "depends": [)" + depends + "]}, " +
                                        sections + "}");
  }

  Result<Content> load(const std::string& id) {
    const std::filesystem::path path = folder.path() / id;
    return Content::load({&path, 1}, {CARDTREE_DATA_DIR});
  }

  static Battle after_a_cut(const Content& content) {
    Battle battle = Battle::start(*Encounter::link(content, "b"), 0)->battle;
    EXPECT_TRUE(battle.apply(*parse_command("play cut 0")));
    return battle;
  }

  ScratchFolder folder;
};

}  // namespace

TEST_F(Packs, PatchOneFieldOfWhatTheyDependOn) {
  write("mod", R"("base")", R"("statuses": {"weak": {}},
    "cards": {"base:cut": {"patch": {"effects.0.attack": 9, "effects.+": {"apply": "weak", "stacks": 4}, "keywords": null}}})");
  const Content content = *load("mod");
  const Snapshot shown = after_a_cut(content).snapshot();
  EXPECT_EQ(shown.enemies[0].hp, 21);
  EXPECT_EQ(shown.enemies[0].stacks("std:weak"), 1);
  EXPECT_EQ(shown.enemies[0].stacks("mod:weak"), 4);
  EXPECT_EQ(shown.heroes[0].zone("discard_pile").size(), 1U);
}

TEST_F(Packs, AreUnchangedByALaterPackWithTheSameIds) {
  write(
      "mod", R"("base")",
      R"("cards": {"cut": {}}, "actions": {"attack": {}}, "variables": {"mana": {"default": 3}})");
  EXPECT_EQ(after_a_cut(*load("mod")).hash(), after_a_cut(*load("base")).hash());
}

TEST_F(Packs, PlayTheSameFromTheirExcerpt) {
  write("mod", R"("base")", R"("cards": {"spare": {}, "base:cut": {"patch": {"cost": 0}}})");
  const Content whole = *load("mod");
  const Battle battle = after_a_cut(whole);
  const Content cut_down = *Content::from_json(whole.excerpt(battle.encounter().definitions()));
  EXPECT_EQ(cut_down.find(Section::cards, "spare"), nullptr);
  EXPECT_EQ(after_a_cut(cut_down).hash(), battle.hash());
}

TEST_F(Packs, NameWhatIsWrongWithADependencyOrPatch) {
  const auto fault = [&](const std::string& depends, const std::string& sections) {
    write("mod", depends, sections);
    return to_string(load("mod").errors());
  };
  EXPECT_THAT(fault(R"("gone")", ""), HasSubstr("the pack 'gone' is not loaded"));
  EXPECT_THAT(fault(R"("mod")", ""), HasSubstr("cannot depend on each other"));
  EXPECT_THAT(fault(R"("base")", R"("cards": {"base:cut": {"cost": 0}})"),
              HasSubstr("belongs to another pack"));
  EXPECT_THAT(fault(R"("base")", R"("cards": {"base:cut": {"patch": {"efects.0.attack": 1}}})"),
              HasSubstr("did you mean 'effects'?"));
  EXPECT_THAT(fault(R"("base")", R"("cards": {"base:cut": {"patch": {"effects.7": null}}})"),
              HasSubstr("has 2 items"));
  EXPECT_THAT(fault("", R"("actions": {"std:attack": {"patch": {}}})"), HasSubstr("built in"));
  EXPECT_THAT(to_string(load("nowhere").errors()), HasSubstr("does not exist"));
}

TEST_F(Packs, TakeKoreanAndSpacesInPathsAndIds) {
  folder.write("내 팩/pack.json", R"({"pack": {"id": "팩", "format": 1},
    "battles": {"b": {"heroes": [{"hp": 9, "deck": {"불 꽃": 1}}], "enemies": [{"hp": 30}]}}})");
  folder.write("내 팩/더 많은 카드.json",
               R"({"statuses": {"화상": {}, "deep burn": {}}, "cards": {"불 꽃": {"target": "enemy",
    "effects": [{"apply": "화상", "stacks": "2"}, {"apply": "deep burn"}, {"attack": "target.status.화상"}]}}})");
  Battle battle = Battle::start(*Encounter::link(*load("내 팩"), "b"), 0)->battle;
  ASSERT_TRUE(battle.apply(*parse_command("play 불 꽃 0")));
  EXPECT_EQ(battle.snapshot().enemies[0].hp, 28);
}

}  // namespace cardtree::test
