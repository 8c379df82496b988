#include "app/export/exe_icon.hpp"
#include "app/window/game_file.hpp"
#include "tests/export/author.hpp"

namespace cardtree::test {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::ElementsAre;
using testing::IsSupersetOf;
using testing::Not;

TEST(ExportContents, HasWhatTheGameReadsAndNothingElseOfTheAuthors) {
  const Author author;
  author.write("game/more/relics.json", R"({"relics": {"lamp": {}}})");
  author.write("game/theme.json", R"({"theme": {"fonts": {"title": "fonts/own.otf"}}})");
  author.write("game/fonts/own.otf",
               bytes_of(CARDTREE_DATA_DIR "/duel/fonts/LeagueSpartan-Medium.otf"));
  author.write("game/de.po", "msgid \"\"\nmsgstr \"Language: de\\n\"\n");
  author.write("game/assets/moth.png", noisy_png(8, 8));
  author.write("game/assets/hit.wav", bytes_of(CARDTREE_DATA_DIR "/std/assets/sounds/hit.wav"));
  for (const char* kept : {"LICENSE", "fonts/OFL.txt", "licences/music.md"}) {
    author.write(fs::path{"game"} / kept, "terms");
  }
  for (const char* stray :
       {".env", ".git/config", "notes.txt", "license-key.txt", "assets/moth.aseprite",
        "assets/moth.psd", "art/sketch.png", "art/LICENSE", "fonts/unused.ttf", "pack.json~"}) {
    author.write(fs::path{"game"} / stray, "secret");
  }
  author.write("game/keys.json", R"({"token": "secret"})");
  author.write("game/assets/keys.json", R"({"token": "secret"})");
  author.write("game/tests/jab.json", R"({"format": 1, "tests": {}})");

  EXPECT_EQ(author.exported("linux", "out")["start"], "moth-night");
  const Tree out = tree_of(author.path() / "out");
  EXPECT_THAT(names_in(out, "data/moths/"),
              ElementsAre("assets/hit.wav", "assets/moth.png", "de.po", "fonts/own.otf",
                          "more/relics.json", "pack.json", "theme.json"));
  EXPECT_THAT(names_in(out, "licences/packs/moths/"),
              ElementsAre("LICENSE", "fonts/OFL.txt", "licences/music.md"));
  EXPECT_THAT(names_in(out),
              IsSupersetOf({"data/std/pack.json", "lib/libfmt.so.9", "licences/fmt.txt",
                            "licences/fonts/fonts-nanum.txt", "icon.png"}));
  EXPECT_THAT(names_in(out, "data/sample"), ElementsAre());
  EXPECT_THAT(out, Not(Contains(testing::Pair(testing::_, "secret"))));
  EXPECT_EQ(out.at("moth-night"), "the Linux player");
  EXPECT_NE(fs::status(author.path() / "out/moth-night").permissions() & fs::perms::others_exec,
            fs::perms::none);
}

TEST(ExportContents, HasTheFontsOfItsLanguagesAndLetters) {
  const Author author;
  author.exported("linux", "plain");
  const auto plain = names_in(tree_of(author.path() / "plain"), "fonts/");
  EXPECT_THAT(plain, IsSupersetOf({"latin.ttf", "korean.ttf", "japanese.otf"}));
  EXPECT_THAT(plain, Not(Contains(testing::AnyOf("chinese.otf", "thai.ttf", "arabic.ttf"))));
  EXPECT_FALSE(says(bytes_of(author.path() / "plain/fonts/fonts.json"), "thai"));

  author.write_pack(R"("name": "\u0e01",)");
  author.exported("linux", "thai");
  EXPECT_TRUE(fs::exists(author.path() / "thai/fonts/thai.ttf"));

  author.exported("linux", "authors", {"--workbench"});
  EXPECT_TRUE(fs::exists(author.path() / "authors/fonts/chinese.otf"));
  EXPECT_TRUE(must(app::read_game_file(author.path() / "authors")).tools);
  EXPECT_FALSE(must(app::read_game_file(author.path() / "plain")).tools);
}

TEST(ExportContents, HasItsDependenciesAndLoadsFromThem) {
  const Author author;
  author.write("base/pack.json", R"({"pack": {"id": "base", "format": 2}})");
  author.write("base/art/rat.png", noisy_png(8, 8));
  author.write("any name/pack.json", R"({"pack": {"id": "../odd", "format": 2}})");
  author.write_pack(R"("depends": ["base"],)", R"("sheets": {"rat": "../base/art/rat.png"},)");
  author.exported("linux", "out", {"--pack", "any name"});
  const app::GameFile game = must(app::read_game_file(author.path() / "out"));
  EXPECT_THAT(game.packs, ElementsAre("___odd", "base", "moths"));
  EXPECT_EQ(to_string(must(app::load_game(author.path() / "out", game)).warnings()), "");
}

TEST(ExportContents, RefusesAPathThatWouldLeadNowhere) {
  Author author;
  author.write("shared/pack.json", R"({"pack": {"id": "base", "format": 2}})");
  author.write("shared/rat.png", noisy_png(8, 8));
  author.write_pack("", R"("sheets": {"rat": "../shared/rat.png"},)");
  EXPECT_TRUE(fails(author.run("linux", "out", {"--pack", "shared"}), 1,
                    "once exported, '../shared/rat.png' leads outside"));
  author.wrapper = {"CARDTREE_ALLOW=shared"};
  EXPECT_TRUE(fails(author.run("linux", "out"), 1, "shared/rat.png: it lies in no pack"));
  EXPECT_FALSE(fs::exists(author.path() / "out"));
}

TEST(ExportContents, CopiesALinkedFileOnlyIfThePackMayReadIt) {
  Author author;
  fs::create_directories(author.path() / "game/assets");
  fs::create_symlink(author.write("art/moth.png", noisy_png(8, 8)),
                     author.path() / "game/assets/moth.png");
  const fs::path copy = author.path() / "out/data/moths/assets/moth.png";
  author.exported("linux", "out");
  EXPECT_FALSE(fs::exists(copy));
  author.wrapper = {"CARDTREE_ALLOW=art"};
  author.exported("linux", "out");
  EXPECT_TRUE(fs::is_regular_file(fs::symlink_status(copy)));
}

TEST(ExportContents, NamesTheProgramAfterTheGame) {
  const Author author;
  for (const auto& [title, on_linux, on_windows] :
       std::vector<std::array<std::string, 3>>{{"../Who? Me: II.", "who-me-ii", "Who Me II.exe"},
                                               {"마지막 불빛", "마지막-불빛", "마지막 불빛.exe"},
                                               {"Data", "data-game", "Data.exe"},
                                               {"con", "con", "_con.exe"},
                                               {"?", "game", "Game.exe"}}) {
    author.write_pack(R"("name": ")" + title + R"(",)");
    EXPECT_EQ(author.exported("linux", "linux")["start"].text(), on_linux);
    EXPECT_EQ(author.exported("windows", "windows")["start"].text(), on_windows);
    EXPECT_TRUE(fs::is_regular_file(author.path() / "windows" / on_windows));
  }
}

TEST(ExportContents, GivesTheWindowsProgramTheThemesIcon) {
  const Author author;
  view::Pixels red = view::Pixels::blank(4, 4);
  for (std::size_t pixel = 0; pixel < red.rgba.size(); pixel += 4) {
    red.rgba[pixel] = red.rgba[pixel + 3] = 255;
  }
  author.write("game/assets/badge.png", view::encode_png(red));
  author.write("game/theme.json", R"({"theme": {"icon": "badge"}})");
  author.exported("windows", "out");
  std::string expected = "MZ" + app::blank_exe_icons();
  must(app::set_exe_icon(expected, red));
  EXPECT_TRUE(bytes_of(author.path() / "out/Moth Night.exe") == expected);
  EXPECT_TRUE(fs::exists(author.path() / "out/OpenAL32.dll"));
}

TEST(ExportContents, RefusesANameThatWindowsCannotHold) {
  const Author author;
  const fs::path odd = author.write("game/what?.json", R"({"relics": {"lamp": {}}})");
  EXPECT_TRUE(fails(author.run("windows", "out"), 1, "what?.json: Windows does not allow"));
  fs::rename(odd, author.path() / "game/Pack.json");
  EXPECT_TRUE(fails(author.run("windows", "out"), 1, "Windows cannot tell its name from"));
  EXPECT_EQ(author.run("linux", "out").status, 0);
}

TEST(ExportContents, GivesEachGameAnIdOfItsOwnThatLasts) {
  const Author author;
  const Json id = author.exported("linux", "out")["id"];
  EXPECT_EQ(id.text(), "moths-61a73ce6");
  author.write_pack(R"("name": " Moth\u00a0 Night\n",)");
  EXPECT_EQ(author.exported("linux", "out")["id"], id);
  author.write_pack(R"("name": "Cafe\u0301",)");
  EXPECT_EQ(author.exported("linux", "out")["title"], "Caf\u00e9");
  EXPECT_NE(author.exported("linux", "out")["id"], id);
  EXPECT_EQ(author.exported("linux", "out", {"--id", id.text()})["id"], id);
  EXPECT_TRUE(fails(author.run("linux", "out", {"--id", "../up"}), 2, "--id must be"));
}

TEST(ExportContents, ChecksThePackFirst) {
  const Author author;
  author.write("game/more.json", R"({"cards": {"bad": {"effects": [{"atack": 1}]}}})");
  EXPECT_TRUE(fails(author.run("web", "out"), 1, "game/more.json:1:"));
  author.write("game/more.json", R"({"sounds": {"bell": "bell.wav"}})");
  EXPECT_TRUE(fails(author.run("web", "out", {"--strict"}), 1, "nothing was exported"));
  EXPECT_FALSE(fs::exists(author.path() / "out"));
  EXPECT_TRUE(fails(author.run("web", "out"), 0, "warning: the file 'bell.wav' is missing"));

  author.write("library/pack.json", R"({"pack": {"id": "library", "format": 2}})");
  EXPECT_TRUE(fails(author.run("web", "other", {}, "library"), 1, "nothing to play"));
}

TEST(ExportContents, SaysHowToGetAMissingPlayer) {
  const Author author;
  fs::remove(author.path() / "players/web/player.wasm");
  EXPECT_TRUE(fails(author.run("web", "out"), 1, "./dev players web"));
}

TEST(GameFile, ReadsWhatAReleaseWrote) {
  const app::GameFile game =
      must(app::read_game_file(CARDTREE_SOURCE_DIR "/tests/export/frozen/1.0.0"));
  EXPECT_EQ(game.id, "duel-0a1b2c3d");
  EXPECT_EQ(game.title, "Duel");
  EXPECT_THAT(game.packs, ElementsAre("sample", "duel"));
  EXPECT_FALSE(game.tools);
}

TEST(GameFile, NamesWhatIsWrongWithIt) {
  const ScratchFolder folder;
  for (const auto& [members, fault] : std::vector<std::pair<std::string, std::string>>{
           {R"("format": 2)", "has format 2"},
           {R"("id": "a")", "not written by"},
           {R"("format": 1, "id": "../a", "packs": ["a"])", "'id' must be"},
           {R"("format": 1, "id": "a", "packs": ["../a"])", "'packs' must be"},
           {R"("format": 1, "id": "a")", "'packs' must be"},
           {R"("format": 1, "id": "a", "packs": ["a"], "tools": 7)", "'tools' must be"}}) {
    folder.write("game.json", R"({"cardtree": "1.0.0", )" + members + "}");
    EXPECT_TRUE(says(to_string(app::read_game_file(folder.path()).errors()), fault));
  }
}

}  // namespace
}  // namespace cardtree::test
