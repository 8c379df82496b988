#include <gmock/gmock.h>

#include "cardtree/bot.hpp"
#include "tests/support/duel.hpp"
#include "tests/support/loading.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Content& boards_content() {
  static const Content kContent = load_folder("tests/boards");
  return kContent;
}

Battle start_on_board(std::string_view id, std::string_view overrides = "null") {
  const Json keys = must(parse_json(overrides, "overrides"));
  return must(Battle::start(must(Encounter::link(boards_content(), id, keys)), 0)).battle;
}

std::string faults_of_battle(const std::string& keys, const std::string& sections = "") {
  const Result<Content> content = load_sections(R"("battles": {"b": {)" + keys + "}}" + sections);
  return content ? to_string(Encounter::link(*content, "b").errors()) : to_string(content.errors());
}

TEST(Boards, ScenariosPass) {
  const Finished done =
      run_cardtree({"test", CARDTREE_SOURCE_DIR "/tests/boards", "--battles", "3"});
  EXPECT_EQ(done.status, 0) << done.out << done.err;
}

TEST(Boards, TreesLeadToSnapshotsAndStatesReadBack) {
  for (const char* id : {"lanes", "match", "band", "race", "clock", "hive", "trek"}) {
    const Encounter encounter = must(Encounter::link(boards_content(), id));
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
      SCOPED_TRACE(std::string{id} + " " + std::to_string(seed));
      Opening opening = must(Battle::start(encounter, seed));
      Battle& battle = opening.battle;
      Battle unrecorded = battle;
      Snapshot shown = opening.before;
      Bot bot{{}, seed};
      ActionTree tree = opening.tree;
      for (int step = 0; step < 25; ++step) {
        for (const Change& change : tree.changes) {
          shown.apply(change);
        }
        ASSERT_TRUE(shown == battle.snapshot()) << "at step " << step;
        ASSERT_EQ(must(Battle::from_seen_state(encounter, battle.seen_state())).seen_hash(),
                  battle.seen_hash());
        const std::optional<Command> command = bot.next(battle);
        if (!command) {
          break;
        }
        ASSERT_THAT(battle.legal_commands(command->hero), testing::Contains(*command));
        ASSERT_EQ(must(parse_command(to_string(*command))), *command);
        tree = must(battle.apply(*command));
        must(unrecorded.apply(*command, Detail::none));
        ASSERT_EQ(unrecorded.hash(), battle.hash());
      }
    }
  }
}

TEST(Boards, UnitIdsGoPast255) {
  Battle battle = start_on_board("hive");
  for (int turn = 0; turn < 70; ++turn) {
    must(battle.apply({}, Detail::none));
  }
  EXPECT_EQ(to_string(battle.snapshot().enemy_row.back()), "enemy 280");
  EXPECT_THAT(battle.broken_invariants(), testing::IsEmpty());
}

TEST(Boards, AnEncounterGivesItsSeatsAndItsBoard) {
  const Encounter match = start_on_board("match").encounter();
  EXPECT_EQ(match.seats(), 2);
  EXPECT_EQ(match.seat(1), (UnitId{Side::enemy, 0}));
  EXPECT_TRUE(match.board().tiles.empty());

  const Encounter lanes = start_on_board("lanes").encounter();
  EXPECT_EQ(lanes.board().columns, 3);
  EXPECT_EQ(lanes.board().find({2, 3})->side, Side::enemy);
  EXPECT_EQ(lanes.board().find({2, 2})->side, std::nullopt);
  EXPECT_EQ(lanes.board().find({3, 1}), nullptr);
}

TEST(Boards, TargetsAreOfferedOneAtATimeAndPreviewed) {
  const Battle battle = start_on_board("", R"({"enemies": ["post", "post", "post"],
      "heroes": [{"hp": 9, "statuses": {"strength": 1}, "piles": {"hand": ["hurl", "poke"]}}]})");
  Command play{.kind = Command::Kind::play, .card = "hurl", .copy = CardId{0}};
  const auto numbers = [&] {
    std::vector<int> values;
    for (const Preview::Number& number : battle.preview(play).numbers) {
      values.push_back(number.value);
    }
    return values;
  };
  EXPECT_THAT(numbers(), ElementsAre(5, 3));
  EXPECT_THAT(battle.next_targets(play), ElementsAre(Target{CardId{1}}));
  play.add_target(CardId{1});
  EXPECT_EQ(battle.next_targets(play).size(), 3U);
  play.add_target(UnitId{Side::enemy, 0});
  EXPECT_THAT(battle.next_targets(play), ElementsAre(Target{UnitId{Side::enemy, 1}}));
  play.add_target(UnitId{Side::enemy, 1});
  EXPECT_TRUE(battle.next_targets(play).empty());
  EXPECT_THAT(numbers(), ElementsAre(5, 3));
  EXPECT_EQ(to_string(play), "play hurl#0 card:1 enemy 0 enemy 1");
}

TEST(Boards, AFormat1MoveWithNoTargetStillFallsOnTheFront) {
  Duel duel{{.enemies = R"({"hp": 5, "moves": {"snipe": {
      "target": "enemies.where(it.block).first", "effects": [{"attack": 3}]}}})"}};
  duel.run("end");
  EXPECT_EQ(duel.hero().hp, 37);
}

TEST(Boards, AFormat1PackKeepsTheNamesThatStdTookLater) {
  Duel duel{{.effects = R"([{"block": "seats + tiles"}, {"win": 2, "tie": 3}])",
             .sections = R"("variables": {"seats": {"default": 4}, "tiles": {"default": 1}},
                 "actions": {"win": {"params": ["a", "tie"], "effects": [{"block": "a * tie"}]}})",
             .enemies = R"({"hp": 5, "vars": {"countdown": -2}, "triggers": [
                 {"after": "play_card", "effects": [{"block": "-self.countdown"}]}]})"}};
  duel.run("play try");
  EXPECT_EQ(duel.hero().block, 11);
  EXPECT_EQ(duel.enemy().block, 2);
}

TEST(Boards, MistakesAreNamed) {
  const std::string units = R"("heroes": [{"hp": 9}], "enemies": [{"hp": 9, "tile": [1, 1]}])";
  EXPECT_THAT(faults_of_battle(units), HasSubstr("this battle has no 'board'"));
  EXPECT_THAT(faults_of_battle(units + R"(, "board": {"tiles": ["hero"]})"),
              HasSubstr("the other side's"));
  EXPECT_THAT(faults_of_battle(units + R"(, "board": {"tiles": [null, "any"]})"),
              HasSubstr("no such tile"));
  EXPECT_THAT(faults_of_battle(units + R"(, "board": {"tiles": ["any"], "rows": 21})"),
              HasSubstr("limited to 20 rows"));
  EXPECT_THAT(faults_of_battle(units + R"(, "board": {"tiles": ["foe"]})"),
              HasSubstr("a tile is \"hero\""));
  EXPECT_THAT(
      faults_of_battle(R"("heroes": [{"hp": 9, "commanded": false}], "enemies": [{"hp": 9}])"),
      HasSubstr("at least one hero must take commands"));
  const std::string holder = R"("heroes": [{"hp": 9, "deck": ["c"]}], "enemies": [{"hp": 9}])";
  EXPECT_THAT(faults_of_battle(holder + R"(, "turns": "draw")", R"(, "cards": {"c": {}})"),
              HasSubstr("cannot give out the turns"));
  EXPECT_THAT(
      faults_of_battle(holder, R"(, "cards": {"c": {"targets": [{"as": "n", "of": "hp"}]}})"),
      HasSubstr("a target is a unit, a card or a tile"));
  EXPECT_THAT(
      faults_of_battle(holder,
                       R"(, "cards": {"c": {"effects": [{"set": "tile", "value": "forward"}]}})"),
      HasSubstr("move_to"));
}

}  // namespace
}  // namespace cardtree::test
