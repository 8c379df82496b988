#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/text/sample_words.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

/// The English and the Korean, with a bar between them.
std::string both(Section section, const std::string& keys) {
  const Content content =
      pack_of("\"" + std::string(to_string(section)) + R"(": { "it": { )" + keys + "} }");
  return text_of(content, section, "it", "en") + " | " + text_of(content, section, "it", "ko");
}

std::string card(const std::string& effects) {
  return both(Section::cards, R"("target": "enemy", "effects": [)" + effects + "]");
}

std::string relic(const std::string& keys) { return both(Section::relics, keys); }

TEST(CardText, FollowsAnEditFromThreeToOneInEveryLanguage) {
  EXPECT_EQ(card(R"({"draw": 3})"), "Draw 3 cards. | 카드를 3장 뽑습니다.");
  EXPECT_EQ(card(R"({"draw": 1})"), "Draw 1 card. | 카드를 1장 뽑습니다.");
}

TEST(CardText, IsTheSameHoweverANumberIsWritten) {
  for (const char* eight : {"8.0", R"("8")", R"("17 / 2")", R"j("max(2, 4) * 2 + level")j"}) {
    EXPECT_EQ(card(std::string(R"({"attack": )") + eight + "}"), card(R"({"attack": 8})"));
  }
}

TEST(CardText, WorksANumberOutAsTheRulesDo) {
  const std::pair<std::string, std::string> cases[] = {{"7 % 2.5", "1"},
                                                       {"(15 / 2 % 4) * 2", "6"},
                                                       {"-7 % 3", "2"},
                                                       {"round(5 / 2) + ceil(0.1)", "4"},
                                                       {"clamp(9, 1 / 3, 7 / 2) * 2", "7"}};
  for (const auto& [expression, value] : cases) {
    EXPECT_EQ(card(R"({"attack": ")" + expression + "\"}"), card(R"({"attack": )" + value + "}"));
  }
}

TEST(CardText, IsTheSameHoweverAConditionIsWritten) {
  for (const char* condition :
       {"target.status.weak", "0 < target.status.weak", "target.status.weak >= 1",
        "not (target.status.weak == 0)", "target.stacks('weak') != 0",
        "level == 0 and target.status.weak"}) {
    EXPECT_EQ(
        card(std::string(R"({"then": [{"draw": 1}, {"block": 2}], "if": ")") + condition + "\"}"),
        "If the target has Weak, draw 1 card and gain 2 Block. | "
        "대상에게 약화가 있으면 카드를 1장 뽑고 방어도를 2 얻습니다.")
        << condition;
  }
}

TEST(CardText, SaysWhoIsAffected) {
  EXPECT_EQ(card(R"({"apply": "strength", "stacks": -2})"),
            "The target loses 2 Strength. | 대상이 힘을 2 잃습니다.");
  EXPECT_EQ(card(R"({"apply": "thorns", "stacks": 2, "to": "source"})"),
            "Gain 2 Thorns. | 가시를 2 얻습니다.");
  EXPECT_EQ(card(R"j({"attack": 3, "to": "enemies.where(e => e.hp < 5).random"})j"),
            "Deal 3 damage to a random enemy with HP below 5. | "
            "체력이 5보다 적은 무작위 적에게 피해를 3 줍니다.");
}

TEST(CardText, TellsFlowForms) {
  EXPECT_EQ(card(R"({"repeat": 4, "effects": [{"attack": 3}]})"),
            "Deal 3 damage 4 times. | 피해를 3씩 4번 줍니다.");
  EXPECT_EQ(card(R"({"random": [{"weight": 3, "effects": [{"draw": 1}]}, {"effects": []}]})"),
            "75% chance: draw 1 card. | 75% 확률로 카드를 1장 뽑습니다.");
  EXPECT_EQ(card(R"({"choose": "hand", "max": 2, "as": "c"}, {"discard": "c"})"),
            "Choose up to 2 cards in your hand. Discard them. | "
            "손의 카드를 2장까지 선택합니다. 선택한 카드를 버립니다.");
  EXPECT_EQ(card(R"({"let": "n", "be": "hand.count"}, {"discard": "hand"}, {"draw": "n"})"),
            "Discard your hand. Draw 1 card for each card discarded. | "
            "손의 모든 카드를 버립니다. 카드를 버린 카드 수만큼 뽑습니다.");
}

TEST(CardText, DoesNotTakeTwoUnitsForOne) {
  EXPECT_EQ(card(R"({"attack": "max_hp - hp"})"),
            "Deal damage equal to your missing HP. | 피해를 잃은 체력만큼 줍니다.");
  EXPECT_THAT(card(R"({"attack": "max_hp - target.hp"})"),
              HasSubstr("your Max HP minus the target's HP."));
  EXPECT_THAT(card(R"({"if": "target.hp < max_hp", "then": [{"draw": 1}]})"),
              HasSubstr("If the target's HP is less than your Max HP,"));
}

TEST(CardText, KeepsTheBracketsThatMatter) {
  EXPECT_EQ(card(R"j({"attack": "(hp + block) / 2"})j"),
            "Deal damage equal to half (your HP plus your Block). | "
            "피해를 (체력 + 방어도)의 절반만큼 줍니다.");
  EXPECT_THAT(card(R"j({"attack": "(hp / 2) + block"})j"),
              HasSubstr("half your HP plus your Block."));
  EXPECT_THAT(card(R"j({"attack": "hp / (block + 1)"})j"),
              HasSubstr("divided by (your Block plus 1)."));
  EXPECT_THAT(card(R"j({"if": "(hp < 5 or block > 0) and turn == 2", "then": [{"draw": 1}]})j"),
              HasSubstr("less than 5 or you have Block, and also it is turn 2,"));
}

TEST(CardText, DoesNotTakeAnUnknownCountForOne) {
  EXPECT_EQ(
      card(R"j({"discard": "draw_pile.top(x)"})j"),
      "Discard X cards from the top of your draw pile. | 뽑을 더미 맨 위 X장의 카드를 버립니다.");
  EXPECT_THAT(card(R"j({"attack": 3, "to": "enemies.take(energy)"})j"),
              HasSubstr("to enemies equal to your Energy from the front."));
}

TEST(CardText, TellsANumberThatOnlyABranchSets) {
  EXPECT_THAT(card(R"({"if": "hp < 5", "then": [{"let": "n", "be": 9}]}, {"attack": "n"})"),
              HasSubstr("If your HP is less than 5, let Y be 9. Deal Y damage."));
}

TEST(CardText, TellsChoicesApartAndWhoMakesThem) {
  EXPECT_THAT(
      card(R"({"choose": "hand", "as": "a"}, {"choose": "target.hand", "by": "target", "as": "b"},
                      {"discard": "b"}, {"upgrade": "a"})"),
      HasSubstr("Make the target choose a card in the target's hand. Discard the second "
                "card chosen. Upgrade the first card chosen."));
}

TEST(CardText, SaysWhatIsMadeAndWhereItGoes) {
  EXPECT_EQ(card(R"({"create": "it", "level": 1})"),
            "Add It to your hand, upgraded. | 강화된 It를 1장 손에 넣습니다.");
  EXPECT_EQ(card(R"({"create": "it", "level": 0})"), card(R"({"create": "it"})"));
  EXPECT_THAT(card(R"({"summon": "target.id", "side": "'enemy'"})"),
              HasSubstr("Summon a new copy of the target on the enemies' side."));
  EXPECT_THAT(card(R"({"move_card": "self", "zone": "hand", "to": "target"})"),
              HasSubstr("Put this card into the target's hand."));
}

TEST(CardText, TellsOfPlacesIntentsAndKinds) {
  EXPECT_EQ(card(R"({"move_unit": 0})"),
            "Move the target to the front. | 대상을 맨 앞으로 옮깁니다.");
  EXPECT_THAT(card(R"({"move_unit": "target.place + 2"})"),
              HasSubstr("Move the target back 2 places."));
  EXPECT_THAT(card(R"j({"if": "target.intends('attack')", "then": [{"block": 3}]})j"),
              HasSubstr("If the target intends to attack, gain 3 Block."));
  EXPECT_THAT(card(R"j({"block": "hand.map(it.type).distinct.count"})j"),
              HasSubstr("for each card type among cards in your hand."));
  EXPECT_THAT(
      relic(R"("modifiers": [{"on": "targetable", "if": "event.target == owner", "set": 0}])"),
      HasSubstr("You cannot be targeted."));
}

TEST(CardText, TellsOnlyWhatThisLevelDoes) {
  const Content content = pack_of(R"("cards": { "c": { "effects": [
    { "block": "5 + 3 * level" }, { "if": "level > 0", "then": [{ "draw": 1 }] }] } })");
  EXPECT_EQ(text_of(content, Section::cards, "c", "en"), "Gain 5 Block.");
  EXPECT_EQ(text_of(content, Section::cards, "c", "en", 1), "Gain 8 Block. Draw 1 card.");
}

TEST(CardText, OfANewActionTellsOfItsHitAndItsHeal) {
  const Content content = pack_of(R"(
    "actions": { "drain": { "params": ["amount"], "effects": [
      { "attack": "amount", "as": "hit" }, { "heal": "hit.hp_lost", "to": "source" }] } },
    "cards": { "leech": { "target": "enemy", "effects": [{ "drain": 6 }] } })");
  EXPECT_EQ(text_of(content, Section::cards, "leech", "en"),
            "Deal 6 damage. Heal HP equal to the unblocked damage dealt.");
  EXPECT_EQ(text_of(content, Section::cards, "leech", "ko"),
            "피해를 6 줍니다. 체력을 막히지 않은 피해만큼 회복합니다.");
}

TEST(CardText, StaysShortWhenActionsMultiply) {
  std::string actions = R"("a0": { "params": ["n"], "effects": [{ "block": "n" }] })";
  for (int i = 1; i <= 40; ++i) {
    actions += fmt::format(R"(, "a{0}": {{ "params": ["n"], "effects": [{1}, {1}, {1}] }})", i,
                           fmt::format(R"({{ "a{}": "n + n * hp" }})", i - 1));
  }
  const Content content = pack_of(
      R"("cards": { "c": { "effects": [{ "a40": "hp" }] } }, "actions": {)" + actions + "}");
  EXPECT_LT(text_of(content, Section::cards, "c", "en").size(), 20'000);
}

TEST(RuleText, TellsTheEventThenTheRestOfTheCondition) {
  EXPECT_EQ(relic(R"("triggers": [{"after": "play_card", "effects": [{"block": 2}],
    "if": "event.card.type == 'attack' and hand.count == 0 and owner == event.source"}])"),
            "Whenever you play an Attack, if your hand is empty, gain 2 Block. | "
            "공격 카드를 사용할 때마다 손에 카드가 없으면 방어도를 2 얻습니다.");
}

TEST(RuleText, DoesNotCallAConditionalLimitTheFirstTime) {
  const std::string rule = R"("triggers": [{"after": "attack", "limit": 1, "per": "turn",
    "effects": [{"draw": 1}], "if": "event.source == owner)";
  EXPECT_THAT(relic(rule + "\"}]"), HasSubstr("The first time you attack each turn, draw 1 card."));
  EXPECT_THAT(relic(rule + " and hp < 9\"}]"), HasSubstr("draw 1 card (once a turn)."));
}

TEST(RuleText, TellsModifiersAndReplacements) {
  EXPECT_EQ(
      relic(R"("modifiers": [{"on": "attack", "if": "event.target == owner", "multiply": 0.75}])"),
      "Take 25% less damage from attacks. | 공격으로 받는 피해가 25% 감소합니다.");
  EXPECT_EQ(
      relic(
          R"("replacements": [{"on": "heal", "if": "event.target == owner", "effects": [{"block": 3}]}])"),
      "Whenever you would heal, gain 3 Block instead. | 체력을 회복하게 될 때마다 대신 방어도를 3 "
      "얻습니다.");
}

TEST(RuleText, SaysWhoseTurnItIs) {
  const std::string rule = R"("triggers": [{"after": "turn_end", "effects": [{"block": 1}])";
  EXPECT_THAT(relic(rule + "}]"), HasSubstr("At the end of your turn, gain 1 Block."));
  EXPECT_THAT(relic(rule + R"(, "anyone": true}])"),
              HasSubstr("At the end of anyone's turn, gain"));
  EXPECT_THAT(both(Section::enemies, rule + R"(}], "hp": 5)"),
              HasSubstr("At the end of its turn, it gains"));
}

TEST(RuleText, NamesTheEnginesOwnValues) {
  EXPECT_EQ(relic(R"("modifiers": [{"on": "max_hp", "if": "event.target == owner", "add": 4}])"),
            "Increase your Max HP by 4. | 최대 체력이 4 증가합니다.");
}

TEST(StatusText, TellsWhatOtherStacksWouldDo) {
  const Content content = pack_of(R"("statuses": { "s": { "triggers": [
    { "after": "turn_end", "if": "stacks >= 5", "effects": [{ "block": "2 * stacks" }] }] } })");
  const Snapshot::Status two{content.find(Section::statuses, "s"), 2};
  EXPECT_EQ(to_string(Writer(content, "en").describe(two)),
            "At the end of your turn, if its stacks are at least 5, gain 4 Block.");
}

TEST(StatusText, UsesItsStacksAndTheirSign) {
  const Content content = pack_of("");
  const Writer writer(content, "en");
  const Definition* strength = content.find(Section::statuses, "strength");
  EXPECT_EQ(to_string(writer.describe(Snapshot::Status{strength, 3})),
            "Attacks deal 3 more damage.");
  EXPECT_EQ(to_string(writer.describe(Snapshot::Status{strength, -2})),
            "Attacks deal 2 less damage.");
  EXPECT_EQ(to_string(writer.describe(*strength)), "Attacks deal 1 more damage per stack.");
}

void expect_finished(const Text& text, const std::string& id) {
  const std::string words = to_string(text);
  EXPECT_EQ(words.find_first_of("{}_"), std::string::npos) << id << ": " << words;
  EXPECT_EQ(words.find("  "), std::string::npos) << id << ": " << words;
  EXPECT_TRUE(words.empty() || words.ends_with('.') || words.ends_with("。"))
      << id << ": " << words;
}

TEST(EveryPack, HasFinishedSentencesInEveryLanguage) {
  for (const char* folder : {"data/sample", "tests/mechanics", "tests/reference"}) {
    const Content content = load_folder(std::filesystem::path(CARDTREE_SOURCE_DIR) / folder);
    EXPECT_EQ(to_string(check_texts(content)), "");
    for (const std::string& language : languages(content)) {
      const Writer writer(content, language);
      for (const Section section : {Section::cards, Section::relics, Section::potions,
                                    Section::statuses, Section::keywords, Section::enemies}) {
        for (const Definition* definition : content.all(section)) {
          expect_finished(writer.describe(*definition), definition->id);
          for (const Json::Member& move : definition->body["moves"].members()) {
            expect_finished(writer.intent(*definition, move.key).text, move.key);
          }
        }
      }
    }
  }
}

}  // namespace
}  // namespace cardtree::test
