#include "tests/replay/long_battle.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "cardtree/bot.hpp"
#include "core/base/generator.hpp"
#include "core/base/json_writer.hpp"
#include "core/battle/hash.hpp"
#include "core/battle/match.hpp"
#include "core/replay/format.hpp"
#include "core/replay/replay_file.hpp"
#include "tests/replay/yard.hpp"

namespace cardtree::test {
namespace {

class LongBattle : public testing::Test {
 protected:
  Recording start(int past, int rules_version = kRulesVersion) {
    folder_.write("pack/pack.json", long_battle_pack(past));
    const Content content = must(Content::load(std::vector{folder_.path() / "pack"},
                                               {CARDTREE_DATA_DIR, {}, rules_version}));
    return must(Recording::start(must(Encounter::link(content, "b")), 1));
  }

  void play_one(Recording& recording) { must(recording.apply(bot_.decide(recording.battle(), 0))); }

  /// What `write_replay` gives.
  std::string whole_text(const Recording& recording, const Json& progress = {}) {
    Replay replay = recording.replay();
    replay.progress = progress;
    must(write_replay(folder_.path() / "whole.json", replay));
    return text_of(folder_.path() / "whole.json");
  }

  ScratchFolder folder_;
  std::filesystem::path path_ = folder_.path() / "save.json";
  std::filesystem::path draft_ = folder_.path() / ".save.json.part";
  Bot bot_{{}, 1};
};

TEST_F(LongBattle, ASaveWritesAsFewBytesLateAsEarly) {
  Recording recording = start(1);
  std::optional<ReplayFile> file{path_};
  std::vector<std::uint64_t> bytes;
  for (int stretch = 0; stretch < 4; ++stretch) {
    const std::uint64_t before = file->bytes_written();
    for (int command = 0; command < 100; ++command) {
      play_one(recording);
      must(file->write(recording));
    }
    bytes.push_back(file->bytes_written() - before);
  }
  EXPECT_LT(bytes[3], bytes[1] * 5 / 4);
  EXPECT_LT(file->bytes_written(), 3 * std::filesystem::file_size(path_));

  const std::uint64_t before_undo = file->bytes_written();
  recording.rewind(recording.commands() - 1);
  must(file->write(recording));
  EXPECT_LT(file->bytes_written() - before_undo, 100);
  EXPECT_TRUE(verify(must(read_replay(path_))));
  file.reset();
  EXPECT_FALSE(std::filesystem::exists(draft_));
}

TEST_F(LongBattle, TheFileAlwaysHasTheBytesOfAWholeWrite) {
  Recording recording = start(1);
  Recording other = recording;
  ReplayFile file{path_};
  Generator dice{3};
  Json progress;
  for (int round = 0; round < 150; ++round) {
    const std::uint32_t way = dice.below(16);
    if (way == 0) {
      std::swap(recording, other);
    } else if (way == 1) {
      recording.rewind(dice.below(static_cast<std::uint32_t>(recording.commands()) + 1));
    } else if (way == 2) {
      progress = dice.below(3) == 0 ? Json{} : Json::object({{"floor", round}});
    } else if (way == 3 && recording.battle().choice() == nullptr) {
      give(recording, R"(sandbox {"apply": "weak"})");
    } else if (way == 4) {
      std::ofstream{dice.below(2) == 0 ? path_ : draft_} << "someone else's";
    } else if (way == 5) {
      std::filesystem::remove(dice.below(2) == 0 ? path_ : draft_);
    }
    for (std::uint32_t count = dice.below(3); count > 0; --count) {
      play_one(recording);
    }
    must(file.write(recording, progress));
    ASSERT_TRUE(text_of(path_) == whole_text(recording, progress)) << round;
  }
  EXPECT_TRUE(verify(must(read_replay(path_))));
}

TEST_F(LongBattle, AReaderKeepsTheVersionThatItOpened) {
  Recording recording = start(1);
  ReplayFile file{path_};
  must(file.write(recording));
  const std::string first = text_of(path_);
  const std::ifstream reader{path_, std::ios::binary};
  for (int command = 0; command < 4; ++command) {
    play_one(recording);
    must(file.write(recording));
  }
  std::ostringstream read;
  read << reader.rdbuf();
  EXPECT_TRUE(read.str() == first);
}

TEST_F(LongBattle, AnyUndoArrivesAtTheStepsHash) {
  Recording recording = start(100);
  Generator dice{5};
  for (int round = 0; round < 300; ++round) {
    play_one(recording);
    if (dice.below(12) == 0) {
      recording.rewind(recording.commands() -
                       std::min<std::size_t>(dice.below(12), recording.commands()));
      ASSERT_EQ(step_hash(recording.battle()), recording.steps().back().hash) << round;
    }
  }
  ASSERT_GT(recording.battle().match().state().history.size(), 2 * kLongestWholeHistory);
  for (; recording.commands() > 0; recording.rewind(recording.commands() * 2 / 3)) {
    // A copy remembers nothing of the history that it has hashed.
    EXPECT_EQ(step_hash(Battle{recording.battle()}), recording.steps().back().hash);
  }
}

TEST_F(LongBattle, OnlyTheStepsHashOfALongHistoryDiffersFromTheFirstRulesVersion) {
  Recording first = start(1000, 1);
  Recording newest = start(1000);
  for (int play = 1; play <= 6; ++play) {
    give(first, "play hit 0");
    give(newest, "play hit 0");
    EXPECT_EQ(first.steps().back().hash, first.battle().hash());
    EXPECT_EQ(newest.battle().hash(), first.battle().hash());
    EXPECT_EQ(newest.steps().back().hash == first.steps().back().hash, play <= 4);
  }
}

TEST_F(LongBattle, TooManyCommandsAreRefusedBeforeTheRestIsParsed) {
  std::string text = R"({"cardtree": "replay", "commands": [)";
  for (std::size_t command = 0; command <= kMaxReplayCommands; ++command) {
    text += "{},";
  }
  EXPECT_THAT(
      to_string(read_replay(folder_.write("many.json", text + "not JSON")).errors()).substr(0, 500),
      testing::HasSubstr("at most 100000 commands"));
}

TEST_F(LongBattle, SoAreTooManyDefinitions) {
  std::string text = R"({"pack": {"id": "p", "format": 1}, "cards": {)";
  for (std::size_t card = 0; card <= kMaxDefinitions; ++card) {
    text += R"("c":{},)";
  }
  folder_.write("many/pack.json", text + "not JSON");
  EXPECT_THAT(Content::load(std::vector{folder_.path() / "many"}, {CARDTREE_DATA_DIR})
                  .errors()
                  .at(0)
                  .message,
              testing::HasSubstr("limit of 100000 definitions"));
}

TEST(FrozenRulesTwo, AReplayWithALongHistoryContinues) {
  const Replay replay =
      must(read_replay(CARDTREE_SOURCE_DIR "/tests/replay/frozen/rules2/long_history.json"));
  const Recording resumed = must(Recording::resume(replay, must(stored_content(replay))));
  EXPECT_GT(resumed.battle().match().state().history.size(), kLongestWholeHistory + 1);
}

TEST(JsonStream, GivesTheBytesOfTheWholeDocument) {
  for (const std::size_t width : {1U, 30U, 200U}) {
    Json whole = Json::object({{"name", std::string(width, 'n')}, {"list", Json::array()}});
    for (int count = 0; count < 20; ++count) {
      std::string text;
      JsonStream stream{Json::object({{"name", whole["name"]}}), "list",
                        [&](std::string_view piece) { text += piece; }};
      for (const Json& item : whole["list"].items()) {
        stream.push(item);
      }
      stream.finish();
      EXPECT_EQ(text, to_string(whole, JsonLayout::readable));
      whole.find("list")->push(Json::array({count, std::string(width, 'x')}));
    }
  }
}

}  // namespace
}  // namespace cardtree::test
