#include <gmock/gmock.h>

#include <cstdlib>

#include "cardtree/bot.hpp"
#include "cardtree/gtest.hpp"
#include "core/session/saves.hpp"
#include "core/testing/battery.hpp"
#include "tests/replay/yard.hpp"

namespace cardtree::test {
namespace {

const std::filesystem::path kSampleReplays = CARDTREE_SOURCE_DIR "/tests/replay/sample";
constexpr const char* kRenew = "if the change is meant, run tests/replay/renew.sh";

CARDTREE_REPLAY_TESTS(FrozenReplays, kFrozen / "replays");
CARDTREE_REPLAY_TESTS(SampleByStoredRules, kSampleReplays);
CARDTREE_REPLAY_TESTS(SampleByTodaysRules, kSampleReplays,
                      {.packs = {CARDTREE_DATA_DIR "/sample"}, .options = {CARDTREE_DATA_DIR}});

TEST(GoogleTestHelper, FailsWithTheReport) {
  const Yard yard;
  const auto file = yard.replay_file("play jab 0");
  yard.edit(R"("attack": 6)", R"("attack": 7)");
  EXPECT_TRUE(replay_verifies(file));
  EXPECT_THAT(replay_verifies(file, {{yard.pack()}, {CARDTREE_DATA_DIR}}).message(),
              testing::HasSubstr("enemy 0 hp was 34, now 33"));
}

TEST(Frozen, TheSaveContinuesInsideItsChoice) {
  Save save = must(load_save(kFrozen / "replays/save.json", load_sample()));
  EXPECT_EQ(save.progress["floor"].integer(), 2);
  give(save.recording, "choose 0");
  EXPECT_EQ(save.recording.battle().snapshot().heroes[0].block, 3);
}

TEST(Frozen, ThePackPassesItsOwnTests) {
  const Finished run = run_cardtree({"test", kFrozen / "pack", "--battles", "3"});
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, testing::HasSubstr("ok    tests/yard.json: sift asks for a card"));
}

TEST(Sample, EachBattleHasATranscriptThatItsReplayStillGives) {
  const Content content = load_sample();
  for (const Definition* battle : content.all(Section::battles)) {
    const Result<Replay> replay = read_replay(kSampleReplays / (battle->id + ".json"));
    ASSERT_TRUE(replay) << battle->id << " has no replay: " << kRenew;
    std::string script;
    for (const Replay::Step& step : replay->steps) {
      script += step.command ? to_string(*step.command) + ';' : "";
    }
    const Finished run =
        run_cardtree({"run", battle->id, "--seed", std::to_string(replay->seed), "--do", script});
    EXPECT_TRUE(run.out == text_of(kSampleReplays / (battle->id + ".txt")))
        << battle->id << " reads differently: " << kRenew << " and see `git diff`";
  }
}

/// $CARDTREE_SOAK sets how many.
TEST(Sample, RandomBattlesRecordReloadAndVerify) {
  const char* asked = std::getenv("CARDTREE_SOAK");
  const std::uint64_t total = asked != nullptr ? std::stoull(asked) : 48;
  const Content content = load_sample();
  const std::vector<const Definition*>& battles = content.all(Section::battles);
  for (std::size_t place = 0; place < battles.size(); ++place) {
    const Encounter encounter = must(Encounter::link(content, battles[place]->full_id));
    Reloader reloader;
    for (std::uint64_t seed = place; seed < total; seed += battles.size()) {
      Recording recording = must(Recording::start(encounter, seed));
      Bot bot{{}, seed};
      while (const std::optional<Command> command = bot.next(recording.battle())) {
        must(recording.apply(*command));
      }
      const Result<Recording> reloaded = reloader.reload(recording);
      ASSERT_TRUE(reloaded) << battles[place]->id << ' ' << seed << to_string(reloaded.errors());
      ASSERT_EQ(reloaded->battle().hash(), recording.battle().hash());
    }
  }
}

}  // namespace
}  // namespace cardtree::test
