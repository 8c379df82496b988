#include <gmock/gmock.h>

#include <algorithm>

#include "core/replay/format.hpp"
#include "tests/replay/yard.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

std::string refusal_of(const Yard& yard, std::string_view text) {
  const Result<Replay> replay = read_replay(yard.write("bad.json", text));
  return to_string(replay ? verify(*replay).errors() : replay.errors());
}

void reverse_keys(Json& json) {
  std::ranges::reverse(json.members());
  for (Json::Member& member : json.members()) {
    reverse_keys(member.value);
  }
  std::ranges::for_each(json.items(), reverse_keys);
}

TEST(ReplayFile, IsWrittenAgainByteForByte) {
  const Yard yard;
  const auto file = yard.replay_file("play taunt 0; play jab 0; play sift; choose 0; end");
  must(write_replay(yard.path("again.json"), must(read_replay(file))));
  EXPECT_EQ(text_of(yard.path("again.json")), text_of(file));
}

TEST(ReplayFile, KeepsTheLargestSeedAsAString) {
  const Json json = to_json(Yard{}.record("geese", "end", UINT64_MAX).replay());
  EXPECT_EQ(to_string(json["seed"]), R"("18446744073709551615")");
  must(verify(must(replay_from_json(json))));
}

TEST(ReplayFile, CarriesOnlyWhatTheBattleCanReach) {
  const Json packs = to_json(Yard{}.record("drill").replay())["packs"];
  EXPECT_TRUE(packs.items().front()["statuses"].find("vulnerable"));
  EXPECT_TRUE(packs.items().back()["enemies"].find("post"));
  EXPECT_FALSE(packs.items().back()["enemies"].find("goose"));
  EXPECT_FALSE(packs.items().back().find("animations"));
}

TEST(ReplayFile, CarriesWhatASandboxCommandBroughtIn) {
  const Recording recording = Yard{}.record("drill", R"(sandbox {"create": "peek"}; play peek)");
  must(verify(must(replay_from_json(to_json(recording.replay())))));
  EXPECT_THAT(to_string(to_json(recording.replay())["packs"]), HasSubstr("peek"));
}

TEST(ReplayFile, CarriesAModsPatchesAndReadsTheirIdsAsTheModDid) {
  const Yard yard;
  const auto mod = yard.write("mod/pack.json", R"({
    "pack": {"id": "mod", "format": 1, "depends": ["yard"]},
    "statuses": {"weak": {"max": 1}, "std:vulnerable": {"patch": {"modifiers.0.multiply": 3}}},
    "cards": {"yard:jab": {"patch": {"effects.+": {"apply": "weak", "stacks": 4}}}}})");
  const Content content = must(Content::load(std::vector{mod.parent_path()}, {CARDTREE_DATA_DIR}));
  Recording recording = must(Recording::start(must(Encounter::link(content, "drill")), 1));
  give(recording, "play taunt 0; play jab 0");
  must(write_replay(yard.path("mod.json"), recording.replay()));

  const Replay replay = must(read_replay(yard.path("mod.json")));
  const Recording again = must(Recording::resume(replay, must(stored_content(replay))));
  EXPECT_EQ(again.battle().snapshot().enemies[0].hp, 20);
  EXPECT_EQ(again.battle().snapshot().enemies[0].stacks("mod:weak"), 1);
}

TEST(ReplayFile, PlaysAfterItsPackIsGone) {
  const Yard yard;
  const auto file = yard.replay_file("play jab 0; end");
  std::filesystem::remove_all(yard.pack());
  EXPECT_EQ(to_string(verify(must(read_replay(file))).errors()), "");
}

TEST(ReplayFile, SurvivesAnotherLayoutAndOrderOfKeys) {
  const Yard yard;
  Json json = must(read_json(yard.replay_file("play taunt 0; play jab 0; end")));
  reverse_keys(json);
  EXPECT_EQ(refusal_of(yard, "\xEF\xBB\xBF" + swapped(to_string(json), "1.5", "1.50")), "");
}

TEST(ReplayFile, CutShortAnywhereIsRefused) {
  const Yard yard;
  const std::string text = text_of(yard.replay_file("play jab 0"));
  for (std::size_t length = 0; length < text.size() - 1; length += 97) {
    EXPECT_THAT(refusal_of(yard, text.substr(0, length)), HasSubstr("bad.json")) << length;
  }
}

TEST(ReplayFile, FromANewerReleaseIsRefusedByName) {
  const Yard yard;
  const std::string text = text_of(yard.replay_file(""));
  EXPECT_THAT(refusal_of(yard, swapped(text, R"("format": 1)", R"("format": 2, "novel": 1)")),
              HasSubstr("has format 2, but this release reads up to 1"));
  EXPECT_THAT(refusal_of(yard, swapped(text, R"("rules_version": 2)", R"("rules_version": 9)")),
              HasSubstr("rules_version 9"));
}

TEST(ReplayFile, AnEditIsRefusedEvenIfEveryHashStillFits) {
  const Yard yard;
  Json json = must(read_json(yard.replay_file("play jab 0; end")));
  json.find("commands")->items().pop_back();
  EXPECT_THAT(refusal_of(yard, to_string(json)), HasSubstr("was edited"));
}

TEST(ReplayFile, BadValuesAreRefusedWithTheirPlace) {
  const Yard yard;
  const std::string text = text_of(yard.replay_file("play jab 0"));
  for (const auto& [from, to] : {std::pair{R"("seed": "1")", R"("seed": "-1")"},
                                 {R"("seed": "1")", R"("seed": "18446744073709551616")"},
                                 {R"("do": "play)", R"("do": "plya)"},
                                 {R"("natives": [])", R"("natives": ["warp"])"},
                                 {R"("format": 1)", R"("format": 0)"},
                                 {R"("battle": "yard:drill")", R"("battle": "yard:none")"},
                                 {R"("commands":)", R"("comands":)"}}) {
    EXPECT_THAT(refusal_of(yard, swapped(text, from, to)),
                testing::ContainsRegex("bad.json:[0-9]+:[0-9]+: error"))
        << to;
  }
  EXPECT_THAT(refusal_of(yard, "[1]"), HasSubstr("not a cardtree replay"));
}

TEST(ReplayFile, CannotPullInAPackFromTheDisk) {
  const Yard yard;
  Replay replay = yard.record("drill").replay();
  replay.packs.back().find("pack")->set("depends", Json::array({Json{"sample"}}));
  const Result<Content> content = stored_content(replay, {.data_folder = CARDTREE_DATA_DIR});
  EXPECT_TRUE(!content || content->find(Section::battles, "sample:sample") == nullptr);
  const Content stored = must(stored_content(yard.record("drill").replay()));
  for (const Pack* pack : stored.packs()) {
    EXPECT_EQ(pack->folder, "");
  }
}

TEST(ReplayHash, IgnoresUnrelatedDefinitionsAndTheOrderOfKeys) {
  const Yard yard;
  const Replay replay = yard.record("geese", "end; end").replay();
  Json pack = must(read_json(yard.pack() / "pack.json"));
  pack.find("cards")->set("aardvark", Json::object({{"cost", 1}}));
  pack.set("variables", Json::object({{"anger", Json::object()}}));
  reverse_keys(pack);
  yard.write("yard/pack.json", to_string(pack));
  EXPECT_EQ(to_string(verify(replay, yard.content()).errors()), "");
}

TEST(ReplayNatives, AreNamedNeededAndTraced) {
  const auto zap = [](int amount) {
    return NativeAction{.id = "zap", .performs = {"damage"}, .run = [amount](NativeCall& call) {
                          call.perform("damage", amount, call.target());
                        }};
  };
  const Yard yard;
  yard.edit(R"({ "attack": 6 })", R"({ "zap": true })");
  Recording recording =
      must(Recording::start(must(Encounter::link(yard.content({zap(3)}), "drill")), 1));
  give(recording, "play jab 0");
  const Replay replay = must(replay_from_json(to_json(recording.replay())));

  EXPECT_THAT(replay.natives, testing::ElementsAre("zap"));
  EXPECT_EQ(to_string(verify(replay, {.natives = {zap(3)}}).errors()), "");
  EXPECT_THAT(to_string(verify(replay).errors()), HasSubstr("needs the native action 'zap'"));
  EXPECT_THAT(to_string(verify(replay, {.natives = {zap(4)}}).errors()),
              HasSubstr("zap > damage: enemy 0 hp was 37, now 36"));
}

}  // namespace
}  // namespace cardtree::test
