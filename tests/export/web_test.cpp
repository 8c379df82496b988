#include <random>
#include <sstream>

#include "app/export/game_fonts.hpp"
#include "app/window/game_file.hpp"
#include "cardtree/animator.hpp"
#include "cardtree/text.hpp"
#include "core/base/utf8.hpp"
#include "core/content/data.hpp"
#include "tests/export/author.hpp"
#include "view/assets/interim.hpp"
#include "view/fonts/fonts.hpp"
#include "view/looks/catalog.hpp"

namespace cardtree::test {
namespace {

namespace fs = std::filesystem;

TEST(WebExport, KeepsTheTitleAsText) {
  const Author author;
  const std::string title = R"(</script><b a='1'>"&{{icon}})";
  author.write_pack(R"("name": )" + to_string(Json{title}) + ",");
  author.exported("web", "site");
  EXPECT_TRUE(says(bytes_of(author.path() / "site/index.html"),
                   "<title>&#60;/script&#62;&#60;b a=&#39;1&#39;&#62;&#34;&#38;{{icon}}</title>"));
  EXPECT_EQ(Page(author.path() / "site", author.path() / "fs").manifest()["title"].text(), title);
}

TEST(WebExport, NamesEachFileSafelyAndNeverGivesANameOtherBytes) {
  const Author author;
  author.write("game/assets/나방 #1 100%.png", noisy_png(64, 64));
  author.exported("web", "site");
  const Tree before = tree_of(author.path() / "site");
  author.write("game/assets/나방 #1 100%.png", noisy_png(64, 65));
  author.write("players/web/page.js", "start(2);");
  author.exported("web", "site");
  int kept = 0;
  for (const auto& [name, bytes] : tree_of(author.path() / "site")) {
    EXPECT_THAT(name, testing::MatchesRegex("[a-z0-9./-]+"));
    if (before.contains(name) && name != "index.html" && name != "game.json") {
      EXPECT_TRUE(before.at(name) == bytes) << name;
      ++kept;
    }
  }
  EXPECT_GT(kept, 10);
  EXPECT_TRUE(says(before.at("licences.txt"), "The licence of fmt"));
  const Page page{author.path() / "site", author.path() / "fs"};
  EXPECT_EQ(page.download(page.manifest()["wasm"]), "the browser's player");
  EXPECT_THAT(page.later(), testing::Contains("data/moths/assets/나방 #1 100%.png"));
}

TEST(WebExport, SendsWholeFontsAfterTheCutOnesToAuthorsOnly) {
  const Author author;
  author.exported("web", "players'");
  EXPECT_THAT(Page(author.path() / "players'", author.path() / "a").later(),
              testing::Each(testing::StartsWith("data/")));

  author.exported("web", "authors'", {"--workbench"});
  const Page page{author.path() / "authors'", author.path() / "b"};
  const auto fonts = must(gui::Fonts::in_folder(author.path() / "b/fonts"));
  for (const char32_t* letter : {U"뷔", U"鯨", U"ก"}) {
    EXPECT_EQ(fonts->font_for(gui::Typeface::body, letter), nullptr);
  }
  page.fetch_the_rest();
  fonts->look_again();
  for (const char32_t* letter : {U"뷔", U"鯨", U"ก"}) {
    EXPECT_NE(fonts->font_for(gui::Typeface::body, letter), nullptr);
  }
  EXPECT_EQ(to_string(fonts->take_warnings()), "");
}

TEST(WebExport, KeepsTheLettersThatAreDrawnForThoseThatWereWritten) {
  const Author author;
  // 뷔 in its two parts, and a letter that gets a capital at the start of a sentence.
  author.write_pack(R"("name": "\u1107\u1171 ő",)");
  author.exported("web", "site");
  const Page page{author.path() / "site", author.path() / "fs"};
  const auto fonts = must(gui::Fonts::in_folder(author.path() / "fs/fonts"));
  EXPECT_NE(fonts->font_for(gui::Typeface::title, U"뷔"), nullptr);
  EXPECT_NE(fonts->font_for(gui::Typeface::title, U"Ő"), nullptr);
}

TEST(WebExport, KeepsEachCharacterThatTheEngineWrites) {
  const app::Characters kept = must(app::characters_of(load_folder("tests/cli/pack"), {}));
  // The engine only looks for these, in a pack's words.
  const std::u32string only_read = U"힣간갈갑니다습듭겁밉있없少得見出（）。।۔";
  app::ExportFiles sources;
  for (const char* folder : {"/core/text", "/view", "/app/window", "/app/player"}) {
    sources.merge(must(app::files_of_folder(CARDTREE_SOURCE_DIR + std::string{folder}, folder)));
  }
  for (const auto& [name, file] : sources) {
    std::istringstream lines{name.ends_with("pp") ? must(file.read()) : ""};
    for (std::string line; std::getline(lines, line);) {
      line.resize(std::min(line.size(), line.find("//")));
      for (std::string_view code = line; !code.empty();) {
        const char32_t character = take_character(code);
        EXPECT_TRUE(kept.contains(character) || only_read.find(character) < only_read.size())
            << encode_character(character) << " in " << name;
      }
    }
  }
}

/// The markers of a battle in which the hero plays what it can, for a few turns.
std::vector<Marker> markers_of(const Looks& looks, const Definition& battle) {
  const Encounter encounter = must(Encounter::link(looks.catalog().content(), battle.full_id));
  Opening opening = must(Battle::start(encounter, 1));
  Animator animator{looks, encounter, opening.before};
  animator.push(opening.tree);
  for (int step = 0; step < 8 && !opening.battle.legal_commands(0).empty(); ++step) {
    animator.push(must(opening.battle.apply(opening.battle.legal_commands(0).front())));
  }
  return animator.advance(animator.end());
}

void expect_all_text_drawn(const Content& content, const fs::path& folder) {
  const auto fonts = must(gui::Fonts::in_folder(folder));
  for (const std::string& language : languages(content)) {
    const Writer writer{content, language};
    std::string all;
    for (const Section section :
         {Section::cards, Section::relics, Section::potions, Section::statuses, Section::enemies}) {
      for (const Definition* definition : content.all(section)) {
        all += writer.name(*definition) + to_string(writer.describe(*definition));
      }
    }
    fonts->set_language(language);
    for (std::string_view text = all; !text.empty();) {
      const char32_t letter = take_character(text);
      ASSERT_TRUE(gui::is_invisible(letter) || fonts->font_for(gui::Typeface::body, {&letter, 1}))
          << encode_character(letter) << " in " << language;
    }
  }
}

// One test, since exporting the sample takes a few seconds.
TEST(WebExport, StartsTheSampleWithinSixMegabytesAsItWouldWithAllItsFiles) {
  const Author author;
  std::string wasm(3'000'000, '\0');
  std::ranges::generate(wasm, std::mt19937{});
  author.write("players/web/player.wasm", wasm);
  const Json told = author.exported("web", "site", {}, CARDTREE_DATA_DIR "/sample");
  const fs::path game = author.path() / "fs";
  const Page page{author.path() / "site", game};

  Tree first = tree_of(author.path() / "site");
  for (const Json& file : page.manifest()["later"].items()) {
    first.erase(file["url"].text());
  }
  std::size_t bytes = 0;
  for (const auto& [name, text] : first) {
    bytes += name.starts_with("licences") || name == "game.json" ? 0 : text.size();
  }
  EXPECT_LE(bytes, 6'000'000);
  EXPECT_EQ(told["first_download"], Json{bytes});
  const fs::path assets = game / "data/sample/assets";
  EXPECT_FALSE(view::read_interim(assets / "actors/tallow.png"));
  EXPECT_FALSE(view::read_interim(assets / "backgrounds/marsh.png"));
  EXPECT_TRUE(view::read_interim(assets / "actors/snuffer.png"));

  const Looks early = must(app::load_game(game, must(app::read_game_file(game))));
  const Looks whole = must(Looks::load(load_sample()));
  EXPECT_EQ(to_string(early.warnings()), "");
  ASSERT_EQ(early.catalog().actors().size(), whole.catalog().actors().size());
  for (std::size_t actor = 0; actor < whole.catalog().actors().size(); ++actor) {
    EXPECT_EQ(early.catalog().actors()[actor].body(), whole.catalog().actors()[actor].body());
  }
  for (const Definition* battle : whole.catalog().content().all(Section::battles)) {
    EXPECT_TRUE(markers_of(early, *battle) == markers_of(whole, *battle)) << battle->id;
  }
  expect_all_text_drawn(whole.catalog().content(), game / "fonts");

  page.fetch_the_rest();
  for (const auto& [name, text] : tree_of(game / "data")) {
    EXPECT_TRUE(text == bytes_of(CARDTREE_DATA_DIR "/" + name)) << name;
  }
}

}  // namespace
}  // namespace cardtree::test
