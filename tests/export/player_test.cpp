#include "app/player/player.hpp"

#include <cstdlib>

#include "tests/export/author.hpp"
#include "tests/support/background.hpp"
#include "view/looks/catalog.hpp"

namespace cardtree::test {
namespace {

namespace fs = std::filesystem;

/// An X server and a home folder for the players that this process starts.
class ExportedGame : public testing::Test {
 protected:
  ExportedGame() {
    wait_until("Xvfb to start", [&] { return server.out().ends_with('\n'); });
    setenv("DISPLAY", (":" + std::to_string(std::stoi(server.out()))).c_str(), 1);
    setenv("XDG_SESSION_TYPE", "x11", 1);
    setenv("XDG_DATA_HOME", (author.path() / "home").c_str(), 1);
    setenv("ALSOFT_DRIVERS", "null", 1);
  }
  ~ExportedGame() override {
    for (const char* name : {"DISPLAY", "XDG_SESSION_TYPE", "XDG_DATA_HOME", "ALSOFT_DRIVERS"}) {
      unsetenv(name);
    }
  }

  [[nodiscard]] std::unique_ptr<app::Player> start(const std::string& folder) const {
    return must(app::Player::start(author.path() / folder));
  }

  static Json shown(app::Player& player) {
    EXPECT_TRUE(player.frame());
    return player.window().screens().describe();
  }

  /// Plays one card of the first battle.
  static void begin_battle(app::Player& player) {
    const Content& content = player.content();
    app::LocalBattle battle = must(
        app::start_local_battle(content, *content.find(Section::battles, "first"), nullptr, 1));
    must(battle.recording.apply(battle.recording.battle().legal_commands(0).front()));
    player.game().show_battle(std::move(battle));
    EXPECT_EQ(shown(player)["screen"], "battle");
  }

  Author author;
  Background server{{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"}};
};

TEST_F(ExportedGame, OpensOnItsTitleScreenAndKeepsItsSavesAndSettingsToItself) {
  author.exported("linux", "one", {"--id", "one"});
  author.exported("linux", "two", {"--id", "two"});
  {
    const auto one = start("one");
    EXPECT_EQ(shown(*one)["screen"], "menu");
    one->window().ui().settings.volume = 7;
    begin_battle(*one);
    one->game().close_screens();
    EXPECT_FALSE(one->frame());
  }
  EXPECT_THAT(names_in(tree_of(author.path() / "home")),
              testing::Each(testing::StartsWith("cardtree/games/one/")));
  for (const auto& [game, saves] : {std::pair{"two", 0}, {"one", 1}}) {
    const auto player = start(game);
    EXPECT_EQ(shown(*player)["saves"], saves);
    EXPECT_EQ(player->window().ui().settings.volume == 7, saves == 1);
  }
}

TEST_F(ExportedGame, OpensAPackInTheWorkbenchOnlyForAuthors) {
  author.exported("linux", "out");
  EXPECT_FALSE(start("out")->open_pack(author.path() / "game"));

  author.exported("linux", "out", {"--workbench"});
  const auto player = start("out");
  EXPECT_FALSE(player->open_pack(author.path() / "players"));
  EXPECT_EQ(shown(*player)["screen"], "menu");
  must(player->open_pack(kYard));
  EXPECT_EQ(shown(*player)["screen"], "workbench");
}

TEST_F(ExportedGame, ShowsAReplay) {
  author.exported("linux", "out");
  const fs::path replay = author.path() / "win.json";
  run_cardtree(
      {"run", "first", "--pack", author.path() / "game", "--bot", "greedy", "--record", replay});
  const auto player = start("out");
  EXPECT_FALSE(player->show_replay(author.path() / "game/pack.json"));
  must(player->show_replay(replay));
  EXPECT_EQ(shown(*player)["screen"], "battle");
}

TEST_F(ExportedGame, AsksForALateFileByItsPathInTheManifest) {
  author.write("game/art/cave.png", noisy_png(64, 64));
  author.write("game/assets/sheets/far.json", R"({"meta": {"image": "../../art/cave.png"},
    "frames": {"cave": {"frame": {"x": 0, "y": 0, "w": 64, "h": 64}}}})");
  author.exported("web", "site");
  const Page page{author.path() / "site", author.path() / "fs"};
  EXPECT_THAT(page.later(), testing::Contains("data/moths/art/cave.png"));
  const auto player = start("fs");
  const view::Sheet& sheet = *player->looks().catalog().assets().sheet("far", nullptr);
  gui::Painter& painter = player->window().ui().painter;
  painter.canvas().begin({1280, 720});
  painter.frame(sheet.frames.front(), {0, 0, 64, 64});
  EXPECT_THAT(player->take_wanted_files(), testing::ElementsAre("data/moths/art/cave.png"));
}

TEST_F(ExportedGame, SaysPlainlyWhyItCannotStart) {
  author.exported("linux", "out");
  fs::remove_all(author.path() / "out/data/moths");
  const std::string text = app::failure_text(app::Player::start(author.path() / "out").errors());
  EXPECT_TRUE(text.starts_with("The game cannot start.\n"));
  EXPECT_TRUE(says(text, "data/moths does not exist"));
}

}  // namespace
}  // namespace cardtree::test
