#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "tests/fonts/typesetter.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;

TEST(LineBreaks, ComeAtSpacesAndInsideAWordOnlyWhenTheyMust) {
  const Typesetter english;
  EXPECT_THAT(english.lines("mm mmm m", "mmmm"), ElementsAre("mm", "mmm", "m"));
  EXPECT_THAT(english.lines("m mmmmmm", "mmmm"), ElementsAre("m", "mmmm", "mm"));
  EXPECT_THAT(english.lines("m\n\n m\n", "mmmm"), ElementsAre("m", "", "m"));
  EXPECT_THAT(english.lines("mm", "i"), ElementsAre("m", "m"));
  EXPECT_EQ(english.wrapped("m m\u00A0mm", english.width_of("m m m") + 1).letters[1].pen.x, 0);
}

TEST(LineBreaks, NeverPutJapaneseOrChinesePunctuationFirst) {
  const Typesetter japanese{"ja"};
  EXPECT_THAT(japanese.lines("敵を倒す。次", "敵敵敵敵"), ElementsAre("敵を倒", "す。次"));
  EXPECT_THAT(japanese.lines("敵のダメージ", "敵敵敵敵"), ElementsAre("敵のダ", "メージ"));
  EXPECT_THAT(Typesetter{"zh"}.lines("获得一「格挡」", "敌敌敌敌"),
              ElementsAre("获得一", "「格挡」"));
}

TEST(LineBreaks, KeepKoreanWordsWhole) {
  EXPECT_THAT(Typesetter{"ko"}.lines("카드 3장을 뽑다", "카드 3장"),
              ElementsAre("카드", "3장을", "뽑다"));
}

TEST(LineBreaks, FindTheWordsOfThai) {
  const Typesetter thai{"th"};
  EXPECT_THAT(thai.lines("ความหมายของเกม", "ความหมายขอ"), ElementsAre("ความหมาย", "ของเกม"));
}

TEST(Direction, HebrewRunsFromTheRightAndItsNumbersFromTheLeft) {
  EXPECT_THAT(Typesetter{}.lines("אב 12 גד."), ElementsAre(".דג12בא"));
  EXPECT_THAT(Typesetter{}.lines("ab גד cd."), ElementsAre("abדגcd."));
}

TEST(Direction, BracketsAreMirrored) {
  EXPECT_THAT(Typesetter{"he"}.lines("א (בג)"), ElementsAre("(גב)א"));
}

TEST(Direction, LinesBreakBeforeTheyAreReordered) {
  EXPECT_THAT(Typesetter{"he"}.lines("אב גד הו", "אב גד"), ElementsAre("דגבא", "וה"));
}

TEST(Direction, ASentenceOfSuchALanguageMayOpenWithALatinName) {
  EXPECT_THAT(Typesetter{"he"}.lines("Rat אב."), ElementsAre(".באRat"));
  EXPECT_THAT(Typesetter{"he"}.lines("+3 Rat."), ElementsAre("+3Rat."));
}

TEST(Direction, SuchParagraphsStandOnTheRight) {
  for (const auto& [language, text] : {std::pair{"en", "אב"}, std::pair{"ar-EG", "Rat"}}) {
    const gui::Paragraph paragraph = Typesetter{language}.wrapped(text, 100);
    EXPECT_NEAR(paragraph.left + paragraph.width, 100, 0.01) << language;
  }
  EXPECT_EQ(Typesetter{}.wrapped("Rat", 100).left, 0);
}

TEST(Shaping, ArabicJoinsAcrossColoursAndEachLetterKeepsItsOwn) {
  const Typesetter arabic{"ar"};
  const std::vector<gui::TextRun> runs{{"م", gui::Rgba::hex(0)}, {"مم", gui::kWhite}};
  const auto letters = wrap(*arabic.fonts, runs, {}).letters;
  ASSERT_EQ(letters.size(), 3);
  const std::set forms{letters[0].glyph, letters[1].glyph, letters[2].glyph, arabic.glyph_of("م")};
  EXPECT_EQ(forms.size(), 4);
  EXPECT_EQ(letters[1].color, gui::kWhite);
  EXPECT_EQ(letters[2].color, gui::Rgba::hex(0));
}

TEST(Shaping, DecomposedLettersLookLikeComposedOnes) {
  const Typesetter english;
  EXPECT_EQ(english.glyph_of("e\u0301"), english.glyph_of("é"));
  EXPECT_EQ(english.glyph_of("\u1112\u1161\u11AB"), english.glyph_of("한"));
}

TEST(Shaping, ControlsLeaveNoMarkAndWhatNoFontHasIsAQuestionMark) {
  const Typesetter english;
  EXPECT_THAT(english.read(english.wrapped("a\u200E\t\uFEFFb\r\U0010FFFD"), "ab?"),
              ElementsAre("ab?"));
  EXPECT_THAT(english.read(english.wrapped("a\xFF"), "a\uFFFD"), ElementsAre("a\uFFFD"));
}

TEST(Shaping, IsDoneOnceForATextThatStaysInUse) {
  const Typesetter english;
  const auto kept = english.fonts->shape(gui::Typeface::body, "kept");
  const auto dropped = english.fonts->shape(gui::Typeface::body, "dropped");
  for (int i = 0; i < 17'000; ++i) {
    english.fonts->shape(gui::Typeface::body, std::to_string(i));
    ASSERT_EQ(english.fonts->shape(gui::Typeface::body, "kept"), kept);
  }
  EXPECT_EQ(dropped.use_count(), 1);
}

TEST(Ellipsis, EndsTheLastLineThatFitsWhereItsReaderFinishes) {
  const auto cut = [](const Typesetter& setter, const std::string& word) {
    const std::vector runs{gui::TextRun{word + "\n" + word}};
    const gui::Paragraph paragraph = wrap_within(*setter.fonts, runs, {.size = 10, .width = 50}, 9);
    EXPECT_FALSE(paragraph.whole);
    return setter.read(paragraph, word + "…");
  };
  EXPECT_THAT(cut(Typesetter{}, "ab"), ElementsAre("ab…"));
  EXPECT_THAT(cut(Typesetter{"he"}, "אב"), ElementsAre("…בא"));
}

TEST(GlyphAtlas, LosesNoTextWhenItIsFull) {
  const Typesetter japanese{"ja"};
  gui::Canvas canvas;
  const auto fill_page = [&] {
    view::Pixels picture = view::Pixels::blank(8, gui::Atlas::kPageSize - 8);
    std::ranges::fill(picture.rgba, 255);
    canvas.atlas().add(picture);
  };
  canvas.begin(gui::kStage.size());
  fill_page();
  draw_label(canvas, *japanese.fonts, "攻撃", {}, {});
  EXPECT_EQ(canvas.vertices().size(), 2 * 4);
  EXPECT_EQ(canvas.batches().back().page, 1);

  // The atlas starts over, and the glyphs are uploaded again.
  canvas.begin(gui::kStage.size());
  draw_label(canvas, *japanese.fonts, "攻撃", {}, {});
  EXPECT_EQ(canvas.vertices().size(), 2 * 4);
  EXPECT_EQ(canvas.batches().size(), 1);
  EXPECT_EQ(canvas.atlas().take_uploads().size(), 2);
}

}  // namespace
}  // namespace cardtree::test
