#include <gmock/gmock.h>

#include <algorithm>

#include "tests/cli/program.hpp"

// A pack's folder as people keep it.
namespace cardtree::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kMisspeltCard = R"({"cards": {"z": {"cots": 1}}})";

class PackFolder : public testing::Test {
 protected:
  PackFolder() { write_pack(""); }

  void write_pack(const std::string& more) const {
    folder.write("p/pack.json",
                 R"({"pack": {"id": "p", "format": 1}, )" + more +
                     R"("battles": {"b": {"heroes": [{"hp": 9}], "enemies": [{"hp": 9}]}}})");
  }
  [[nodiscard]] std::string at(const std::string& name) const { return folder.path() / name; }
  [[nodiscard]] Finished check(const std::string& allowed = "") const {
    return run_process(
        {"env", "CARDTREE_ALLOW=" + allowed, cardtree_program(), "check", at("p"), "--strict"});
  }
  [[nodiscard]] int run_status() const {
    return run_cardtree({"run", "b", "--pack", at("p")}).status;
  }

  ScratchFolder folder;
};

TEST_F(PackFolder, MayHoldOurOutputAndOtherToolsFiles) {
  const std::vector<std::string> battle{"b", "--pack", at("p")};
  for (std::vector<std::string> words : {std::vector<std::string>{"run", "--json"},
                                         {"timeline", "--json"},
                                         {"sim", "--json", "--battles", "2"}}) {
    words.insert(words.end(), battle.begin(), battle.end());
    folder.write("p/out/" + words[0] + ".json", run_cardtree(words).out);
  }
  ASSERT_EQ(run_cardtree({"run", "b", "--pack", at("p"), "--record", at("p/bug.json")}).status, 0);
  ASSERT_EQ(run_cardtree({"schema", at("p"), "--out", at("p/schema.json")}).status, 0);
  folder.write("p/check.json", run_cardtree({"check", at("p"), "--json"}).out);
  folder.write("p/cut_short.json", R"({"cardtree": "replay", "packs": [{"cards": {)");
  folder.write("p/package.json", R"({"name": "p", "keywords": ["game"], "scripts": {"a": "b"}})");
  folder.write("p/compile_commands.json", R"([{"file": "a.c", "file": "b.c"}])");
  for (const char* litter : {"._cards.json", "__MACOSX/cards.json", "cards.json~", "#cards.json#",
                             "cards.json.bak", "node_modules/a/cards.json", ".vscode/a.json"}) {
    folder.write(std::string{"p/"} + litter, kMisspeltCard);
  }
  std::filesystem::create_symlink("someone@host.1", at("p/.#cards.json"));
  std::filesystem::create_directory_symlink("..", at("p/out/loop"));
  const Finished checked = check();
  EXPECT_EQ(checked.status, 0) << checked.err;
}

TEST_F(PackFolder, WhatLooksLikeContentIsNamedAndStopsNothing) {
  const std::vector<std::pair<std::string, std::string>> files{
      {"Cards.Json", kMisspeltCard},
      {"cards.jsonc", kMisspeltCard},
      {"cards.json.txt", kMisspeltCard},
      {"cards.schema.json", kMisspeltCard},
      {"assets/more.json", kMisspeltCard},
      {"tests/more.json", kMisspeltCard},
      {"cards.yaml", "cards:\n  z:\n    cost: 1\n"},
      {"bare.json", R"({"jab": {"cost": 1}})"},
      {"list.json", R"([{"id": "jab", "cost": 1}])"},
      {"scenario.json", R"({"format": 1, "tests": {}})"},
      {"art/knight.json", R"({"frames": {}})"},
      {"mod/pack.json", R"({"pack": {"id": "mod", "format": 1}})"},
      {"pack copy.json", R"({"pack": {"id": "p", "format": 1}, "cards": {}})"},
      {"rig.json", R"({"skeleton": {}, "bones": [], "animations": {}})"},
      {"empty.json", ""},
      {"lines.json", "{\"a\": 1}\n{\"a\": 2}\n"},
      {"assets/song.mp3", "ID3"},
      {"assets/boar.webp", "RIFF"},
      {"assets/thud.wav", "not a sound"}};
  for (const auto& [name, text] : files) {
    folder.write("p/" + name, text);
  }
  const Finished checked = check();
  for (const auto& file : files) {
    EXPECT_THAT(checked.err, HasSubstr("p/" + file.first));
  }
  EXPECT_THAT(checked.out, HasSubstr("0 errors")) << checked.err;
  EXPECT_EQ(run_status(), 0);
}

TEST_F(PackFolder, BrokenContentIsStillAnError) {
  for (const char* text : {R"({"cards": {"z": {)", R"({“cards”: {}})", R"({"crads": {"z": {}}})",
                           R"({"format": 1, "cards": {}})", R"({"cards": []})"}) {
    folder.write("p/cards.json", text);
    EXPECT_EQ(run_status(), 1) << text;
  }
}

/// Its paths and links lead to home/secret.json, which is not there yet.
class PackThatLeadsOut : public PackFolder {
 protected:
  PackThatLeadsOut() {
    const std::string frames =
        R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}, "meta": )";
    write_pack(R"("sounds": {"up": "../home/secret.json"}, "sheets": {"whole": ")" +
               at("home/secret.json") + "\"},");
    folder.write("p/assets/up.json", frames + R"({"image": "..\\..\\home\\secret.json"}})");
    folder.write("p/assets/multi.json",
                 frames + R"({"related_multi_packs": ["../../home/secret.json"]}})");
    folder.write("p/tests/.keep", "");
    std::filesystem::create_directory_symlink("../home", at("p/shared"));
    for (const char* link : {"p/linked.json", "p/assets/linked.json", "p/tests/linked.json"}) {
      std::filesystem::create_symlink(at("home/secret.json"), at(link));
    }
  }

  void write_secret() { folder.write("home/secret.json", R"({"cards": {hunter2)"); }
};

TEST_F(PackThatLeadsOut, DoesNotLearnWhetherAFileIsThere) {
  const Finished without = check();
  write_secret();
  EXPECT_EQ(check().err, without.err);
}

TEST_F(PackThatLeadsOut, ReadsNothingThereUnlessTheUserAllowsIt) {
  write_secret();
  const Finished checked = check();
  EXPECT_THAT(checked.err, HasSubstr("CARDTREE_ALLOW"));
  EXPECT_THAT(checked.out, HasSubstr("0 errors"));
  for (const Finished& other : {checked, run_cardtree({"test", at("p"), "--battles", "0"}),
                                run_cardtree({"atlas", at("p/assets/multi.json")}),
                                run_cardtree({"atlas", at("p/assets/linked.json")})}) {
    EXPECT_THAT(other.out + other.err, HasSubstr("leads outside"));
    EXPECT_THAT(other.out + other.err, Not(HasSubstr("hunter2")));
  }
  EXPECT_THAT(check(at("home_and_more")).err, Not(HasSubstr("hunter2")));
  EXPECT_THAT(check(at("elsewhere") + ":" + at("home")).err, HasSubstr("hunter2"));
}

TEST_F(PackFolder, FollowsALinkedFolderThatIsAllowed) {
  folder.write("shared/a.json", kMisspeltCard);
  std::filesystem::create_directory_symlink("../shared", at("p/shared"));
  EXPECT_THAT(check(at("shared")).err, HasSubstr("unknown key 'cots'"));
}

TEST_F(PackFolder, NeitherPackJsonNorDependsLeadsOut) {
  folder.write("pack.json", "hunter2");
  folder.write("p/inner/pack.json", R"({"pack": {"id": "inner", "format": 1, "depends": [".."]}})");
  EXPECT_THAT(run_cardtree({"check", at("p/inner")}).err, Not(HasSubstr("hunter2")));
  std::filesystem::remove(at("p/pack.json"));
  std::filesystem::create_symlink("../pack.json", at("p/pack.json"));
  EXPECT_THAT(check().err, testing::AllOf(HasSubstr("leads outside"), Not(HasSubstr("hunter2"))));
}

TEST_F(PackFolder, ItsTextIsHarmlessInATerminal) {
  const std::string name = R"("name": "a\u001b[2J\u009b\u202e\u2066\u007f\rz")";
  folder.write("p/pack.json", R"({"pack": {"id": "p", "format": 1},
    "cards": {"c": {)" + name + R"(, "effects": [{"block": 1}]}, "unused\u001b\u202e": {}},
    "battles": {"b": {)" + name + R"(, "heroes": [{"hp": 9, "deck": {"c": 1}}],
      "enemies": [{"hp": 9, "moves": {"m": {"effects": [{"attack": 5}]}}, )" +
                                  name + "}]}}}");
  folder.write("p/\x1b[2J.json", "\x9b\u202e");
  for (std::vector<std::string> words : {std::vector<std::string>{"text"},
                                         {"text", "--json"},
                                         {"run", "b"},
                                         {"timeline", "b", "--do", "end"},
                                         {"sim", "b", "--battles", "2", "--breakdown", "--csv"},
                                         {"check", at("p")},
                                         {"check", at("p"), "--json"}}) {
    words.insert(words.end(), {"--pack", at("p")});
    const Finished finished = run_cardtree(words);
    EXPECT_EQ(finished.status, 0) << finished.err;
    for (const char* control : {"\x1b", "\x9b", "\u202e", "\u2066", "\x7f", "\rz"}) {
      EXPECT_THAT(finished.out + finished.err, Not(HasSubstr(control))) << words[0];
    }
  }
  const Json listed = printed_json(run_cardtree({"text", "--json", "--pack", at("p")}));
  EXPECT_THAT(to_string(listed), HasSubstr("\u202e\u2066\x7f")) << "JSON keeps its meaning";
}

TEST_F(PackFolder, FaultsFarAlongOneLineHaveTheirColumns) {
  std::string text = R"({"cards": {)";
  std::vector<std::int64_t> columns;
  std::int64_t further_bytes = 0;
  for (int card = 0; card < 200; ++card) {
    text += "\"c" + std::to_string(card) + R"(": {"name": "검", )";
    further_bytes += 2;
    columns.push_back(std::ssize(text) - further_bytes + 1);
    text += R"("cots": 1},)";
  }
  folder.write("p/cards.json", "// é\n" + text + "}}");
  const Json report = printed_json(run_cardtree({"check", at("p"), "--json"}));
  std::vector<std::int64_t> reported;
  for (const Json& fault : report["faults"].items()) {
    reported.push_back(*fault["column"].integer());
  }
  EXPECT_EQ(reported, columns);
}

TEST_F(PackFolder, EveryMisspeltIdIsReportedAndTheFirstFiftyGetASuggestion) {
  std::string cards;
  for (int card = 0; card < 200; ++card) {
    cards += "\"card_" + std::to_string(card) + R"(": {"effects": [{"create": "crad_1"}]},)";
  }
  write_pack(R"("cards": {)" + cards + "},");
  const Json report = printed_json(run_cardtree({"check", at("p"), "--json"}));
  EXPECT_EQ(report["errors"].integer(), 200);
  EXPECT_EQ(std::ranges::count_if(report["faults"].items(),
                                  [](const Json& fault) { return !fault["hint"].text().empty(); }),
            50);
}

TEST(SchemaCommand, LetsEditorsAcceptCommentsAndTrailingCommas) {
  for (const Json& schema : {printed_json(run_cardtree({"schema"})),
                             printed_json(run_cardtree({"schema", "--tests"}))}) {
    EXPECT_EQ(schema["allowComments"].boolean(), true);
    EXPECT_EQ(schema["allowTrailingCommas"].boolean(), true);
  }
}

}  // namespace
}  // namespace cardtree::test
