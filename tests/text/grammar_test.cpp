#include "core/text/grammar.hpp"

#include <gtest/gtest.h>

#include "core/text/template.hpp"

namespace cardtree::text {
namespace {

std::string with(const char* words, std::string_view ending) {
  return cardtree::to_string(inflect(plain(words), ending));
}

std::string filled(const char* source, int n) {
  const Lookup lookup = [&](const Piece& piece) {
    return piece.text == "n" ? std::optional(number_phrase(n)) : std::nullopt;
  };
  return cardtree::to_string(fill(*parse_template(Json(source)), lookup).text);
}

TEST(Particle, SuitsTheLastSyllable) {
  EXPECT_EQ(with("힘", "를"), "힘을");
  EXPECT_EQ(with("약화", "을"), "약화를");
  EXPECT_EQ(with("가시", "과"), "가시와");
  EXPECT_EQ(with("손", "으로"), "손으로");
  EXPECT_EQ(with("유물", "으로"), "유물로");
}

TEST(Particle, SuitsANumberAsItIsRead) {
  std::string objects;
  std::string directions;
  for (const char* number : {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "20"}) {
    objects += with(number, "을") + " ";
    directions += with(number, "으로") + " ";
  }
  EXPECT_EQ(objects, "0을 1을 2를 3을 4를 5를 6을 7을 8을 9를 20을 ");
  EXPECT_EQ(directions, "0으로 1로 2로 3으로 4로 5로 6으로 7로 8로 9로 20으로 ");
}

TEST(Particle, SuitsLatinLettersAndPassesOverAnAside) {
  EXPECT_EQ(with("X", "을"), "X를");
  EXPECT_EQ(with("Poison", "을"), "Poison을");
  EXPECT_EQ(with("Frail", "으로"), "Frail로");
  EXPECT_EQ(with("50%", "이"), "50%가");
  EXPECT_EQ(with("체력(2)", "을"), "체력(2)을");
}

TEST(VerbEnding, TakesThePlaceOfTheFormalOne) {
  EXPECT_EQ(with("줍니다", "고"), "주고");
  EXPECT_EQ(with("뽑습니다", "을"), "뽑을");
  EXPECT_EQ(with("공격합니다", "을"), "공격할");
  EXPECT_EQ(with("만듭니다", "고"), "만들고");
  EXPECT_EQ(with("있습니다", "으면"), "있으면");
  EXPECT_EQ(with("있습니다", "은"), "있는");
  EXPECT_EQ(with("이하입니다", "은"), "이하인");
  EXPECT_EQ(with("아닙니다", "으면"), "아니면");
}

TEST(Article, SuitsTheFirstSound) {
  EXPECT_EQ(with("Attack", "a"), "an Attack");
  EXPECT_EQ(with("Skill", "a"), "a Skill");
  EXPECT_EQ(with("unit", "a"), "a unit");
}

TEST(Template, TakesThePluralForAllButOne) {
  EXPECT_EQ(filled("{n} {n|card|cards}", 1), "1 card");
  EXPECT_EQ(filled("{n} {n|card|cards}", 0), "0 cards");
  EXPECT_EQ(filled("{n*copy|copies}", 2), "2 copies");
}

TEST(Template, LeavesOutAnOptionalPartThatLacksAValue) {
  EXPECT_EQ(filled("a{? {n}}{? to {other}}.", 3), "a 3.");
}

TEST(Template, KeepsEscapedBracesAndOtherSigns) {
  EXPECT_EQ(filled(R"(\{n\} [E] a|b 5% \)", 3), R"({n} [E] a|b 5% \)");
}

TEST(Template, RefusesEndlessNesting) {
  std::string source;
  for (int i = 0; i < 100'000; ++i) {
    source += "{?";
  }
  EXPECT_EQ(parse_template(Json(source)).errors().at(0).message, "braces nest more than 16 deep");
}

}  // namespace
}  // namespace cardtree::text
