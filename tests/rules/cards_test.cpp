#include <gmock/gmock.h>

#include <map>

#include "tests/support/duel.hpp"

namespace cardtree::test {

using testing::HasSubstr;

TEST(Hand, StopsADrawAtTenAndLeavesTheCardOnThePile) {
  Duel duel{
      {.effects = R"([{"draw": 5}])",
       .cards = R"("a": {})",
       .hero =
           R"("piles": {"hand": {"try": 1, "a": 8}, "draw_pile": {"a": 2}, "discard_pile": ["a"]})"}};
  duel.run("play try 0");
  EXPECT_EQ(duel.hero().zone("hand").size(), 10U);
  EXPECT_EQ(duel.zone("discard_pile"), "a try");
}

TEST(Hand, SendsACreatedCardThatDoesNotFitToTheDiscardPile) {
  Duel duel{{.effects = R"([{"create": "b", "count": 2}])",
             .cards = R"("a": {}, "b": {})",
             .hero = R"("piles": {"hand": {"try": 1, "a": 9}})"}};
  duel.run("play try 0");
  EXPECT_EQ(duel.hero().zone("hand").size(), 10U);
  EXPECT_EQ(duel.zone("discard_pile"), "b try");
}

TEST(Hand, KeepsWhatAnEtherealCardsExhaustDraws) {
  Duel duel{
      {.sections =
           R"("relics": {"r": {"triggers": [{"after": "exhaust", "defer": true, "effects": [{"draw": 1}]}]}})",
       .cards = R"("mist": {"keywords": ["ethereal"]}, "kept": {"keywords": ["retain"]}, "a": {})",
       .hero =
           R"("relics": ["r"], "piles": {"hand": ["try", "mist", "kept"], "draw_pile": {"a": 6}})"}};
  duel.run("end");
  EXPECT_EQ(duel.zone("hand"), "kept a a a a a a");
  EXPECT_EQ(duel.zone("exhaust_pile"), "mist");
}

TEST(DrawPile, TakesTheReferenceScarBeneathAnyCardButNeverOnTop) {
  const Content content = load_folder("tests/reference");
  const Json heroes = *parse_json(
      R"({"heroes": [{"hp": 9, "piles": {"hand": ["rash_swing"], "draw_pile": {"jab": 3}}}]})",
      "heroes");
  const Encounter encounter = *Encounter::link(content, "battle_01", heroes);
  std::map<std::ptrdiff_t, int> places;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Battle battle = Battle::start(encounter, seed)->battle;
    ASSERT_TRUE(battle.apply(*parse_command("play rash_swing 0")));
    const Json state = battle.state();
    const std::vector<Json>& pile = state["units"].items()[0]["zones"]["std:draw_pile"].items();
    ++places[std::ranges::find(pile, Json{5}) - pile.begin()];
  }
  EXPECT_THAT(places, testing::ElementsAre(testing::Pair(0, testing::Gt(30)),
                                           testing::Pair(1, testing::Gt(30)),
                                           testing::Pair(2, testing::Gt(30))));
}

TEST(Refusal, NamesItsCause) {
  Duel duel{{.cards = R"("dear": {"cost": 4}, "dud": {"keywords": ["unplayable"]})",
             .hero = R"("piles": {"hand": ["try", "dear", "dud"]})",
             .enemies = R"("post", "post")"}};
  EXPECT_THAT(duel.refusal("play nope"),
              HasSubstr("'nope' is not in hand; it holds try, dear, dud"));
  EXPECT_THAT(duel.refusal("play dear"), HasSubstr("costs 4 energy, and the hero has 3"));
  EXPECT_THAT(duel.refusal("play dud"), HasSubstr("'dud' is not playable"));
  EXPECT_THAT(duel.refusal("play try"), HasSubstr("needs a target"));
  EXPECT_THAT(duel.refusal("play try 2"), HasSubstr("there is no enemy 2"));
  EXPECT_THAT(duel.refusal("play try hero 0"), HasSubstr("cannot be aimed at hero 0"));
  EXPECT_THAT(duel.refusal("hero 1 end"), HasSubstr("no hero 1"));
  EXPECT_THAT(duel.refusal("choose 0"), HasSubstr("no choice is waiting"));
}

TEST(Command, ReadsBackFromItsOwnText) {
  for (const char* text : {"play slash 0", "hero 1 play mend#7 hero 0", R"(play "불 꽃" 2)", "end",
                           "choose 2 0", "choose", "cancel", R"(sandbox {"apply":"a;b"})"}) {
    const auto commands = parse_commands(text);
    ASSERT_TRUE(commands && commands->size() == 1) << text;
    EXPECT_EQ(to_string(commands->front()), text);
  }
  EXPECT_EQ(parse_command("play big swing 1")->card, "big swing");
  EXPECT_THAT(to_string(parse_command("ned").errors()), HasSubstr("did you mean 'end'?"));
  EXPECT_THAT(to_string(parse_command("play slash -1").errors()), HasSubstr("'-1' is no target"));
}

TEST(Choice, StopsTheCommandAndResumesItOnACopyToo) {
  Duel duel{{.effects = R"([{"attack": 1}, {"choose": "hand", "as": "c"}, {"discard": "c"},
                            {"choose_one": [{"label": "A", "effects": [{"attack": 2}]},
                                            {"label": "B", "effects": [{"attack": 4}]}]}])",
             .cards = R"("a": {}, "b": {})",
             .hero = R"("piles": {"hand": ["try", "a", "b"]})"}};
  duel.run("play try 0");
  EXPECT_EQ(duel.enemy().hp, 29);
  EXPECT_THAT(duel.refusal("end"), HasSubstr("a choice is waiting"));
  EXPECT_THAT(duel.refusal("choose 2"), HasSubstr("no option 2"));
  EXPECT_THAT(duel.refusal("choose 0 1"), HasSubstr("pick 1, not 2"));
  duel.run("choose 1");
  EXPECT_EQ(duel.shape("command"), "command(discard(move_card))");
  duel.run("choose 1");
  EXPECT_EQ(duel.enemy().hp, 25);
  EXPECT_EQ(duel.zone("discard_pile"), "b try");
}

TEST(Choice, CanBeCancelledUntilASecretIsOut) {
  Duel duel{
      {.effects = R"([{"draw": 1}, {"choose": "hand", "as": "c"}])",
       .cards =
           R"("ask": {"cost": 2, "effects": [{"apply": "weak"}, {"choose": "hand", "as": "c"}]})",
       .hero = R"("piles": {"hand": ["try", "ask", "try"], "draw_pile": ["ask"]})"}};
  const std::string before = duel.battle.hash();
  duel.run("play ask; cancel");
  EXPECT_EQ(duel.battle.hash(), before);
  duel.run("play try 0");
  EXPECT_THAT(duel.refusal("cancel"), HasSubstr("revealed"));
}

TEST(Sandbox, BringsInContentThatTheBattleCouldNotReach) {
  Duel duel{{.sections = R"("variables": {"mana": {"default": 2}})",
             .cards = R"("zap": {"cost": 2, "resource": "mana", "effects": [{"block": 3}]})"}};
  duel.run(
      R"(sandbox {"create": "zap"}; sandbox {"apply": "dexterity", "to": "source"}; play zap)");
  EXPECT_EQ(duel.hero().block, 4);
  EXPECT_THAT(duel.refusal(R"(sandbox {"create": "zip"})"), HasSubstr("did you mean 'zap'?"));
}

TEST(NativeAction, IsCalledModifiedAndReactedToLikeAnyOther) {
  const NativeAction halve{"halve", {"extra"}, {"taken"}, {"damage"}, [](NativeCall& call) {
                             const int amount =
                                 call.read(*call.target(), "hp") / 2 + call.argument(0);
                             call.perform("damage", amount, call.target());
                             call.set_result(0, amount);
                           }};
  Duel duel{{.effects = R"([{"halve": 1}])",
             .sections = R"("relics": {"r": {"modifiers": [{"on": "halve", "add": 2}],
               "triggers": [{"after": "halve", "effects": [{"block": "event.taken"}]}]}})",
             .hero = R"("relics": ["r"])",
             .natives = {halve}}};
  duel.run("play try 0");
  EXPECT_EQ(duel.shape("cast"), "cast(halve(damage trigger(block)))");
  EXPECT_EQ(duel.enemy().hp, 12);
  EXPECT_EQ(duel.hero().block, 18);
}

}  // namespace cardtree::test
