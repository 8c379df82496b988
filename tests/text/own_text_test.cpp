#include <gmock/gmock.h>

#include "tests/text/sample_words.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

std::string text_faults(std::string_view sections) {
  std::string lines;
  for (const Diagnostic& fault : check_texts(pack_of(sections))) {
    lines += std::to_string(fault.where.line()) + ":" + std::to_string(fault.where.column()) + " " +
             fault.message + " / " + fault.hint + "\n";
  }
  return lines;
}

TEST(OwnText, DrawsItsNumbersFromTheEffects) {
  const Content content = pack_of(R"("cards": { "c": { "target": "enemy",
    "effects": [{ "attack": "4 + level" }, { "attack": 9 }, { "apply": "weak", "stacks": 2 }, { "draw": "1 + level" }],
    "text": { "en": "Nip {attack}, bite {attack#2}: {apply.stacks} {apply}. Draw {draw*card|cards}.",
              "ko": "{attack:과} {attack#2:을} 주고 {apply:을} 겁니다." } } })");
  EXPECT_EQ(text_of(content, Section::cards, "c", "en"), "Nip 4, bite 9: 2 Weak. Draw 1 card.");
  EXPECT_EQ(text_of(content, Section::cards, "c", "en", 1), "Nip 5, bite 9: 2 Weak. Draw 2 cards.");
  EXPECT_EQ(text_of(content, Section::cards, "c", "ko"), "4와 9를 주고 약화를 겁니다.");
  EXPECT_EQ(text_of(content, Section::cards, "c", "ko", 2), "6과 9를 주고 약화를 겁니다.");
}

TEST(OwnText, DrawsThresholdsFactorsAndBoundsAtAnyStacks) {
  const Content content = pack_of(R"("statuses": { "s": { "max": 9,
    "text": "From {if} of {max}: {block} Block, {block.each} each.",
    "triggers": [{ "after": "turn_end", "if": "5 <= stacks", "effects": [{ "block": "stacks * 3" }] }] } })");
  EXPECT_EQ(text_of(content, Section::statuses, "s", "en"), "From 5 of 9: X Block, 3 each.");
  const Snapshot::Status two{content.find(Section::statuses, "s"), 2};
  EXPECT_EQ(to_string(Writer(content, "en").describe(two)), "From 5 of 9: 6 Block, 3 each.");
}

TEST(OwnText, MayTellOfAnEffectThatOnlyAnUpgradeHas) {
  const std::string card = R"("cards": { "c": {
    "effects": [{ "block": 4 }, { "if": "level > 0", "then": [{ "draw": 2 }] }], "text": )";
  const std::string optional = card + R"("Brace {block}.{? Take {draw}.}" } })";
  EXPECT_EQ(text_faults(optional), "");
  EXPECT_EQ(text_of(pack_of(optional), Section::cards, "c", "en"), "Brace 4.");
  EXPECT_EQ(text_of(pack_of(optional), Section::cards, "c", "en", 1), "Brace 4. Take 2.");

  const std::string required = card + R"("Brace {block}. Take {draw}." } })";
  EXPECT_THAT(text_faults(required), HasSubstr("no value 'draw' at level 0"));
  EXPECT_EQ(text_of(pack_of(required), Section::cards, "c", "en"), "Gain 4 Block.");
}

TEST(OwnText, IsGeneratedInALanguageThatItLacks) {
  const Content content = pack_of(
      R"("cards": { "c": { "effects": [{ "draw": 2 }], "text": { "en": "Hurry! {auto}" } } })");
  EXPECT_EQ(text_of(content, Section::cards, "c", "en"), "Hurry! Draw 2 cards.");
  EXPECT_EQ(text_of(content, Section::cards, "c", "ko"), "카드를 2장 뽑습니다.");
}

TEST(OwnText, OfAnActionServesEveryCardThatCallsIt) {
  const Content content = pack_of(R"(
    "actions": { "sip": { "params": ["amount"], "effects": [{ "heal": "amount * 2" }],
      "text": { "en": "Sip {amount} for {heal} HP.", "ko": "{amount:을} 마십니다." } } },
    "cards": { "c": { "effects": [{ "if": "hp < 9", "then": [{ "sip": 3 }, { "draw": 1 }] }] } })");
  EXPECT_EQ(text_of(content, Section::cards, "c", "en"),
            "If your HP is less than 9, sip 3 for 6 HP and draw 1 card.");
  EXPECT_EQ(text_of(content, Section::cards, "c", "ko"),
            "체력이 9보다 적으면 3을 마시고 카드를 1장 뽑습니다.");
}

TEST(Texts, OfALaterPackWinLanguageByLanguage) {
  const Content content = pack_of(R"(
    "texts": { "do draw: to == you": { "en": "take {amount*card|cards}" },
               "if you.hp < 9": { "en": "you are in peril" } },
    "cards": { "c": { "effects": [{ "if": "9 > source.hp", "then": [{ "draw": 1 }] }] } })");
  EXPECT_EQ(text_of(content, Section::cards, "c", "en"), "If you are in peril, take 1 card.");
  EXPECT_EQ(text_of(content, Section::cards, "c", "ko"),
            "체력이 9보다 적으면 카드를 1장 뽑습니다.");
}

TEST(Texts, AddALanguageThatFallsBackOnEnglish) {
  const Content content = pack_of(R"(
    "texts": { "language.name": { "de": "Deutsch" }, "do draw: to == you": { "de": "ziehe {amount*Karte|Karten}" },
               "name cards t:c": { "de": "Eile" } },
    "cards": { "c": { "name": "Haste", "effects": [{ "draw": 2 }, { "block": 1 }] } })");
  EXPECT_THAT(languages(content), testing::ElementsAre("de", "en", "ja", "ko"));
  EXPECT_EQ(text_of(content, Section::cards, "c", "de"), "Ziehe 2 Karten. Gain 1 Block.");
  EXPECT_EQ(Writer(content, "de").name(*content.find(Section::cards, "c")), "Eile");
  EXPECT_EQ(Writer(content, "ko").name(*content.find(Section::cards, "c")), "Haste");
}

TEST(Texts, ThatLeadBackToThemselvesStillEnd) {
  const Content content = pack_of(R"(
    "texts": { "if C": { "de": "{C}" }, "value A": { "de": "{A}" }, "name cards t:c": { "de": "{@c}" },
               "flow.if": { "de": "wenn {if}: {effects}" }, "do block": { "de": "{amount}" },
               "form.of": { "de": "{it.of}" }, "language.name": { "de": "Deutsch" } },
    "cards": { "c": { "effects": [{ "if": "hp < 9", "then": [{ "block": "hp" }] }] } })");
  EXPECT_THAT(text_of(content, Section::cards, "c", "de"), HasSubstr("hp < 9"));
}

TEST(InterfaceString, KeepsItsArgumentsAsText) {
  const Content content = pack_of(
      R"("texts": { "ui.x": { "en": "{who} has {n*card|cards}", "ko": "{who:이} {n}장" } })");
  EXPECT_EQ(Writer(content, "en").ui("ui.x", {{"who", "{n}"}, {"n", "1"}}), "{n} has 1 card");
  EXPECT_EQ(Writer(content, "ko").ui("ui.x", {{"who", "쥐 3"}, {"n", "2"}}), "쥐 3이 2장");
  EXPECT_EQ(Writer(content, "en").ui("ui.missing"), "ui.missing");
}

TEST(CheckTexts, PointsInsideTheTemplate) {
  EXPECT_EQ(
      text_faults(R"("cards": { "c": { "text": "Draw {drow}.", "effects": [{ "draw": 1 }] } })"),
      "2:34 this text has no value 'drow' / did you mean 'draw'?\n");
}

TEST(CheckTexts, WarnsOfTypedStacksAndThresholds) {
  const std::string faults = text_faults(R"("cards": { "c": { "text": "Below 7 HP, gain 3 Thorns.",
    "effects": [{ "if": "hp < 7", "then": [{ "apply": "weak" }, { "apply": "thorns", "stacks": 3 }] }] } })");
  EXPECT_THAT(faults, HasSubstr("the 7 in this text will not follow its effect / write {if}"));
  EXPECT_THAT(faults, HasSubstr("write {apply#2.stacks}"));
}

TEST(CheckTexts, ReportsEveryFaultInOneRun) {
  const std::string faults = text_faults(R"("cards": {
    "a": { "text": "{draw" }, "b": { "text": "{level:를를}" }, "c": { "text": "{@wek}" },
    "d": { "text": { "kr": "x" } }, "e": { "text": "Draw 3.", "effects": [{ "draw": 3 }] },
    "f": { "text": "{level|one}" } },
    "texts": { "do drow": "x", "if A ==": "x", "value A.hp": "{B}", "do draw": "{amuont}", "name weak": "x" })");
  for (const char* expected :
       {"never closed", "unknown ending '를를'", "nothing has the id 'wek'", "language 'kr'",
        "the 3 in this text will not follow its effect / write {draw}", "two forms", "'drow'",
        "in this key's pattern", "pattern has no 'B'", "did you mean 'amount'?", "a full id"}) {
    EXPECT_THAT(faults, HasSubstr(expected));
  }
}

}  // namespace
}  // namespace cardtree::test
