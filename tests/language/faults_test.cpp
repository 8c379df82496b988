#include <gmock/gmock.h>

#include "tests/support/duel.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

std::string report_on(const std::string& sections) {
  const Result<Content> content = load_sections(sections);
  return to_string(content ? content->warnings() : content.errors());
}

std::string card_doing(const std::string& effect) {
  return R"("cards": {"c": {"target": "enemy", "effects": [)" + effect + "]}}";
}

std::string relic_with(const std::string& rules) { return R"("relics": {"r": {)" + rules + "}}"; }

}  // namespace

TEST(Faults, PointInsideAnExpressionEvenAfterAnEscape) {
  EXPECT_THAT(report_on(card_doing(R"({"attack": "1 +\t taget.hp"})")),
              HasSubstr("pack.json:2:66: error: unknown name 'taget'"));
}

TEST(Faults, AreAllReportedInOneRunAndOnceEach) {
  const Result<Content> content = load_sections(
      R"("cards": {"a": {"cots": 1, "cost": 1, "cost": 2}, "b": {"effects": [{"blok": 1}, {"draw": "nope + 1 > 2"}]}})");
  ASSERT_FALSE(content);
  EXPECT_EQ(content.errors().size(), 4U) << to_string(content.errors());
}

TEST(Faults, NameTheCauseAndSuggestTheCure) {
  const std::pair<std::string, const char*> cases[] = {
      {R"("Cards": {})", "did you mean 'cards'? Upper and lower case differ"},
      {R"("cards": {"c": {"moves": {}}})", "'moves' belongs in"},
      {R"("cards": {"c": {"effects": {"attack": 1}}})", "takes a list of effects"},
      {R"("cards": {"c": {"effects": [{"attack": 1}]}})", "needs a target"},
      {card_doing(R"({"atack": 1})"), "did you mean 'attack'?"},
      {card_doing(R"({"attack": 1, "draw": 1})"), "one action"},
      {card_doing(R"({"attack": 1.5})"), "not a whole number"},
      {card_doing(R"({"attack": "target"})"), "expected a number here, but this is a unit"},
      {card_doing(R"({"attack": "hand"})"), "use .count"},
      {card_doing(R"({"attack": "1 && 2"})"), "write 'and'"},
      {card_doing(R"x({"attack": "min(1)"})x"), "takes 2 arguments"},
      {card_doing(R"({"apply": "vunerable"})"), "did you mean 'vulnerable'?"},
      {card_doing(R"({"apply": "weak", "stack": 1})"), "did you mean 'stacks'?"},
      {card_doing(R"({"move_card": "self"})"), "needs 'zone'"},
      {card_doing(R"({"exhaust": "draw_pile.first"})"), "use .top"},
      {card_doing(R"({"set": "target.place", "value": 1})"), "cannot be set"},
      {card_doing(R"({"intend": "nap"})"), "no unit has a move 'nap'"},
      {relic_with(R"("triggers": [{"before": "attack", "if": "event.hp_lost", "effects": []}])"),
       "not known until"},
      {relic_with(R"x("modifiers": [{"on": "attack", "add": "random(1, 2)"}])x"), "cannot roll"},
      {relic_with(R"("triggers": [{"after": "cost", "effects": []}])"), "takes only modifiers"},
      {R"("enemies": {"e": {"hp": 1, "moves": {"bite": {"next": "bitte"}}}})",
       "did you mean 'bite'?"},
  };
  for (const auto& [sections, message] : cases) {
    EXPECT_THAT(report_on(sections), testing::AllOf(HasSubstr("error: "), HasSubstr(message)))
        << sections;
  }
}

TEST(Warnings, TellOfWhatNoBattleUses) {
  const std::string battle =
      R"("battles": {"b": {"heroes": [{"hp": 1, "deck": ["used"]}], "enemies": [{"hp": 1}]}},)";
  const std::string report = report_on(battle + R"("cards": {"used": {}, "spare": {}})");
  EXPECT_THAT(report, HasSubstr("warning: the card 'spare' is never used"));
  EXPECT_THAT(report, testing::Not(HasSubstr("'used'")));
}

TEST(Warnings, TellOfALikelyLoopUnlessALimitEndsIt) {
  const auto relics = [](const std::string& limit) {
    return R"("relics": {"a": {"triggers": [{"after": "heal", "effects": [{"block": 1}])" + limit +
           R"(}]}, "b": {"triggers": [{"after": "block", "effects": [{"heal": 1}]}]}})";
  };
  EXPECT_THAT(report_on(relics("")), HasSubstr("likely endless loop"));
  EXPECT_EQ(report_on(relics(R"(, "limit": 1)")), "");
}

}  // namespace cardtree::test
