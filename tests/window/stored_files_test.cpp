#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "app/window/save_slots.hpp"
#include "core/session/local_session.hpp"
#include "tests/support/process.hpp"
#include "tests/window/drill.hpp"
#include "view/ui/settings.hpp"

namespace cardtree::test {
namespace {

using gui::Settings;

TEST(Settings, TheFirstFormatStaysReadable) {
  EXPECT_EQ(must(gui::read_settings(kWindowTests / "frozen/settings-1.json")),
            (Settings{"ko", 40, 1.5F, true}));
}

TEST(Settings, SurviveWritingAndKeepKeysThatAreUnknown) {
  const ScratchFolder folder;
  const auto file = folder.write("settings.json", R"({"format": 1, "theme": "dawn"})");
  const Settings settings{"ko", 0, 0.25F, true, 20, 100};
  ASSERT_TRUE(write_settings(file, settings));
  EXPECT_EQ(must(gui::read_settings(file)), settings);
  EXPECT_EQ(must(read_json(file))["theme"].text(), "dawn");
}

TEST(Settings, ValuesOutOfRangeAreBroughtIntoIt) {
  const ScratchFolder folder;
  const auto file =
      folder.write("settings.json", R"({"format": 1, "volume": 1e9, "speed": 0, "language": 3})");
  EXPECT_EQ(must(gui::read_settings(file)), (Settings{"en", 100, 0.25F, false}));
}

TEST(Settings, ABrokenOrNewerFileIsRefusedAndLeftUntouched) {
  const ScratchFolder folder;
  for (const std::string_view text : {R"({"format": 2})", R"({"format": 1, "vol)", "[]"}) {
    const auto file = folder.write("settings.json", text);
    EXPECT_FALSE(gui::read_settings(file));
    EXPECT_FALSE(write_settings(file, Settings{}));
    EXPECT_EQ(std::filesystem::file_size(file), text.size());
  }
}

class Saves : public testing::Test {
 protected:
  std::filesystem::path save_after(std::string_view battle, std::string_view commands) {
    const Definition& entry = *drill_content().find(Section::battles, battle);
    const auto file = slots.unused_file();
    LocalSession session{
        must(app::start_local_battle(drill_content(), entry, nullptr, 0)).recording,
        {.save_file = file}};
    for (const Command& command : must(parse_commands(commands))) {
      session.request(command);
    }
    return file;
  }

  ScratchFolder folder;
  app::SaveSlots slots{drill_content(), folder.path()};
  Diagnostics refusals;
};

TEST_F(Saves, OnlyABattleThatIsBegunAndNotOverIsOffered) {
  const auto untouched = save_after("duel", "");
  const auto won = save_after("duel", "play jab 0");
  save_after("choices", "play sift");
  const std::vector<app::LocalBattle> saves = slots.load(refusals);
  ASSERT_EQ(saves.size(), 1);
  EXPECT_NE(saves.front().recording.battle().choice(), nullptr);
  EXPECT_FALSE(exists(untouched) || exists(won));
}

TEST_F(Saves, AModHidesNoneAndLeavingItOutHidesNone) {
  save_after("duel", "end");
  const ScratchFolder mod;
  mod.write("pack.json", R"({"pack": {"id": "mod", "format": 1, "depends": ["drill"]},
    "cards": {"drill:jab": {"patch": {"cost": 0}}}})");
  const std::vector<std::filesystem::path> packs{kDrillPack, mod.path()};
  const Content modded = must(Content::load(packs, {.data_folder = CARDTREE_DATA_DIR}));
  const app::SaveSlots with_mod{modded, folder.path()};
  EXPECT_EQ(with_mod.load(refusals).size(), 1);

  const Definition& duel = *modded.find(Section::battles, "duel");
  LocalSession session{must(app::start_local_battle(modded, duel, nullptr, 0)).recording,
                       {.save_file = with_mod.unused_file(&duel)}};
  session.request(must(parse_command("end")));
  EXPECT_EQ(slots.load(refusals).size(), 2);
  EXPECT_EQ(to_string(refusals), "");
}

TEST_F(Saves, ABrokenOneIsReportedAndLeftUntouched) {
  const auto broken = folder.write("drill/save.json", "{\"format\"");
  save_after("duel", "end");
  EXPECT_EQ(slots.load(refusals).size(), 1);
  EXPECT_THAT(to_string(refusals), testing::HasSubstr("save.json"));
  EXPECT_EQ(std::filesystem::file_size(broken), 9);
}

}  // namespace
}  // namespace cardtree::test
