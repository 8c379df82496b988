#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <chrono>
#include <filesystem>

#include "cardtree/looks.hpp"
#include "tests/fonts/typesetter.hpp"
#include "tests/support/process.hpp"
#include "tests/text/sample_words.hpp"
#include "view/canvas/painter.hpp"
#include "view/fonts/check_fonts.hpp"
#include "view/looks/art.hpp"

namespace cardtree::test {
namespace {

using gui::Typeface;
using testing::HasSubstr;

std::filesystem::path shipped_font(std::string_view name) {
  return std::filesystem::path{CARDTREE_PROGRAM}.parent_path() / "fonts" / name;
}

/// Which of the program's files the letter is taken from, or a copy of.
bool comes_from(gui::Fonts& fonts, Typeface typeface, std::u32string_view letter,
                std::string_view name) {
  gui::FontFile* font = fonts.font_for(typeface, letter);
  return font != nullptr && font->bytes().size() == std::filesystem::file_size(shipped_font(name));
}

TEST(Fonts, TheLanguageChoosesAmongThoseThatHaveALetter) {
  const Typesetter setter;
  gui::Fonts& fonts = *setter.fonts;
  EXPECT_TRUE(comes_from(fonts, Typeface::body, U"a", "latin.ttf"));
  EXPECT_TRUE(comes_from(fonts, Typeface::title, U"한", "korean_title.ttf"));
  EXPECT_TRUE(comes_from(fonts, Typeface::body, U"갂", "korean_rare.otf"));
  fonts.set_language("ja");
  EXPECT_TRUE(comes_from(fonts, Typeface::body, U"直", "japanese.otf"));
  fonts.set_language("zh_TW");
  EXPECT_TRUE(comes_from(fonts, Typeface::body, U"直", "chinese.otf"));
  fonts.set_language("tr");
  EXPECT_TRUE(comes_from(fonts, Typeface::body, U"a", "latin_european.ttf"));
}

TEST(Fonts, APackMayDeclareALanguagesDirection) {
  const Content content = pack_of(R"("texts": {"language.name": {"elv": "Elvish"},
    "language.direction": {"elv": "rtl"}})");
  const Typesetter setter;
  setter.fonts->set_language(Writer{content, "elv"});
  EXPECT_TRUE(setter.fonts->right_to_left());
  setter.fonts->set_language(Writer{content, "en"});
  EXPECT_FALSE(setter.fonts->right_to_left());
}

TEST(Fonts, AThemesComeFirstAndItsFallbacksBeforeThePrograms) {
  const Typesetter setter;
  gui::Fonts& fonts = *setter.fonts;
  fonts.use({.title = {{shipped_font("latin_european.ttf")}},
             .fallback = {{shipped_font("chinese.otf")}, {shipped_font("latin_title.ttf")}}});
  EXPECT_TRUE(comes_from(fonts, Typeface::title, U"a", "latin_european.ttf"));
  EXPECT_TRUE(comes_from(fonts, Typeface::body, U"a", "latin.ttf"));
  EXPECT_TRUE(comes_from(fonts, Typeface::body, U"直", "chinese.otf"));
}

TEST(Fonts, ACurvedCffGlyphHasARingOfInkRoundAHole) {
  const view::Pixels field = Typesetter{"ja"}.glyph_of("０")->field().pixels;
  int crossings = 0;
  for (int x = 1; x < field.width; ++x) {
    const auto inked = [&](int at) { return field.at(at, field.height / 2)[3] >= 128; };
    crossings += inked(x) != inked(x - 1) ? 1 : 0;
  }
  EXPECT_EQ(crossings, 4);
}

TEST(Fonts, ABrokenOneIsReportedOnceAndTheDefaultServes) {
  const ScratchFolder folder;
  folder.write("empty.ttf", "");
  folder.write("page.ttf", "<html>Not found</html>");
  for (const char* name : {"latin_european.ttf", "japanese.otf"}) {
    std::filesystem::copy_file(shipped_font(name), folder.path() / name);
    std::filesystem::resize_file(folder.path() / name, 3000);
  }
  for (const view::FontSource& source :
       std::vector<view::FontSource>{{folder.path() / "empty.ttf"},
                                     {folder.path() / "page.ttf"},
                                     {folder.path() / "latin_european.ttf"},
                                     {folder.path() / "japanese.otf"},
                                     {folder.path()},
                                     {shipped_font("signs.ttf"), 1},
                                     {shipped_font("signs.ttf"), -1}}) {
    SCOPED_TRACE(source.file);
    const Typesetter setter;
    setter.fonts->use({.body = {source}, .title = {source}});
    EXPECT_TRUE(comes_from(*setter.fonts, Typeface::body, U"a", "latin.ttf"));
    EXPECT_TRUE(comes_from(*setter.fonts, Typeface::title, U"a", "latin_title.ttf"));
    const Diagnostics warnings = setter.fonts->take_warnings();
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_THAT(warnings[0].message, HasSubstr("is not used"));
    EXPECT_EQ(warnings[0].severity, Severity::warning);
  }
}

TEST(Fonts, EnglishNeedsOneSmallFileAndTheRestMayArriveLater) {
  const ScratchFolder folder;
  for (const char* name : {"fonts.json", "latin.ttf"}) {
    std::filesystem::copy_file(shipped_font(name), folder.path() / name);
  }
  EXPECT_LT(std::filesystem::file_size(shipped_font("latin.ttf")), 50'000);
  const auto fonts = must(gui::Fonts::in_folder(folder.path()));
  fonts->set_language("ko");
  fonts->shape(Typeface::body, "Deal 6 × 2…");
  EXPECT_THAT(fonts->take_absent_files(), testing::IsEmpty());

  const auto early = fonts->shape(Typeface::body, "한글");
  EXPECT_THAT(fonts->take_absent_files(), testing::ElementsAre(folder.path() / "korean.ttf"));
  std::filesystem::copy_file(shipped_font("korean.ttf"), folder.path() / "korean.ttf");
  const int version = fonts->version();
  fonts->look_again();
  EXPECT_NE(fonts->version(), version);
  EXPECT_NE(fonts->shape(Typeface::body, "한글")->marks[0].glyph, early->marks[0].glyph);
  EXPECT_THAT(fonts->take_absent_files(), testing::IsEmpty());
  EXPECT_THAT(fonts->take_warnings(), testing::IsEmpty());
}

Content pack_with_name(const ScratchFolder& folder, const std::string& name) {
  folder.write("pack.json", R"({"pack": {"id": "p", "format": 1},
"cards": {"c": {"name": ")" + name +
                                R"("}}})");
  const std::array packs{folder.path()};
  return must(Content::load(packs, {.data_folder = CARDTREE_DATA_DIR}));
}

TEST(CheckFonts, NamesTheCharactersThatNoFontHasAtTheirPlace) {
  const ScratchFolder folder;
  const Diagnostics faults =
      gui::check_fonts(pack_with_name(folder, "aሀ伤ሀሁ"), view::standard_theme());
  ASSERT_EQ(faults.size(), 1);
  EXPECT_EQ(faults[0].message, "no font has 'ሀ' (U+1200), 'ሁ' (U+1201)");
  EXPECT_THAT(to_string(faults[0].where), testing::EndsWith("pack.json:2:25"));
}

TEST(CheckFonts, ReportsABrokenFontAtItsNameInTheTheme) {
  const ScratchFolder folder;
  folder.write("a.ttf", "not a font");
  folder.write("theme.json", R"({"theme": {"fonts": {"fallback": [{"file": "a.ttf"}]}}})");
  const Content content = pack_with_name(folder, "a");
  const Diagnostics faults = gui::check_fonts(content, view::theme_of(must(Looks::load(content))));
  ASSERT_EQ(faults.size(), 1);
  EXPECT_THAT(faults[0].message, HasSubstr("it is not a TrueType or OpenType file"));
  EXPECT_THAT(to_string(faults[0].where), testing::EndsWith("theme.json:1:44"));
}

TEST(ThemeFonts, ReplaceTheEarlierOnesExceptThatFallbacksAddUp) {
  const ScratchFolder folder;
  for (const std::string id : {"a", "b"}) {
    folder.write(id + "/pack.json", R"({"pack": {"id": ")" + id + R"(", "format": 1}})");
  }
  std::filesystem::copy_file(shipped_font("thai.ttf"), folder.path() / "a/a.ttf");
  std::filesystem::copy_file(shipped_font("latin_title.ttf"), folder.path() / "b/b.ttf");
  folder.write("a/theme.json", R"({"theme": {"fonts": {
      "body": {"file": "a.ttf", "languages": "th"}, "fallback": "a.ttf"}}})");
  folder.write("b/theme.json",
               R"({"theme": {"fonts": {"body": {"file": "b.ttf"}, "fallback": ["b.ttf"]}}})");
  const std::array packs{folder.path() / "a", folder.path() / "b"};
  const Content content = must(Content::load(packs, {.data_folder = CARDTREE_DATA_DIR}));
  gui::Painter painter{must(gui::Fonts::shipped())};
  painter.use(must(Looks::load(content)));
  EXPECT_TRUE(comes_from(painter.fonts(), Typeface::body, U"a", "latin_title.ttf"));
  EXPECT_EQ(painter.theme().fonts.body.size(), 1);
  EXPECT_EQ(painter.theme().fonts.fallback.size(), 2);

  // A reload keeps what has been shaped, unless a font has changed.
  const int version = painter.fonts().version();
  painter.use(must(Looks::load(content)));
  EXPECT_EQ(painter.fonts().version(), version);
  const auto edited = folder.path() / "b/b.ttf";
  const auto written = std::filesystem::last_write_time(edited);
  std::filesystem::copy_file(shipped_font("latin_european.ttf"), edited,
                             std::filesystem::copy_options::overwrite_existing);
  std::filesystem::last_write_time(edited, written + std::chrono::seconds{1});
  painter.use(must(Looks::load(content)));
  EXPECT_TRUE(comes_from(painter.fonts(), Typeface::body, U"a", "latin_european.ttf"));
  EXPECT_EQ(to_string(painter.take_warnings()), "");
}

TEST(CheckFonts, FindsNothingInTheScriptsThatTheProgramShips) {
  const ScratchFolder folder;
  const Content content =
      pack_with_name(folder, "İışğ Đường Удар Άλφα ضرر נזק ความ क्षति 伤敌撃ダ 뷁 ▲▼◀▶●•→×…\\u200f");
  EXPECT_EQ(to_string(gui::check_fonts(content, view::standard_theme())), "");
}

}  // namespace
}  // namespace cardtree::test
