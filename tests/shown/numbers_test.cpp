#include <gmock/gmock.h>

#include "cardtree/text.hpp"
#include "core/battle/counters.hpp"
#include "core/battle/preview.hpp"
#include "core/output/captions.hpp"
#include "core/text/description.hpp"
#include "tests/support/duel.hpp"

namespace cardtree::test {
namespace {

constexpr UnitId kFoe{Side::enemy, 0};

constexpr const char* kShownRules = R"(
  "variables": {"heat": {}},
  "actions": {"twin": {"params": ["amount"], "effects": [{"jab": "amount"}, {"jab": "amount + 1"}]},
              "jab": {"params": ["amount"], "effects": [{"attack": "amount"}]}},
  "relics": {
    "coin": {"triggers": [{"after": "play_card", "if": "random(1, 2) == 1",
                           "effects": [{"apply": "strength", "stacks": 9}]}]},
    "quill": {"triggers": [{"after": "draw_card", "effects": [{"apply": "strength"}]}]},
    "sieve": {"triggers": [{"after": "turn_end", "effects": [
      {"apply": "strength", "to": "enemies"}, {"choose": "hand", "as": "pick"}, {"exhaust": "pick"}]}]},
    "drum": {"triggers": [{"after": "play_card", "every": 3, "effects": [{"block": 1}]}]}},
  "statuses": {
    "keen": {"modifiers": [{"on": "attack", "if": "event.source == owner", "add": "stacks"}],
             "triggers": [{"after": "attack", "if": "event.source == owner", "effects": [{"remove": "self"}]}]},
    "dodge": {"replacements": [{"on": "attack", "if": "event.target == owner",
                                "effects": [{"remove": "self", "stacks": 1}]}]},
    "rite": {"triggers": [{"after": "turn_start", "effects": [{"apply": "strength", "stacks": "stacks"}]}]}},)";

/// The card `shown` first in hand, with these effects and, if it is not "", this text.
Duel duel_with(const std::string& effects, const std::string& text, const std::string& hero = "",
               const std::string& enemies = R"("post")") {
  return Duel{
      {.sections = kShownRules,
       .cards = R"("shown": {"cost": 0, "target": "enemy", "effects": )" + effects +
                (text.empty() ? "" : R"(, "text": ")" + text + "\"") + "},",
       .hero =
           R"("piles": {"hand": ["shown", "try", "try"], "draw_pile": ["try", "shown"]},)" + hero,
       .enemies = enemies}};
}

Writer writer_of(const Duel& duel, const char* language = "en") {
  return {duel.battle.encounter().content(), language};
}

std::string first_card(const Duel& duel, std::optional<UnitId> target = kFoe) {
  return to_string(writer_of(duel).describe(duel.battle, duel.hero().zone("hand").at(0), target));
}

/// What `{attack}` reads.
std::string attack_of(const std::string& effects, const std::string& hero = "") {
  return first_card(duel_with(effects, "{attack}", hero));
}

std::string foe_with(const std::string& effects, const std::string& keys = "") {
  return R"({"hp": 20, )" + keys + R"("moves": {"m": {"effects": )" + effects + "}}}";
}

Intent intent_against(const std::string& enemies, const std::string& hero = "") {
  const Duel duel = duel_with("[]", "", hero, enemies);
  return writer_of(duel).intent(duel.battle, kFoe);
}

TEST(ShownOnCard, FollowsTheBranchThatRuns) {
  EXPECT_EQ(attack_of(R"([{"let": "n", "be": 5},
    {"if": "target.hp < 10", "then": [{"let": "n", "be": 50}]}, {"attack": "n"}])"),
            "5");
  EXPECT_EQ(attack_of(R"([{"if": "block > 0", "then": [{"block": "6 / block"}]}, {"attack": 4}])"),
            "4");
}

TEST(ShownOnCard, ListsHitsThatDiffer) {
  const std::string thrice = R"([{"repeat": 3, "effects": [{"attack": 4}]}])";
  const std::string keen = R"("statuses": {"keen": 5})";
  EXPECT_EQ(first_card(duel_with(thrice, "", keen)), "Deal 9, 4, 4 damage.");
  EXPECT_EQ(first_card(duel_with(thrice, "", keen), std::nullopt), "Deal 9, 4, 4 damage.");
  EXPECT_EQ(attack_of(thrice, keen), "9, 4, 4");
  EXPECT_EQ(attack_of(R"([{"repeat": 12, "effects": [{"attack": 1}]}])", keen), "6, 1×11");
  EXPECT_EQ(first_card(duel_with(thrice, "", "", R"({"id": "post", "statuses": {"dodge": 1}})")),
            "Deal 0, 4, 4 damage.");
}

TEST(ShownOnCard, TellsTwoCallsOfOneActionApart) {
  EXPECT_EQ(first_card(duel_with(R"([{"twin": 2}])", "", R"("statuses": {"strength": 1})")),
            "Deal 3 damage. Deal 4 damage.");
}

TEST(ShownOnCard, IsXIfWorkedOutFromARollADrawOrAChoice) {
  for (
      const char* effects :
      {R"j([{"let": "n", "be": "random(1, 6)"}, {"attack": "n + 1"}])j",
       R"j([{"set": "source.heat", "value": "random(1, 6)"}, {"attack": "heat"}])j",
       R"j([{"block": "random(1, 6)"}, {"attack": "block"}])j",
       R"j([{"draw": 1}, {"attack": "hand.count(it.id == 'try')"}])j",
       R"([{"draw": 1, "as": "drawn"}, {"attack": "drawn.cards.first.cost"}])",
       R"([{"choose": "hand", "as": "pick"}, {"attack": "pick.cost"}])",
       R"([{"let": "n", "be": 1}, {"random": [{"effects": [{"let": "n", "be": 2}]}, {"effects": []}]},
               {"attack": "n"}])"}) {
    EXPECT_EQ(attack_of(effects), "X") << effects;
  }
}

TEST(ShownOnCard, StandsWithoutWhatOnlyMayComeFirst) {
  EXPECT_EQ(attack_of(R"([{"attack": 6}])", R"("relics": ["coin"])"), "6");
  EXPECT_EQ(attack_of(R"([{"choose_one": [{"label": "A", "effects": []}, {"label": "B",
    "effects": [{"apply": "strength", "to": "source"}]}]}, {"attack": 1}])"),
            "1");
  EXPECT_EQ(attack_of(R"([{"draw": 2}, {"attack": "hand.count"}])"), "4");
  EXPECT_EQ(attack_of(R"([{"draw": 2}, {"attack": 1}])", R"("relics": ["quill"])"), "3");
}

TEST(ShownOnCard, InFlightKeepsItsTargetAndTheAnswersSoFar) {
  Duel duel = duel_with(R"([{"choose_one": [{"label": "A", "effects": []}, {"label": "B",
    "effects": [{"apply": "strength", "stacks": 2, "to": "source"}]}]},
    {"choose": "hand", "as": "pick"}, {"discard": "pick"}, {"attack": 2}])",
                        "{attack}", "", R"({"id": "post", "statuses": {"vulnerable": 1}})");
  const CardId card = duel.hero().zone("hand").at(0);
  duel.run("play shown 0; choose 1");
  EXPECT_EQ(to_string(writer_of(duel).describe(duel.battle, card, std::nullopt)), "6");
  EXPECT_EQ(writer_of(duel).prompt(*duel.battle.choice()), "Choose a card to discard.");
  EXPECT_EQ(writer_of(duel, "ko").prompt(*duel.battle.choice()), "버릴 카드를 1장 선택하세요.");
  duel.run("choose 0");
  EXPECT_EQ(duel.enemy().hp, 24);
}

TEST(ShownOnOffer, HasItsCostAndNumbers) {
  const Duel duel{
      {.effects = R"([{"choose": "[lunge, try]", "as": "pick"}, {"create": "pick"}])",
       .cards = R"("lunge": {"cost": "2 - level", "target": "enemy", "effects": [{"attack": 3}]},)",
       .hero = R"("statuses": {"strength": 2})"}};
  const Content& content = duel.battle.encounter().content();
  const Definition& lunge = *content.find(Section::cards, "lunge");
  EXPECT_EQ(text::printed_cost(content, {.definition = &lunge}), 2);
  EXPECT_EQ(text::printed_cost(content, {.definition = &lunge, .level = 1}), 1);
  const auto tried = rules::with_offered_card(duel.battle, 0, lunge);
  ASSERT_TRUE(tried);
  EXPECT_EQ(tried->first.preview(tried->second, kFoe).numbers.at(0).value, 5);
}

TEST(ShownInIntent, CountsAllThatComesBeforeTheMove) {
  const std::string hit = R"([{"attack": 6}])";
  EXPECT_EQ(to_string(intent_against(foe_with(hit, R"("statuses": {"rite": 3},)")).amount), "9");
  const Duel pair =
      duel_with("[]", "", "", foe_with(R"([{"apply": "vulnerable"}])") + "," + foe_with(hit));
  EXPECT_EQ(to_string(writer_of(pair).intent(pair.battle, {Side::enemy, 1}).amount), "9");
  EXPECT_EQ(to_string(intent_against(foe_with(hit, R"("statuses": {"poison": 20},)")).text),
            "Will not get to act this turn.");
}

TEST(ShownInIntent, HasABadgeForUnequalUnknownAndLethalHits) {
  const std::string thrice = R"([{"repeat": 3, "effects": [{"attack": 4}]}])";
  EXPECT_EQ(to_string(intent_against(foe_with(thrice, R"("statuses": {"keen": 5},)")).amount),
            "9+4x2");
  EXPECT_EQ(to_string(intent_against(foe_with(thrice), R"("hp": 3)").amount), "4x3");
  EXPECT_EQ(to_string(intent_against(foe_with(R"j([{"attack": "random(1, 6)"}])j")).amount), "X");
  EXPECT_EQ(to_string(intent_against(foe_with(R"j([{"attack": 6},
    {"if": "random(1, 2) == 1", "then": [{"attack": 3}]}])j"))
                          .amount),
            "6+3?");
}

TEST(ShownInIntent, CountsNothingTwiceWhileTheEndOfTheTurnWaitsOnAChoice) {
  Duel duel = duel_with("[]", "", R"("relics": ["sieve"])", foe_with(R"([{"attack": 6}])"));
  duel.run("end");
  EXPECT_EQ(to_string(writer_of(duel).intent(duel.battle, kFoe).amount), "7");
  duel.run("choose 0");
  EXPECT_EQ(duel.hero().hp, 33);
}

TEST(ShownInIntent, NamesWhomItWillReallyHit) {
  const Content content = must(load_sections(R"(
    "cards": {"quit": {"effects": [{"lose_hp": 99}]}},
    "battles": {"b": {
      "heroes": [{"hp": 30, "deck": ["quit"], "statuses": {"vulnerable": 2}}, {"hp": 5, "deck": ["quit"]}],
      "enemies": [{"name": "Archer", "hp": 9, "moves": {"shoot": {
        "name": "Loose", "text": "Shoot for {attack}.", "target": "enemies.last", "effects": [{"attack": 4}]}}}]}})"));
  Battle battle = must(Battle::start(must(Encounter::link(content, "b")), 0)).battle;
  const Writer writer{content, "en"};
  EXPECT_THAT(writer.intent(battle, kFoe).targets, testing::ElementsAre(UnitId{Side::hero, 1}));
  must(battle.apply(must(parse_command("hero 1 play quit"))));
  const Intent intent = writer.intent(battle, kFoe);
  EXPECT_THAT(intent.targets, testing::ElementsAre(UnitId{Side::hero, 0}));
  EXPECT_EQ(intent.name + ": " + to_string(intent.text), "Loose: Shoot for 6.");
  EXPECT_EQ(writer.name(battle.snapshot(), kFoe), "Archer");
}

TEST(ShownBesideHero, IsTheDamageComingAndARelicsCount) {
  Duel duel = duel_with(R"([{"block": 4}])", "", R"("relics": ["drum"])",
                        foe_with(R"([{"attack": 6}])") + "," + foe_with(R"([{"attack": 5}])"));
  duel.run("play shown 0; play try 0");
  EXPECT_THAT(to_string(captions(duel.battle, writer_of(duel))),
              testing::HasSubstr("11 damage is coming, 7 of it past Block."));
  EXPECT_EQ(rules::counter_on(duel.battle, duel.hero().zone("relics").at(0)),
            (rules::Counter{2, 3}));
  duel.run("end");
  EXPECT_EQ(duel.hero().hp, 33);
}

}  // namespace
}  // namespace cardtree::test
