#include "cardtree/replay.hpp"
#include "tests/c_api/expected/expected_replay.hpp"
#include "tests/c_api/host.hpp"

namespace cardtree::test {
namespace {

std::vector<std::filesystem::path> committed_replays() {
  std::vector<std::filesystem::path> files;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator{CARDTREE_SOURCE_DIR "/tests/replay"}) {
    const std::filesystem::path& file = entry.path();
    if (file.extension() == ".json" && file.string().find("/pack/") == std::string::npos) {
      files.push_back(file);
    }
  }
  std::ranges::sort(files);
  return files;
}

TEST(CReplay, EachCommittedOneGivesTheHashesAndMarkersOfCpp) {
  const Looks looks = must(Looks::load(load_sample()));
  const std::vector<std::filesystem::path> files = committed_replays();
  ASSERT_GE(files.size(), 24);
  for (const std::filesystem::path& file : files) {
    SCOPED_TRACE(file);
    const Json expected = must(expected_replay(file, looks));
    const auto battle = HostBattle::load(sample_content(), file_text(file), 0);
    const auto animator = battle.animator();
    std::vector hashes{battle.hash()};
    Json markers = Json::array();
    const auto show = [&](std::int64_t ms) {
      const HostTick tick = animator.advance(ms);
      for (const cardtree_marker* each : tick.markers()) {
        markers.push(Json::array({each->kind, each->at_ms, each->tree, each->node, each->index}));
      }
    };
    for (const std::string& command : strings_in(expected["commands"])) {
      battle.apply(command);
      hashes.push_back(battle.hash());
      show(700);
    }
    show(CARDTREE_END);
    EXPECT_EQ(hashes, strings_in(expected["hashes"]));
    EXPECT_TRUE(markers == expected["markers"]);
    EXPECT_EQ(HostBattle::load(sample_content(), file_text(file)).hash(), hashes.back());
  }
}

TEST(CReplay, ASaveVerifiesInCppAndKeepsALastFault) {
  const auto battle = HostBattle::start(sample_content(), "sample");
  battle.apply("play slash 0");
  ASSERT_EQ(battle.attempt(R"(sandbox {"block": "1 / 0"})"), CARDTREE_FAULT);
  const Replay replay = must(replay_from_json(must(parse_json(battle.save(), "save"))));
  EXPECT_TRUE(verify(replay));
  EXPECT_EQ(replay.steps.size(), 2);
  EXPECT_TRUE(replay.fault);
}

TEST(CReplay, RefusesOneThatIsDamaged) {
  const std::string whole = file_text("tests/replay/sample/sample.json");
  const auto load = [](const std::string& text, int commands = CARDTREE_ALL_COMMANDS) {
    return status_of<cardtree_battle>(cardtree_battle_load, sample_content(), text.c_str(),
                                      commands);
  };
  std::string other_hash = whole;
  other_hash.replace(other_hash.rfind(R"("hash": ")") + 9, 4, "0000");
  EXPECT_THAT(load(other_hash), fails_with(CARDTREE_BAD_INPUT, "differs"));
  EXPECT_THAT(load(other_hash, 0), fails_with(CARDTREE_BAD_INPUT, "edited"));
  EXPECT_THAT(load(whole.substr(0, 500)), fails_with(CARDTREE_BAD_INPUT, "<replay>:"));
  EXPECT_THAT(load("{}"), fails_with(CARDTREE_BAD_INPUT, "replay"));
  EXPECT_THAT(load(whole, 9999), fails_with(CARDTREE_MISUSE, "'commands' is 9999"));
  EXPECT_THAT(load(whole, -2), fails_with(CARDTREE_MISUSE, "'commands' is -2"));
}

}  // namespace
}  // namespace cardtree::test
