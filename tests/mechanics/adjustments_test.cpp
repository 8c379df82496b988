#include <gmock/gmock.h>

#include "cardtree/text.hpp"
#include "core/model/instances.hpp"
#include "tests/support/duel.hpp"

namespace cardtree::test {
namespace {

const Content& mechanics_content() {
  static const Content kContent = load_folder("tests/mechanics");
  return kContent;
}

std::string mechanic_text(Section section, std::string_view id, std::string_view language = "en",
                          int level = 0) {
  const Content& content = mechanics_content();
  return to_string(Writer{content, language}.describe(*content.find(section, id), level));
}

std::string load_errors(std::string_view sections) {
  const Result<Content> content = load_sections(sections);
  if (!content) {
    return to_string(content.errors());
  }
  const Result<Encounter> encounter = Encounter::link(*content, "b");
  return encounter ? "" : to_string(encounter.errors());
}

/// The errors of a battle that has the card `c`.
std::string card_errors(const std::string& keys, const std::string& sections = "") {
  return load_errors(
      R"("battles": {"b": {"heroes": [{"hp": 9, "deck": ["c"]}], "enemies": [{"hp": 9}]}},
      "cards": {"c": {)" +
      keys + "}}" + sections);
}

TEST(Upgrades, ChangeTheText) {
  EXPECT_EQ(mechanic_text(Section::cards, "flare"), "Deal 5 damage. Exhaust.");
  EXPECT_EQ(mechanic_text(Section::cards, "flare", "en", 1), "Deal 5 damage.");
  EXPECT_EQ(mechanic_text(Section::cards, "flare", "en", 2),
            "Retain. Deal 5 damage to all enemies.");
}

TEST(Upgrades, ThatCannotWorkAreRefused) {
  EXPECT_THAT(card_errors(R"("max_level": 1, "upgrades": [{}, {}])"),
              testing::HasSubstr("this is level 2, and the card's 'max_level' is 1"));
  EXPECT_THAT(
      card_errors(
          R"("target": "enemy", "upgrades": [{"target": "none"}], "effects": [{"attack": 1}])"),
      testing::HasSubstr("at level 1 it has none"));
  EXPECT_THAT(card_errors(R"("upgrades": [{"keywords": ["exhuast"]}])"),
              testing::HasSubstr("'exhaust'"));
}

TEST(SetCost, SaysHowLongItLasts) {
  EXPECT_EQ(mechanic_text(Section::cards, "voucher"),
            "All cards in your hand cost 1 until played.");
}

TEST(SetCost, IsAStepAfterThePrintedCost) {
  Duel duel{{.effects = R"([{"set_cost": "hand", "cost": 2}])"}};
  duel.run("play try 0");
  const Derivation cost = duel.battle.cost(duel.hero().zone("hand").front());
  ASSERT_EQ(cost.steps.size(), 2U);
  EXPECT_EQ(cost.steps[0].numerator, 0);
  EXPECT_EQ(cost.steps[1].op, Derivation::Step::Op::set);
  EXPECT_EQ(cost.result, 2);
}

TEST(Adjustments, HaveWordsOfTheirOwn) {
  EXPECT_EQ(mechanic_text(Section::relics, "metronome"), "Your multi-hit attacks hit 1 more time.");
  EXPECT_EQ(mechanic_text(Section::relics, "cracked_lens"),
            "Vulnerable enemies take 175% of the usual damage from attacks.");
  EXPECT_EQ(mechanic_text(Section::relics, "cracked_lens", "ko"),
            "취약 상태인 적이 공격으로 받는 피해가 원래의 175%가 됩니다.");
}

TEST(Adjustments, TakeOnlyModifiers) {
  EXPECT_THAT(card_errors(R"("triggers": [{"after": "repeat", "effects": []}])"),
              testing::HasSubstr("takes only modifiers"));
  EXPECT_THAT(card_errors(R"("effects": [{"multiplier": 1}])"),
              testing::HasSubstr("only the engine"));
}

TEST(Adjustments, ACardInHandShowsTheModifiedCount) {
  for (const auto& [written, shown] :
       {std::pair{"1", "Deal 3 damage twice."}, {"2", "Deal 3 damage 3 times."}}) {
    const Duel duel{
        {.effects = std::string{R"([{"effects": [{"attack": 3}], "repeat": )"} + written + "}]",
         .hero = R"("modifiers": [{"on": "repeat", "add": 1}])"}};
    const Writer writer{duel.battle.encounter().content(), "en"};
    EXPECT_EQ(to_string(writer.describe(duel.battle, duel.hero().zone("hand").front(),
                                        UnitId{Side::enemy, 0})),
              shown);
  }
}

TEST(Instances, AreShownOneByOne) {
  Duel duel{{.effects = R"([{"apply": "mark", "stacks": "1 + hand.count"}, {"apply": "weak"}])",
             .sections = R"("statuses": {"mark": {"instances": true}})"}};
  duel.run("play try 0; play try 0");
  std::vector<std::string> shown;
  for (const auto& [status, instance] : shown_statuses(duel.battle.snapshot(), duel.enemy())) {
    shown.push_back(status.definition->id + std::to_string(status.stacks));
  }
  EXPECT_THAT(shown, testing::ElementsAre("weak2", "mark2", "mark1"));
}

TEST(Instances, CannotBeSigned) {
  EXPECT_THAT(card_errors(R"("effects": [{"apply": "s"}])",
                          R"(, "statuses": {"s": {"instances": true, "signed": true}})"),
              testing::HasSubstr("cannot go below 0"));
}

}  // namespace
}  // namespace cardtree::test
