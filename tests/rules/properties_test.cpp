#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "cardtree/output.hpp"
#include "core/battle/match.hpp"
#include "core/battle/playout.hpp"
#include "tests/support/duel.hpp"

namespace cardtree::test {
namespace {

/// Writes packs whose rules hook the steps that the interpreter has fast paths for.
class TangledPack {
 public:
  /// With `is_wide`, it also writes what the optimiser must reason about: prices, auras and
  /// actions.
  TangledPack(std::uint64_t seed, bool is_wide) : dice_(seed), is_wide_(is_wide) {}

  std::string sections() {
    std::string cards;
    for (int card = 0; card < 5; ++card) {
      cards += fmt::format(
          R"("c{}": {{"type": "{}", "cost": {}, "target": "enemy", "fixed": {}, "keywords": [{}], "effects": {}}},)",
          card, pick({"attack", "skill", "power"}), pick({"0", "1", "1", "2", R"("X")"}),
          pick({"true", "false", "false"}),
          pick({"", "", R"("exhaust")", R"("ethereal")", R"("retain")",
                is_wide_ ? R"("unplayable")" : R"("innate")"}),
          effects("target"));
    }
    return fmt::format(
        R"("actions": {{"twice": {{"params": ["n"], "to": "source", "effects": [{{"for": "units", "effects": [
        {{"if": "it.block > 6", "then": [{{"stop": true}}]}}, {{"block": "n", "to": "it"}}, {{"clear_hand": true, "to": "it"}}]}}]}}}},
      "cards": {{{}}}, "statuses": {{"s0": {}, "s1": {}}}, "relics": {{"r0": {}, "r1": {}}},
      "enemies": {{"imp": {{"hp": [3, 9], "moves": {{"jab": {{"effects": [{{"attack": 2}}]}}}}}},
        "ogre": {{"hp": [25, 40], "statuses": {{"s1": 1}}, "moves": {{"a": {{"effects": {}}}, "b": {{"effects": {}}}}}}}}},
      "battles": {{"b": {{"enemies": ["ogre", "imp"], "heroes": [
        {{"hp": 30, "relics": ["r0", "r1"], "deck": {{"c0": 2, "c1": 2, "c2": 2, "c3": 1, "c4": 1}}}}{}]}}}})",
        cards, rules(), rules(), rules(), rules(), effects("target"), effects("target"),
        pick({"", R"(, {"hp": 9, "statuses": {"s0": 2}, "deck": {"c0": 3, "c4": 3}})"}));
  }

 private:
  std::string pick(std::initializer_list<const char*> options) {
    return options.begin()[dice_.below(options.size())];
  }

  std::string effect(const std::string& target) {
    const std::string to =
        pick({"enemies", "enemies.random", "allies", "source", target.c_str(), target.c_str()});
    const std::string aimed =
        pick({R"("attack": 4)", R"("attack": "2 + block")", R"("damage": 3)", R"("lose_hp": 1)",
              R"("block": 3)", R"("heal": 2)", R"("draw": 2)", R"("apply": "s0")",
              R"("apply": "s1")", R"("apply": "weak")", R"("apply": "vulnerable")",
              R"("apply": "strength", "stacks": -1)", R"("apply": "thorns")", R"("remove": "s0")",
              R"("create": "c0", "zone": "draw_pile", "shuffled": true)", R"("gain_energy": 1)",
              R"("clear_block": true)", R"("move_unit": 0)", R"("move_unit": 1)"});
    const std::string simple = fmt::format(R"({{{}, "to": "{}"}})", aimed, to);
    if (is_wide_ && dice_.below(3) == 0) {
      return fmt::format(
          fmt::runtime(pick(
              {R"({{"change": "hand.first.discount", "by": 1}}, {})",
               R"({{"set_cost": "hand.last", "cost": 0}}, {})",
               R"({{"grant": "unplayable", "card": "hand.first"}}, {})",
               R"({{"revoke": "unplayable", "card": "hand.first"}}, {})",
               R"({{"grant": "exhaust", "card": "hand.first"}}, {})", R"({{"gain_max_hp": 2}}, {})",
               R"({{"move_card": "relics.first", "zone": "removed"}}, {})",
               R"({{"for": "allies", "as": "ally", "effects": [{{"twice": 2}}, {{"heal": 1, "to": "ally"}}]}}, {})",
               R"({{"repeat": 3, "effects": [{{"attack": "1 + source.status.s0", "to": "enemies.random"}}]}}, {})"})),
          simple);
    }
    const std::string form = pick(
        {"{}", "{}", "{}", "{}", "{}", R"({{"repeat": 2, "effects": [{}]}})",
         R"({{"defer": [{}]}})", R"({{"batch": [{0}, {0}]}})",
         R"({{"if": "hand.count > 2", "then": [{}]}})", R"({{"for": "enemies", "effects": [{}]}})",
         R"({{"choose": "hand", "as": "c", "max": 2}}, {{"discard": "c"}}, {})",
         R"({{"exhaust": "draw_pile.top"}}, {})",
         R"({{"if": "units.count < 6", "then": [{{"summon": "imp", "place": 0}}]}}, {})"});
    return fmt::format(fmt::runtime(form), simple);
  }

  std::string effects(const std::string& target) {
    const std::string first = effect(target);
    return "[" + first + ", " + effect(target) + "]";
  }

  std::string rules() {
    const std::string action =
        pick({"attack",    "hp_loss",    "block",       "apply",       "draw",      "draw_card",
              "move_card", "play_card",  "cast",        "finish_card", "die",       "turn_start",
              "turn_end",  "round_end",  "clear_block", "clear_hand",  "reshuffle", "set",
              "end_turn",  "enemy_turn", "act",         "discard"});
    const std::string whose =
        pick({"true", "event.source == owner", "event.target == owner", "event.card"});
    const std::string kind =
        pick({R"("triggers": [{"after")", R"("triggers": [{"after")", R"("triggers": [{"before")",
              R"("triggers": [{"defer": true, "after")", R"("replacements": [{"on")"});
    const std::string modifier =
        is_wide_
            ? pick({R"("on": "max_hp", "add": 2)",
                    R"("on": "max_hp", "add": "owner.status.weak + allies.count")",
                    R"("on": "max_hp", "add": "hand.count")", R"("on": "hand_limit", "add": -4)",
                    R"("on": "hand_limit", "add": "draw_pile.count - 8")",
                    R"("on": "attack", "add": "owner.block")", R"("on": "attack", "add": 1)",
                    R"("on": "playable", "set": "turn % 3")"})
            : pick({R"("on": "attack", "multiply": 0.5)", R"("on": "block", "add": 1)",
                    R"("on": "cost", "add": -1)", R"("on": "hp_loss", "at_most": 2)",
                    R"("on": "hand_limit", "set": 4)", R"("on": "max_hp", "add": 3)",
                    R"("on": "heal", "add": 1)",
                    R"("on": "targetable", "set": "event.target.hp % 2")"});
    return fmt::format(
        R"({{{}: "{}", "if": "{}", "limit": 2, "per": "turn", "effects": {}}}], "modifiers": [{{{}, "if": "{}"}}]}})",
        kind, action, whose, effects("event.target"), modifier, whose);
  }

  Generator dice_;
  bool is_wide_;
};

/// How the battles of one test ended. A test whose battles all stopped early would prove little.
struct BattleEndings {
  int won_or_lost = 0;
  int compared_with_playout = 0;
};

/// What the last command left of its budgets.
std::pair<std::int64_t, std::int64_t> budgets_of(const Battle& battle) {
  const rules::Interpreter& interpreter = battle.match().interpreter;
  return {interpreter.actions_left, interpreter.steps_left};
}

/// Plays one battle four ways at once: explained, recorded, unrecorded, and by the playout.
/// These packs have no faults, so a command that fails is the engine's mistake.
void expect_one_battle_every_way(const Encounter& encounter, std::uint64_t seed,
                                 BattleEndings& endings) {
  constexpr int kLastTurn = 8;
  Opening opening = *Battle::start(encounter, seed, Detail::explained);
  Battle& explained = opening.battle;
  Battle recorded = Battle::start(encounter, seed, Detail::tree)->battle;
  Battle quiet = Battle::start(encounter, seed, Detail::none)->battle;
  Battle played_out = quiet;
  Snapshot shown = opening.before;
  std::ranges::for_each(opening.tree.changes, [&](const Change& change) { shown.apply(change); });
  Generator policy{seed};
  while (explained.next_hero() &&
         (explained.turn() <= kLastTurn || explained.choice() != nullptr) &&
         standing(explained).cards_played < 100) {
    const Command command = random_command(explained, *explained.next_hero(), policy);
    if (command.kind == Command::Kind::end && explained.turn() == kLastTurn) {
      break;
    }
    const Result<ActionTree> tree = explained.apply(command, Detail::explained);
    const Result<ActionTree> plain = recorded.apply(command, Detail::tree);
    ASSERT_TRUE(tree) << to_string(tree.errors());
    ASSERT_TRUE(plain) << to_string(plain.errors());
    ASSERT_TRUE(quiet.apply(command, Detail::none)) << to_string(command);
    if (quiet.choice() == nullptr) {
      ASSERT_EQ(budgets_of(quiet), budgets_of(explained)) << to_string(command);
      ASSERT_EQ(budgets_of(recorded), budgets_of(explained)) << to_string(command);
    }
    ASSERT_EQ(to_json(*plain), to_json(ActionTree{tree->nodes, tree->data, tree->changes}))
        << to_string(command);
    std::ranges::for_each(tree->changes, [&](const Change& change) { shown.apply(change); });
    ASSERT_EQ(quiet.hash(), explained.hash()) << to_string(command);
    ASSERT_TRUE(shown == recorded.snapshot()) << to_string(command);
    ASSERT_TRUE(quiet.broken_invariants().empty());
  }
  const Result<Battle> seen = Battle::from_seen_state(encounter, quiet.seen_state());
  ASSERT_TRUE(seen) << to_string(seen.errors());
  EXPECT_EQ(seen->seen_hash(), quiet.seen_hash());
  if (standing(explained).cards_played < 100) {
    policy = Generator{seed};
    ASSERT_TRUE(restart(played_out, seed) && play_out(played_out, policy, kLastTurn));
    EXPECT_EQ(played_out.hash(), explained.hash());
    TreeReader reader{
        [](const ActionTree& tree) { EXPECT_EQ(tree.nodes[0].end, tree.nodes.size()); }};
    policy = Generator{seed};
    ASSERT_TRUE(restart(played_out, seed, &reader) &&
                play_out(played_out, policy, kLastTurn, &reader));
    EXPECT_EQ(played_out.hash(), explained.hash());
    ++endings.compared_with_playout;
  }
  endings.won_or_lost += explained.outcome() != Outcome::ongoing ? 1 : 0;
}

BattleEndings play_tangled_packs(std::uint64_t count, bool is_wide) {
  BattleEndings endings;
  for (std::uint64_t seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
    const std::string sections = TangledPack{seed, is_wide}.sections();
    SCOPED_TRACE(sections);
    const Result<Content> content = load_sections(sections);
    EXPECT_TRUE(content) << to_string(content.errors());
    if (content) {
      expect_one_battle_every_way(*Encounter::link(*content, "b"), seed, endings);
    }
  }
  return endings;
}

}  // namespace

TEST(FastPaths, NeverChangeABattleOfRandomContent) {
  const BattleEndings endings = play_tangled_packs(150, false);
  EXPECT_GE(endings.compared_with_playout, 140);
  EXPECT_GE(endings.won_or_lost, 60);
}

TEST(FastPaths, NeverChangeABattleWithPricesAndAuras) {
  const BattleEndings endings = play_tangled_packs(80, true);
  EXPECT_GE(endings.compared_with_playout, 70);
  EXPECT_GE(endings.won_or_lost, 20);
}

TEST(FastPaths, NeverChangeAReferenceBattle) {
  const Content content = load_folder("tests/reference");
  BattleEndings endings;
  for (const Definition* battle : content.all(Section::battles)) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
      SCOPED_TRACE(battle->id);
      expect_one_battle_every_way(*Encounter::link(content, battle->id), seed, endings);
    }
  }
  EXPECT_EQ(endings.compared_with_playout, 5 * std::ssize(content.all(Section::battles)));
  EXPECT_GT(endings.won_or_lost, 0);
}

}  // namespace cardtree::test
