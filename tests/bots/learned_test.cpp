#include <gmock/gmock.h>

#include "core/bots/thinker.hpp"
#include "core/sim/simulate.hpp"
#include "tests/net/coop.hpp"
#include "tests/support/duel.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

constexpr const char* kLessons = R"(
  "cards": {
    "poke": {"cost": 1, "target": "enemy", "effects": [{"attack": 5}]},
    "blunder": {"cost": 0, "effects": [{"lose_hp": 3, "to": "source"}]},
    "divide": {"cost": 0, "effects": [{"block": "1 / block"}]},
    "riddle": {"cost": 1, "keywords": ["exhaust"], "effects": [{"choose_one": [
      {"label": "Wrong", "effects": [{"lose_hp": 5, "to": "source"}]},
      {"label": "Right", "effects": [{"attack": 50, "to": "enemies"}]}]}]},
    "rally": {"cost": 1, "effects": [{"apply": "strength", "stacks": 5, "to": "source"}]}},
  "enemies": {
    "biter": {"hp": 10, "moves": {"bite": {"effects": [{"attack": 4}]}}},
    "post": {"hp": 10}},
  "battles": {
    "restraint": {"heroes": [{"hp": 20, "deck": ["blunder", "poke", "divide"]}], "enemies": ["biter"]},
    "aim": {"heroes": [{"hp": 20, "deck": {"poke": 2}}], "enemies": ["post", "biter", "post"]},
    "riddle": {"heroes": [{"hp": 20, "deck": ["riddle"]}], "enemies": ["biter"]},
    "order": {"heroes": [{"hp": 20, "deck": ["poke", "rally", "blunder"]}], "enemies": ["biter"]},
    "duel": {"turns": "alternating", "heroes": [{"hp": 60, "deck": {"poke": 4, "blunder": 4}}],
             "enemies": [{"commanded": true, "hp": 60, "deck": {"poke": 4, "blunder": 4}}]}})";

Encounter lesson(std::string_view battle) {
  static const Content kContent = must(load_sections(kLessons));
  return must(Encounter::link(kContent, battle));
}

/// The battle at its end.
Battle played_by(const BotOptions& options, const Encounter& encounter, std::uint64_t seed = 0) {
  Battle battle = must(Battle::start(encounter, seed)).battle;
  Bot bot{options, seed};
  while (const auto command = bot.next(battle)) {
    must(battle.apply(*command));
  }
  return battle;
}

int hp_left(const BotOptions& options, std::string_view battle) {
  return played_by(options, lesson(battle)).snapshot().heroes[0].hp;
}

bots::Policy policy_for(const Encounter& encounter, int commands, std::uint64_t seed = 0) {
  bots::Training training{{encounter}, commands, seed};
  while (!training.done()) {
    training.step();
  }
  return training.policy();
}

constexpr BotOptions kLearned{.kind = BotKind::learned, .training = 8000};
constexpr BotOptions kUntrainedSearch{.kind = BotKind::search, .training = 0};

TEST(LearnedBot, EndsTheTurnBeforeAPlayThatHurtsOrFaults) {
  EXPECT_EQ(hp_left({.kind = BotKind::learned, .training = 40'000}, "restraint"), 16);
}

TEST(LearnedBot, LearnsWhomToAimAt) { EXPECT_EQ(hp_left(kLearned, "aim"), 20); }

TEST(LearnedBot, LearnsHowToAnswerAChoice) { EXPECT_EQ(hp_left(kLearned, "riddle"), 20); }

TEST(SearchBot, FindsTheOrderOfPlaysThatWinsThisTurnWithNoTraining) {
  EXPECT_EQ(hp_left(kUntrainedSearch, "order"), 20);
  EXPECT_EQ(hp_left(kUntrainedSearch, "riddle"), 20);
}

TEST(ThinkingBots, BeatRandomPlayFromEitherSeatOfADuel) {
  const Encounter duel = lesson("duel");
  const auto heroes_wins = [&](BotKind heroes, BotKind enemies) {
    const BotOptions bot{.kind = heroes, .playouts = 20, .enemy_kind = enemies, .training = 5000};
    sim::Monitor monitor;
    return sim::simulate({.trial = {duel, bot}, .battles = 20}, {.end = 20}, 1, monitor).wins;
  };
  for (const BotKind kind : {BotKind::greedy, BotKind::learned, BotKind::search}) {
    EXPECT_GE(heroes_wins(kind, BotKind::random), 18) << to_string(kind);
    EXPECT_LE(heroes_wins(BotKind::random, kind), 2) << to_string(kind);
  }
}

TEST(LearnedBot, TakesTheStepsOfItsPlayout) {
  for (const Encounter& encounter :
       {coop_battle("pair"), must(Encounter::link(load_sample(), "last_light"))}) {
    const bots::Policy policy = policy_for(encounter, 2000);
    bots::LearnedPlayer player{policy, encounter.program()};
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
      const Battle commanded =
          played_by({.kind = BotKind::learned, .training = 2000}, encounter, seed);
      Battle played_out = commanded;
      ASSERT_TRUE(player.play(played_out, seed, nullptr, {}));
      EXPECT_EQ(played_out.hash(), commanded.hash());
    }
  }
}

TEST(Training, DependsOnItsSeedAlone) {
  const std::string digest = bots::digest_of(policy_for(lesson("aim"), 1000));
  EXPECT_EQ(bots::digest_of(policy_for(lesson("aim"), 1000)), digest);
  EXPECT_NE(bots::digest_of(policy_for(lesson("aim"), 1000, 1)), digest);
}

TEST(Training, IsSharedByTheBotsOfAnEncounterAndForgottenWithIt) {
  std::weak_ptr<const void> program;
  {
    const Encounter encounter = lesson("aim");
    program = encounter.owner_of_names();
    played_by(kLearned, encounter);
    EXPECT_FALSE(bots::Thinker(kLearned, 1).train(encounter));
    EXPECT_TRUE(bots::Thinker(kLearned, 1).train(lesson("aim")));
  }
  EXPECT_TRUE(program.expired());
}

TEST(Bot, ACopyPlaysOnAsTheOriginalDoes) {
  Battle battle = must(Battle::start(coop_battle("pair"), 1)).battle;
  Bot bot{{.kind = BotKind::search, .playouts = 20}, 1};
  while (battle.outcome() == Outcome::ongoing) {
    Bot copy = bot;
    const std::optional<Command> command = bot.next(battle);
    ASSERT_EQ(copy.next(battle), command);
    must(battle.apply(command.value()));
  }
}

TEST(Thinker, TakesManyStepsAndCanBeHurriedAtAnyOfThem) {
  const Battle battle = must(Battle::start(lesson("order"), 0)).battle;
  bots::Thinker whole{{.kind = BotKind::search, .training = 100}, 0};
  int steps = 0;
  for (whole.begin(0); !whole.step(battle);) {
    ++steps;
  }
  ASSERT_GT(steps, 20);
  for (int allowed = 0; allowed < steps; ++allowed) {
    bots::Thinker thinker{{.kind = BotKind::search, .training = 100}, 0};
    std::optional<Command> command;
    thinker.begin(0);
    for (int step = 0; !command; ++step) {
      if (step == allowed) {
        thinker.hurry();
      }
      ASSERT_LE(step, allowed + 1);
      command = thinker.step(battle);
    }
    EXPECT_TRUE(battle.allows(*command)) << to_string(*command);
  }
}

TEST(PolicyFile, HoldsThePolicyExactly) {
  const bots::Policy policy = policy_for(lesson("aim"), 1000);
  const Json stored = must(parse_json(to_string(bots::to_json(policy)), "policy"));
  EXPECT_EQ(bots::digest_of(must(bots::policy_from_json(stored))), bots::digest_of(policy));
}

TEST(PolicyFile, AFrozenOneStillPlaysAsWell) {
  const Json stored = must(read_json(CARDTREE_SOURCE_DIR "/tests/bots/frozen/battle_02.policy"));
  const sim::Trial trial{
      .encounter = must(Encounter::link(load_folder("tests/reference"), "battle_02")),
      .bot = {.kind = BotKind::learned},
      .policy = std::make_shared<bots::Policy>(must(bots::policy_from_json(stored)))};
  sim::Monitor monitor;
  // It left 10.6 HP when it was frozen. `greedy` leaves 4.
  EXPECT_GT(sim::simulate({.trial = trial, .battles = 500}, {.end = 500}, 1, monitor).hp.mean(),
            10);
}

TEST(PolicyFile, NamesWhatIsWrongWithIt) {
  const auto refusal = [](std::string_view text) {
    return to_string(bots::policy_from_json(must(parse_json(text, "p.json"))).errors());
  };
  EXPECT_THAT(refusal("{}"), HasSubstr("not a bot's policy"));
  EXPECT_THAT(refusal(R"({"policy": 2})"), HasSubstr("has format 2"));
  EXPECT_THAT(refusal(R"({"policy": 1})"), HasSubstr("no list \"battle_picks\""));
  EXPECT_THAT(refusal(R"({"policy": 1, "battle_picks": ["ab 1 2"]})"),
              testing::AllOf(HasSubstr("p.json:1:32"), HasSubstr("32 weights")));
}

}  // namespace
}  // namespace cardtree::test
