#include "core/base/utf8.hpp"

#include <gtest/gtest.h>

namespace cardtree::test {

TEST(Utf8, TakesOneCharacterOrOneBadByte) {
  std::string_view text = "a한😀\xC0\x80\xED\x95";
  for (const char32_t expected : std::u32string_view{U"a한😀\uFFFD\uFFFD\uFFFD\uFFFD"}) {
    ASSERT_FALSE(text.empty());
    EXPECT_TRUE(take_character(text) == expected);
  }
  EXPECT_EQ(text, "");
}

TEST(Utf8, FindsWhereACharacterStarts) {
  constexpr std::string_view kText = "a한😀\x80";
  std::string starts;
  for (std::size_t offset = 0; offset <= kText.size(); ++offset) {
    starts += std::to_string(character_start(kText, offset));
  }
  EXPECT_EQ(starts, "0111444489");
  EXPECT_EQ(count_characters(kText), 4);
}

TEST(Utf8, MeasuresTerminalColumns) {
  EXPECT_EQ(display_width("a → é"), 5);
  EXPECT_EQ(display_width("한글"), 4);
  EXPECT_EQ(display_width("ＡＢ"), 4);
  EXPECT_EQ(display_width("e\u0301"), 1);
}

TEST(Utf8, ChangesCaseInAnyAlphabetAndKeepsBadBytes) {
  EXPECT_EQ(lower_case("ÉLAN\xFF"), "élan\xFF");
}

}  // namespace cardtree::test
