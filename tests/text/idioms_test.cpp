#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "tests/text/sample_words.hpp"

namespace cardtree::test {
namespace {

const std::string kIdiomsPack = CARDTREE_SOURCE_DIR "/tests/text/idioms";

TEST(Idioms, ReadAsTheirTranscriptsSay) {
  for (const std::string language : {"en", "ko"}) {
    std::ostringstream expected;
    expected << std::ifstream{std::filesystem::path{kIdiomsPack} / (language + ".txt")}.rdbuf();
    EXPECT_EQ(run_cardtree({"text", "--pack", kIdiomsPack, "--lang", language}).out,
              expected.str());
  }
}

TEST(Idioms, OnlyThoseThatShowSourceAreWarnedOf) {
  std::vector<std::string> messages;
  for (const Diagnostic& fault : check_texts(load_folder(kIdiomsPack))) {
    messages.push_back(fault.message);
  }
  EXPECT_THAT(messages, testing::ElementsAre(
                            "the text of 'lane' has no plain words for 'it.hp != hp'",
                            "the text of 'picks' has no plain words for 'b => b.cost == a.cost'"));
}

TEST(Idioms, AChanceCountsTheRollsThatPass) {
  const std::pair<std::string, std::string> cases[] = {
      {"random(1, 10) < 3", "a 20%"},   {"random(1, 10) <= 2.5", "a 20%"},
      {"random(1, 10) > 2", "an 80%"},  {"3 <= random(1, 10)", "an 80%"},
      {"random(0, 7) == 7", "a 12.5%"}, {"not random(1, 3) == 1", "a 2 in 3"},
      {"random(0, 3)", "a 75%"},        {"random(1, 4) == 9", "a 0%"}};
  for (const auto& [condition, chance] : cases) {
    const Content content = pack_of(R"("cards": {"c": {"effects": [{"if": ")" + condition +
                                    R"(", "then": [{"draw": 1}]}]}})");
    EXPECT_EQ(text_of(content, Section::cards, "c", "en"),
              "With " + chance + " chance, draw 1 card.");
  }
}

TEST(Idioms, GiveWayToAPacksOwnWording) {
  const Content content = pack_of(R"("texts": {"if random(1, N) == 1": {"en": "a d{N} shows 1"}},
    "cards": {"c": {"effects": [{"if": "random(1, 4) == 1", "then": [{"draw": 1}]}]}})");
  EXPECT_EQ(text_of(content, Section::cards, "c", "en"), "If a d4 shows 1, draw 1 card.");
}

}  // namespace
}  // namespace cardtree::test
