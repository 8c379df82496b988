#include "core/run/gauntlet.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/process.hpp"

namespace cardtree {
namespace {

using testing::HasSubstr;

Content content_with(const std::string& gauntlet) {
  const test::ScratchFolder folder;
  folder.write("pack.json", R"({"pack": {"id": "climb", "format": 1},
    "cards": {"jab": {"target": "enemy", "effects": [{"attack": 9}]}, "hook": {}, "duck": {}, "spin": {}},
    "relics": {"charm": {}, "bead": {}}, "potions": {"tonic": {}},
    "heroes": {"ann": {"hp": 30, "deck": {"jab": 2}, "relics": ["charm"]}, "bo": {"hp": 20, "deck": {"jab": 3}}},
    "enemies": {"post": {"hp": 5, "moves": {"swing": {"effects": [{"attack": 7}]}}}},
    "battles": {"low": {"heroes": ["ann"], "enemies": ["post"]}, "high": {"heroes": ["bo"], "enemies": ["post", "post"]}},
    "gauntlets": {"up": )" + gauntlet +
                                "}}");
  return *Content::load({&folder.path(), 1}, {.data_folder = CARDTREE_DATA_DIR});
}

GauntletRun run_of(const Content& content, std::string_view hero = "", std::uint64_t seed = 0) {
  return *GauntletRun::start(content, *content.find(Section::gauntlets, "up"),
                             content.find(Section::heroes, hero), seed);
}

/// After taking one hit.
Battle won_first(const GauntletRun& run) {
  Battle battle = Battle::start(*run.first_encounter(), run.battle_seed())->battle;
  for (const Command& command : *parse_commands("end; play jab 0")) {
    EXPECT_TRUE(battle.apply(command));
  }
  return battle;
}

std::vector<std::string> sorted_ids(const std::vector<const Definition*>& definitions) {
  std::vector<std::string> ids(definitions.size());
  std::ranges::transform(definitions, ids.begin(), &Definition::id);
  std::ranges::sort(ids);
  return ids;
}

TEST(Gauntlet, CarriesHpDeckRelicsAndRewardsOn) {
  const Content content = content_with(R"({"battles": ["low", "high"], "heal": 3})");
  GauntletRun run = run_of(content);
  const auto next = run.advance(won_first(run), {content.find(Section::cards, "hook"),
                                                 content.find(Section::relics, "bead")});
  const Snapshot snapshot = Battle::start(*next, run.battle_seed())->battle.snapshot();
  EXPECT_EQ(snapshot.heroes[0].hp, 30 - 7 + 3);
  EXPECT_EQ(snapshot.heroes[0].zone("hand").size(), 3);
  EXPECT_EQ(snapshot.heroes[0].zone("relics").size(), 2);
  EXPECT_EQ(snapshot.enemies.size(), 2);
  EXPECT_TRUE(run.is_last());
}

TEST(Gauntlet, LeavesBehindWhatAnUpdateHasRenamed) {
  const GauntletRun earlier = run_of(content_with(R"({"battles": ["low", "high"]})"));
  const test::ScratchFolder folder;
  folder.write("pack.json", R"({"pack": {"id": "climb", "format": 1},
    "heroes": {"anna": {"hp": 30}}, "enemies": {"post": {"hp": 5}},
    "battles": {"high": {"heroes": ["anna"], "enemies": ["post"]}},
    "gauntlets": {"up": {"battles": ["high", "high"]}}})");
  const Content updated = *Content::load({&folder.path(), 1}, {.data_folder = CARDTREE_DATA_DIR});
  const auto next =
      GauntletRun::resume(updated, earlier.progress())->advance(won_first(earlier), {});
  ASSERT_TRUE(next) << to_string(next.errors());
  const Snapshot snapshot = Battle::start(*next, 0)->before;
  EXPECT_EQ(snapshot.heroes[0].hp, 30 - 7);
  EXPECT_TRUE(snapshot.cards.empty());
}

TEST(Gauntlet, HealsNoFurtherThanMaxHp) {
  const Content content = content_with(R"({"battles": ["low", "high"], "heal": 99})");
  GauntletRun run = run_of(content, "bo");
  EXPECT_EQ(Battle::start(*run.advance(won_first(run), {}), 0)->before.heroes[0].hp, 20);
}

TEST(Gauntlet, OffersTheHerosOwnCardsAndNoRelicThatIsHeld) {
  const Content content = content_with(R"({"battles": ["low", "high"], "rewards": {
      "cards": {"ann": ["hook", "duck"], "bo": ["spin"]}, "relics": ["charm", "bead"], "potions": ["tonic"]}})");
  const GauntletRun run = run_of(content);
  const auto offers = run.offers(won_first(run));
  ASSERT_EQ(offers.size(), 2);
  EXPECT_THAT(sorted_ids(offers[0]), testing::ElementsAre("duck", "hook"));
  EXPECT_THAT(sorted_ids(offers[1]), testing::ElementsAre("bead", "tonic"));
}

TEST(Gauntlet, AResumedRunOffersAndDealsTheSame) {
  const Content content = content_with(
      R"({"battles": ["low", "low", "high"], "offers": 2, "rewards": {"cards": ["jab", "hook", "duck", "spin"]}})");
  GauntletRun run = run_of(content, "bo", 0xFFFF'FFFF'FFFF'FFF0);
  const Battle won = won_first(run);
  ASSERT_TRUE(run.advance(won, {}));
  const GauntletRun resumed =
      *GauntletRun::resume(content, *parse_json(to_string(run.progress()), "save"));
  EXPECT_EQ(resumed.stage(), 1);
  EXPECT_EQ(resumed.hero(), run.hero());
  EXPECT_EQ(resumed.battle_seed(), run.battle_seed());
  EXPECT_EQ(resumed.offers(won), run.offers(won));
}

TEST(Gauntlet, ItsCheckNamesEachFault) {
  const auto faults = [](const std::string& gauntlet) {
    return to_string(check_gauntlets(content_with(gauntlet)));
  };
  EXPECT_EQ(faults(R"({"battles": ["low"]})"), "");
  EXPECT_THAT(faults(R"({"battles": ["lwo"]})"), HasSubstr("'low'"));
  EXPECT_THAT(faults(R"({"battles": []})"), HasSubstr("at least one battle"));
  EXPECT_THAT(faults(R"({"battles": ["low"], "heel": 1})"), HasSubstr("'heal'"));
  EXPECT_THAT(faults(R"({"battles": ["low"], "offers": 15})"), HasSubstr("from 0 to 14"));
  EXPECT_THAT(faults(R"({"battles": ["low"], "rewards": {"cards": {"anne": ["hook"]}}})"),
              HasSubstr("'ann'"));
  EXPECT_THAT(faults(R"({"battles": ["low"], "rewards": {"cards": "hook"}})"),
              HasSubstr("a list of card ids"));
}

}  // namespace
}  // namespace cardtree
