#include "core/replay/difference.hpp"

#include <gmock/gmock.h>

#include "core/replay/shrink.hpp"
#include "tests/replay/yard.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

Difference difference_after(std::string_view script, std::string_view from, std::string_view to) {
  const Yard yard;
  const Replay replay = must(read_replay(yard.replay_file(script)));
  yard.edit(from, to);
  const Content today = yard.content();
  return find_difference(replay, &today, {}).value();
}

TEST(Difference, ABalanceEditNamesTheDefinitionTheFirstActionAndTheField) {
  const Difference found =
      difference_after("play duck; play jab 2", R"("attack": 6)", R"("attack": 7)");
  EXPECT_EQ(found.step, 2);
  EXPECT_EQ(found.divergence.action, "play_card jab > cast jab > attack");
  EXPECT_EQ(found.divergence.field, "enemy 2 hp");
  EXPECT_EQ(found.divergence.recorded, "34");
  EXPECT_EQ(found.divergence.now, "33");
  EXPECT_THAT(to_string(describe(found)),
              testing::ContainsRegex("pack.json:6:[0-9]+: warning: cards 'yard:jab' has changed: "
                                     "effects.0.attack was 6, now 7"));
}

TEST(Difference, AnActionThatNoLongerHappensKeepsItsOldValue) {
  const Divergence found = difference_after("play jab 0", ">= 6", ">= 9").divergence;
  EXPECT_THAT(found.action, testing::EndsWith("trigger spur > damage"));
  EXPECT_EQ(found.recorded, "32");
  EXPECT_EQ(found.now, "34");
}

TEST(Difference, ANewActionIsNamed) {
  const Divergence found =
      difference_after("play duck", R"({ "block": 5 })", R"({ "block": 5 }, { "block": 1 })")
          .divergence;
  EXPECT_THAT(found.action, testing::EndsWith("block (2)"));
  EXPECT_EQ(found.recorded, "5");
  EXPECT_EQ(found.now, "6");
}

TEST(Difference, InTheSetUpIsFoundAtTheStart) {
  const Difference found =
      difference_after("end", R"("post": { "hp": 40)", R"("post": { "hp": 41)");
  EXPECT_THAT(describe(found).front().message,
              HasSubstr("the battle's start differs at set-up: enemy 0 hp was 40, now 41"));
}

TEST(Difference, ThatNoActionShowsIsNamedInTheState) {
  const Difference found =
      difference_after("play duck", R"("block": 5)", R"x("block": "5 + 0 * random(1, 9)")x");
  EXPECT_EQ(found.divergence.action, "");
  EXPECT_NE(found.divergence.field, "hash");
}

TEST(Difference, ACommandThatIsNoLongerLegalSaysWhy) {
  const Difference found =
      difference_after("play duck", R"("duck": { "cost": 1)", R"("duck": { "cost": 4)");
  EXPECT_EQ(found.kind, Difference::Kind::refused);
  EXPECT_THAT(to_string(describe(found)), HasSubstr("energy"));
  EXPECT_THAT(to_string(describe(found)), HasSubstr("cost was 1, now 4"));
}

TEST(Difference, TheDefinitionInvolvedComesFirstAndLooksDoNotCount) {
  const Yard yard;
  const Replay replay = yard.record("drill", "play taunt 0").replay();
  yard.edit(R"("block": 5)", R"("block": 9)");
  yard.edit(R"("stacks": 2)", R"("stacks": 3)");
  yard.edit(R"("animation": "poke")", R"("name": "Jab!")");
  const Content today = yard.content();
  const Difference found = find_difference(replay, &today, {}).value();
  ASSERT_EQ(found.definitions.size(), 2);
  EXPECT_EQ(found.definitions.front().full_id, "yard:taunt");
}

Recording faulting(const Yard& yard) {
  yard.plant_fault();
  Recording recording = yard.record(
      "drill", "play duck; play hail; end; play jab 0; end; end; play taunt 1; play jab 2");
  EXPECT_FALSE(recording.apply(must(parse_command("play duck"))));
  return recording;
}

TEST(Fault, IsKeptAndVerifiedButARefusalIsNot) {
  const Yard yard;
  Recording recording = faulting(yard);
  const Replay replay = must(replay_from_json(to_json(recording.replay())));
  EXPECT_THAT(replay.fault.value().message, HasSubstr("zero"));
  must(verify(replay));

  give(recording, "end");
  EXPECT_FALSE(recording.apply(must(parse_command("play peek"))));
  EXPECT_FALSE(recording.fault());
}

TEST(Fault, OnceMendedIsADifferenceThatBecomesAStep) {
  const Replay replay = faulting(Yard{}).replay();
  const Yard mended;
  mended.edit(R"("block": 5)", R"("block": 3)");
  const Content today = mended.content();
  EXPECT_EQ(find_difference(replay, &today, {}).value().kind, Difference::Kind::no_fault);
  const Replay renewed = must(record_again(replay, today));
  EXPECT_FALSE(renewed.fault);
  EXPECT_EQ(renewed.steps.size(), replay.steps.size() + 1);
}

TEST(Shrink, KeepsOnlyTheCommandsThatLeadToTheFault) {
  const Yard yard;
  const Replay replay = faulting(yard).replay();
  const Shrunk shrunk = must(shrink(replay, must(stored_content(replay))));
  ASSERT_EQ(shrunk.commands.size(), 3);
  EXPECT_EQ(shrunk.commands.back().card, "duck");
  EXPECT_EQ(shrunk.replay.fault.value().message, replay.fault->message);
  must(verify(shrunk.replay));
}

TEST(Shrink, FindsTheShortWayToABrokenInvariant) {
  const Yard yard;
  const Replay replay =
      yard.record("drill", "play duck; play jab 0; end; play taunt 1; end; play jab 2; play duck")
          .replay();
  const Inspector inspect = [](const Battle& battle) {
    return battle.snapshot().enemies[2].hp < 40 ? std::vector<std::string>{"dented"}
                                                : std::vector<std::string>{};
  };
  const Shrunk shrunk = must(shrink(replay, yard.content(), inspect));
  EXPECT_THAT(shrunk.commands, testing::ElementsAre(must(parse_command("play jab 2"))));
  EXPECT_EQ(shrunk.failure, "dented");
}

TEST(Shrink, StopsWhenItsWorkRunsOutAndKeepsTheFault) {
  const Yard yard;
  const Replay replay = faulting(yard).replay();
  const Shrunk shrunk =
      must(shrink(replay, must(stored_content(replay)), &Battle::broken_invariants, 1));
  EXPECT_FALSE(shrunk.is_shortest);
  EXPECT_EQ(shrunk.replay.fault.value().message, replay.fault->message);
}

TEST(Shrink, RefusesASoundReplay) {
  const Yard yard;
  EXPECT_THAT(to_string(shrink(yard.record("drill", "end").replay(), yard.content()).errors()),
              HasSubstr("nothing to shrink"));
}

}  // namespace
}  // namespace cardtree::test
