#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "cardtree/gtest.hpp"
#include "core/session/saves.hpp"
#include "tests/replay/yard.hpp"
#include "tests/support/duel.hpp"

// Release 1.0.0 recorded the replays in frozen/rules1.
namespace cardtree::test {
namespace {

const std::filesystem::path kRulesOne = CARDTREE_SOURCE_DIR "/tests/replay/frozen/rules1";

CARDTREE_REPLAY_TESTS(RulesOneByStoredRules, kRulesOne / "replays");
CARDTREE_REPLAY_TESTS(RulesOneByTodaysPacks, kRulesOne / "replays",
                      {.packs = {kRulesOne / "pack"}, .options = {CARDTREE_DATA_DIR}});

Content versions_pack() {
  return must(Content::load(std::vector{kRulesOne / "pack"}, {CARDTREE_DATA_DIR}));
}

std::string standing_enemies(const Battle& battle) {
  const Snapshot snapshot = battle.snapshot();
  std::string ids;
  for (const UnitId id : snapshot.enemy_row) {
    if (const Snapshot::Unit& unit = *snapshot.unit(id); unit.hp > 0) {
      ids += (ids.empty() ? "" : " ") + unit.definition->id;
    }
  }
  return ids;
}

TEST(RulesOne, AContinuedBattleKeepsItsVersion) {
  const Save trees = must(load_save(kRulesOne / "replays/two_deaths.json", versions_pack()));
  EXPECT_EQ(standing_enemies(trees.recording.battle()), "cone acorn");
  EXPECT_EQ(trees.recording.replay().rules_version, 1);
  const Save kill = must(load_save(kRulesOne / "replays/last_kill.json", versions_pack()));
  EXPECT_EQ(kill.recording.battle().outcome(), Outcome::win);
}

TEST(RulesTwo, AChoiceAfterTheLastKillIsAsked) {
  const Encounter encounter = must(Encounter::link(versions_pack(), "last_kill"));
  Recording recording = must(Recording::start(encounter, 0));
  give(recording, "play study 0");
  ASSERT_NE(recording.battle().choice(), nullptr);
  EXPECT_EQ(recording.battle().outcome(), Outcome::ongoing);
  EXPECT_TRUE(Battle::from_seen_state(encounter, recording.battle().seen_state()));

  give(recording, "cancel");
  EXPECT_EQ(recording.battle().hash(), recording.steps().front().hash);
  give(recording, "play study 0; choose 1");
  EXPECT_EQ(recording.battle().outcome(), Outcome::win);
  for (const Snapshot::Card& card : recording.battle().snapshot().cards) {
    EXPECT_EQ(card.level, card.definition->id == "wait" ? 1 : 0) << card.definition->id;
  }
  EXPECT_TRUE(verify(recording.replay()));
}

/// Kills two neighbours at once. Each has a trigger with these keys, in which `@` is its own name.
std::string row_after_two_deaths(const std::string& keys) {
  std::string enemies = R"("enemies": {"wall": {"hp": 99})";
  for (const std::string name : {"a", "b"}) {
    std::string own = keys;
    std::ranges::replace(own, '@', name[0]);
    enemies += fmt::format(R"(, "{0}": {{"hp": 5, {1}}}, "{0}1": {{"hp": 9}}, "{0}2": {{"hp": 9}})",
                           name, own);
  }
  const Content content = must(load_sections(enemies + R"(},
    "cards": {"quake": {"cost": 0, "effects": [{"damage": 5, "to": "enemies"}]}},
    "battles": {"b": {"heroes": [{"hp": 9, "deck": {"quake": 1}}], "enemies": ["a", "b", "wall"]}})"));
  Recording recording = must(Recording::start(must(Encounter::link(content, "b")), 0));
  give(recording, "play quake");
  return standing_enemies(recording.battle());
}

TEST(RulesTwo, NeighboursThatDieTogetherAreReplacedInTheirOrder) {
  const std::string one = R"("effects": [{"summon": "@1", "place": "owner.place"}])";
  for (const char* hook :
       {R"("triggers": [{"after": "die", )", R"("replacements": [{"on": "die", )",
        R"("triggers": [{"after": "damage", )"}) {
    EXPECT_EQ(row_after_two_deaths(hook + (R"("if": "event.target == owner", )" + one) + "}]"),
              "a1 b1 wall")
        << hook;
  }
  EXPECT_EQ(row_after_two_deaths(R"("triggers": [{"after": "die", "effects": [
      {"summon": "@1", "place": "owner.place"}, {"summon": "@2", "place": "owner.place + 1"}]}])"),
            "a1 a2 b1 b2 wall");
  EXPECT_EQ(
      row_after_two_deaths(R"("triggers": [{"after": "die", "effects": [{"summon": "@1"}]}])"),
      "wall a1 b1");
}

}  // namespace
}  // namespace cardtree::test
