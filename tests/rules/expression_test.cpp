#include <gmock/gmock.h>

#include "tests/support/duel.hpp"

namespace cardtree::test {
namespace {

/// Three enemies with 10, 30 and 20 HP; the card is aimed at the middle one.
Duel duel_that_stores(const std::string& expression) {
  return Duel{{.effects = R"([{"set": "out", "value": ")" + expression + R"("}])",
               .sections = R"("variables": {"out": {}}, "keywords": {"fire": {}})",
               .cards = R"("ash": {"cost": 2, "keywords": ["fire"]}, "ice": {"cost": 1})",
               .hero = R"("statuses": {"strength": 3}, "piles": {"hand": ["try", "ash", "ice"],
                          "draw_pile": ["ice", "ash", "ash"]})",
               .enemies = R"({"hp": 10}, "post", {"hp": 20})"}};
}

}  // namespace

class Expression : public testing::TestWithParam<std::pair<const char*, int>> {};

TEST_P(Expression, HasThisValue) {
  Duel duel = duel_that_stores(GetParam().first);
  duel.run("play try 1");
  EXPECT_EQ(duel.hero().variable("out"), GetParam().second) << GetParam().first;
}

const std::pair<const char*, int> kExpressions[] = {
    {"2 + 3 * 4 - 1", 13},
    {"7 / 2", 3},
    {"-7 / 2", -4},
    {"7 / 2 * 2", 7},
    {"floor(7 / 2) * 2", 6},
    {"ceil(7 / 2) + round(2.5) + round(-2.5)", 5},
    {"0.1 * 3 == 0.3", 1},
    {"-7 % 3", 2},
    {"abs(-1.5) * 2 + min(1, 0.5) * 2 + max(2, 3) + clamp(9, 1, 4)", 11},
    {"(1 < 2) + (2 <= 2) + (2 > 2) + (2 >= 2) + (0.5 > 0.25) + (1 != 1)", 4},
    {"not 1 == 2 and (0 or 5)", 1},
    {"0 and 1 / (hp - 40)", 0},
    {"target.hp > 20 ? 1 : 2", 1},
    {"source.status.strength + status.weak + stacks('strength')", 6},
    {"enemies.sum(it.hp)", 60},
    {"enemies.where(it.hp >= 20).count + enemies.count(it.hp < 20) * 10", 12},
    {"enemies.sort(-it.hp).take(2).last.hp", 20},
    {"enemies.lowest(it.hp).place + enemies.highest(it.hp).place * 10", 10},
    {"enemies.min(it.hp) + enemies.max(it.hp)", 40},
    {"enemies.reverse.skip(1).first.hp + enemies.at(2).hp + enemies.at(9).hp", 50},
    {"enemies.count(a => enemies.any(b => b.hp > a.hp))", 2},
    {"enemies.all(it.alive) + enemies.without(target).contains(target)", 1},
    {"(enemies + allies).count + enemies.map(it.hp).last", 24},
    {"target.ahead.hp + target.behind.hp + target.behind.behind.hp", 30},
    {"enemies.front.adjacent.count + enemies.front.within(2).count * 10", 21},
    {"enemies.sample(2).count + enemies.sample(9).count + random(4, 4)", 9},
    {"target == 'post' and target.side == 'enemy' and source.side != 'enemy'", 1},
    {"hand.where(it.has.fire).sum(it.cost) + hand.count(it.type == 'skill')", 4},
    {"(draw_pile.top == 'ice') + draw_pile.top(2).last.cost + draw_pile.bottom.cost", 5},
    {"card_pool.count + card_pool('fire').first.cost * 10", 23},
    {"self.zone == 'in_play' and self.owner == source", 1},
    {"history('play_card').this_turn.count + history('play_card').last_turn.count", 1},
    {"energy + hand_limit + turn", 14},
};
INSTANTIATE_TEST_SUITE_P(Each, Expression, testing::ValuesIn(kExpressions));

TEST(ExpressionFault, UndoesTheCommandAndNamesItsPlace) {
  EXPECT_THAT(duel_that_stores("1 / (hp - 40)").refusal("play try 1"),
              testing::ContainsRegex("pack.json:[0-9]+:[0-9]+: error: division by zero"));
  EXPECT_THAT(duel_that_stores("hp * 2000000000").refusal("play try 1"),
              testing::HasSubstr("overflow"));
  EXPECT_THAT(duel_that_stores("hp * 0.5 * 2000000000").refusal("play try 1"),
              testing::HasSubstr("overflow"));
}

}  // namespace cardtree::test
