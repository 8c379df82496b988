#include <gmock/gmock.h>

#include "tests/text/sample_words.hpp"

namespace cardtree::test {
namespace {

constexpr UnitId kFirstEnemy{Side::enemy, 0};
constexpr UnitId kBackEnemy{Side::enemy, 1};

const Content& live_content() {
  static const Content kContent = pack_of(R"json(
    "actions": { "drain": { "params": ["amount"], "effects": [
      { "attack": "amount", "as": "hit" }, { "heal": "hit.hp_lost" }] } },
    "variables": { "size": { "on": "card" } },
    "statuses": {
      "mist": { "modifiers": [{ "on": "attack", "if": "event.target == owner", "at_most": 1 }] },
      "thirst": { "modifiers": [{ "on": "drain", "add": "stacks" }] } },
    "cards": {
      "smash": { "target": "enemy", "effects": [{ "attack": 12 }] },
      "bite": { "target": "enemy", "effects": [{ "attack": 12 }], "text": "Bite for {attack}." },
      "leech": { "target": "enemy", "effects": [{ "drain": 6 }] },
      "bash": { "target": "enemy", "effects": [{ "attack": "block" }] },
      "sweep": { "effects": [{ "attack": 4, "to": "enemies" }] },
      "dice": { "target": "enemy", "effects": [{ "attack": "random(1, 6)" }, { "block": "draw_pile.top.cost" }] },
      "grow": { "vars": { "size": 2 }, "keywords": ["retain"], "effects": [{ "block": "self.size" }] } },
    "enemies": { "rat": { "name": { "en": "Rat", "ko": "쥐" }, "hp": 30, "first": "gnaw", "moves": {
      "gnaw": { "effects": [{ "repeat": 3, "effects": [{ "attack": 8 }] }, { "apply": "frail" }] },
      "hide": { "effects": [{ "block": 4 }, { "apply": "strength", "to": "source" }] },
      "combo": { "effects": [{ "attack": 10 }, { "attack": 5 }, { "attack": 5 }] },
      "nap": { "effects": [] } } } })json");
  return kContent;
}

/// A hero with one card in hand, and two rats.
class Scene {
 public:
  explicit Scene(const std::string& card, const std::string& set_up = "[]") : battle_(start(card)) {
    act("sandbox " + set_up);
  }

  ActionTree act(const std::string& command) {
    return must(battle_.apply(must(parse_command(command))));
  }

  [[nodiscard]] std::string card_at(std::optional<UnitId> target, const char* lang = "en") const {
    const CardId card = battle_.snapshot().heroes[0].zone("hand").at(0);
    return marked(Writer(live_content(), lang).describe(battle_, card, target));
  }

  std::string log_of(const std::string& command, const char* language) {
    const ActionTree tree = act(command);
    const Writer writer(live_content(), language);
    std::string log;
    for (NodeIndex node = 0; node < tree.nodes.size(); ++node) {
      const std::string line = to_string(writer.log_line(tree, node, battle_.snapshot()));
      log += line.empty() ? "" : line + "\n";
    }
    return log;
  }

  [[nodiscard]] const Battle& battle() const { return battle_; }

 private:
  static Battle start(const std::string& card) {
    const Json setup = must(parse_json(
        R"({"enemies": ["rat", "rat"], "heroes": [{"hp": 50, "piles": {"draw_pile": ["smash"], "hand": [")" +
            card + R"("]}}]})",
        "setup"));
    return must(Battle::start(must(Encounter::link(live_content(), "", setup)), 0)).battle;
  }

  Battle battle_;
};

TEST(LiveText, ShowsOneOverATargetCappedAtOneAndDealsOne) {
  Scene scene("smash", R"({"apply": "mist", "to": "enemies.first"})");
  EXPECT_EQ(scene.card_at(kFirstEnemy), "Deal v1 damage.");
  EXPECT_EQ(scene.card_at(kFirstEnemy, "ko"), "피해를 v1 줍니다.");
  EXPECT_EQ(scene.card_at(kBackEnemy), "Deal 12 damage.");
  scene.act("play smash 0");
  EXPECT_EQ(scene.battle().snapshot().enemies[0].hp, 29);
}

TEST(LiveText, CountsStrengthBeforeThereIsATarget) {
  const Scene scene(
      "bite",
      R"([{"apply": "strength", "stacks": 2, "to": "source"}, {"apply": "vulnerable", "to": "enemies"}])");
  EXPECT_EQ(scene.card_at(std::nullopt), "Bite for ^14.");
  EXPECT_EQ(scene.card_at(kFirstEnemy), "Bite for ^21.");
}

TEST(LiveText, FollowsAModifierOnANewActionIntoItsEffects) {
  const Scene scene("leech", R"({"apply": "thirst", "stacks": 2, "to": "source"})");
  EXPECT_THAT(scene.card_at(kFirstEnemy), testing::StartsWith("Deal ^8 damage. Heal HP equal to"));
}

TEST(LiveText, GivesAFormulaItsPresentValue) {
  const Scene scene("bash", R"({"block": 7})");
  EXPECT_EQ(scene.card_at(kFirstEnemy), "Deal damage equal to your Block (7).");
  EXPECT_EQ(scene.card_at(kFirstEnemy, "ko"), "피해를 방어도(7)만큼 줍니다.");
}

TEST(LiveText, OfAnAreaAttackListsTargetsThatDiffer) {
  const Scene scene(
      "sweep",
      R"([{"apply": "strength", "to": "source"}, {"apply": "vulnerable", "to": "enemies.first"}])");
  EXPECT_EQ(scene.card_at(std::nullopt), "Deal ^7, ^5 damage to all enemies.");
}

TEST(LiveText, RevealsNoRollAndNoDraw) {
  const Scene scene("dice");
  EXPECT_EQ(scene.card_at(kFirstEnemy), text_of(live_content(), Section::cards, "dice", "en"));
}

TEST(LiveText, FollowsACopysVariablesKeywordsAndParts) {
  const Scene scene("grow", R"([{"change": "hand.first.size", "by": 3},
    {"grant": "exhaust", "card": "hand.first"}, {"join": "sweep", "card": "hand.first"}])");
  EXPECT_EQ(scene.card_at(std::nullopt),
            "[Retain]. Gain 5 Block. Deal 4 damage to all enemies. [Exhaust].");
}

TEST(IntentText, OfAWeakenedAttackOfEightSaysSix) {
  const Scene scene("smash", R"({"apply": "weak", "to": "enemies.first"})");
  const Intent intent = Writer(live_content(), "en").intent(scene.battle(), kFirstEnemy);
  EXPECT_EQ(marked(intent.amount), "v6x3");
  EXPECT_EQ(marked(intent.text), "Deal v6 damage 3 times. Apply 1 [Frail].");
  EXPECT_THAT(intent.kinds, testing::ElementsAre(Intent::Kind::attack, Intent::Kind::debuff));
}

TEST(IntentText, HasKindsAndNumbersWithNoBattle) {
  const Writer writer(live_content(), "en");
  const Definition& rat = *live_content().find(Section::enemies, "rat");
  EXPECT_EQ(to_string(writer.intent(rat, "combo").amount), "10+5x2");
  EXPECT_THAT(writer.intent(rat, "hide").kinds,
              testing::ElementsAre(Intent::Kind::defend, Intent::Kind::buff));
  EXPECT_EQ(to_string(writer.intent(rat, "nap").text), "Does nothing.");
}

TEST(LogLine, TellsEachTargetOfAnAction) {
  const std::string set_up = R"({"block": 3, "to": "enemies.last"})";
  EXPECT_EQ(Scene("sweep", set_up).log_of("play sweep", "en"),
            "Hero plays Sweep.\nHero hits Rat 1 for 4. Hero hits Rat 2 for 4 (3 blocked).\n");
  EXPECT_EQ(Scene("smash").log_of("play smash 1", "ko"),
            "영웅이 Smash를 사용했습니다.\n영웅이 쥐 2에게 피해를 12 주었습니다.\n");
}

TEST(LogLine, TellsOfMovesAndTurns) {
  const std::string log =
      Scene("smash", R"({"die": true, "to": "enemies.last"})").log_of("end", "en");
  for (const char* line :
       {"Rat 1 uses Gnaw.\n", "Hero gains 1 Frail.\n", "Turn 2.\n", "Hero draws 2 cards.\n"}) {
    EXPECT_THAT(log, testing::HasSubstr(line));
  }
}

TEST(ReplayText, TakesItsTemplatesFromTodaysContent) {
  const Scene scene("smash");
  const Content stored =
      must(Content::from_json(live_content().excerpt(scene.battle().encounter().definitions())));
  ASSERT_TRUE(stored.all(Section::texts).empty());
  const Writer writer(stored, live_content(), "ko");
  const Definition& rat = *stored.find(Section::enemies, "rat");
  EXPECT_EQ(writer.name(rat), "쥐");
  EXPECT_EQ(to_string(writer.intent(rat, "gnaw").text),
            "피해를 8씩 3번 줍니다. 손상을 1 부여합니다.");
}

}  // namespace
}  // namespace cardtree::test
