#include "core/base/capitals.hpp"

#include <gtest/gtest.h>

#include "tests/text/sample_words.hpp"

namespace cardtree::test {
namespace {

TEST(Capitals, AreMadeInAnyAlphabetThatHasThem) {
  EXPECT_EQ(with_capital("élan vital"), "Élan vital");
  EXPECT_EQ(with_capital("удар"), "Удар");
  EXPECT_EQ(with_capital("άλφα", "el"), "Άλφα");
  EXPECT_EQ(with_capital("¿qué?", "es"), "¿Qué?");
  for (const char* same : {"", "한글", "ضرر", "ქარი", "3 cards", "+2 block", "\xFF"}) {
    EXPECT_EQ(with_capital(same), same);
  }
}

TEST(Capitals, FollowTheLanguage) {
  EXPECT_EQ(with_capital("iyi", "en"), "Iyi");
  EXPECT_EQ(with_capital("iyi", "tr_TR"), "İyi");
  EXPECT_EQ(with_capital("ijs", "nl"), "IJs");
  EXPECT_EQ(without_capital("Işık", "tr"), "ışık");
  EXPECT_EQ(without_capital("İyi", "tr"), "iyi");
  EXPECT_EQ(without_capital("HP", "en"), "HP");
}

TEST(Capitals, OpenAGeneratedSentenceInItsOwnLanguage) {
  const Content content = pack_of(R"("cards": {"c": {"effects": [{"draw": 2}]}},
    "texts": {"language.name": {"tr": "Türkçe"}, "sentence": {"tr": "{it}."},
              "do draw": {"tr": "iki kart çek"}})");
  EXPECT_EQ(text_of(content, Section::cards, "c", "tr"), "İki kart çek.");
}

}  // namespace
}  // namespace cardtree::test
