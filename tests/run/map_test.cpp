#include <map>
#include <set>

#include "tests/run/run_player.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

const std::string kPools = R"("pools": {"fights": ["rat"], "elites": ["rat"], "bosses": ["rat"]})";

RunStatus status_at(const Encounter& encounter, std::uint64_t seed) {
  return *Battle::start(encounter, seed, Detail::none)->battle.run();
}

/// The ids of the first enemies that a run of many fights meets.
std::string enemies_met(const std::string& pool, std::uint64_t seed) {
  RunPlayer run{
      run_pack(
          R"("map": ["den", "den", "den", "den", "den", "den"], "pools": {"fights": )" + pool + "}",
          R"("rooms": {"den": {"fight": "fights"}})"),
      seed};
  std::string met;
  while (run.battle.next_hero()) {
    run.play(met.empty() ? "go" : "go; go");
    met += run.shown.enemies.at(0).definition->id.front();
    run.play("play smite");
  }
  return met;
}

}  // namespace

TEST(GeneratedMap, KeepsItsRulesAndLeadsEveryRoomToTheBoss) {
  const Encounter encounter = RunPlayer::link(run_pack(R"("map": {"floors": 12}, )" + kPools));
  std::map<std::string, int> seen;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const RunStatus status = status_at(encounter, seed);
    EXPECT_GE(status.ways.size(), 2U);
    std::set<int> reached{status.ways.begin(), status.ways.end()};
    for (const RunStatus::Place& place : status.map) {
      const std::string& room = place.room->id;
      ++seen[room];
      EXPECT_EQ(room == "boss", &place == &status.map.back());
      EXPECT_EQ(place.next.empty(), place.floor == 12);
      EXPECT_TRUE((place.floor != 1 || room == "fight") && (place.floor != 11 || room == "rest"));
      EXPECT_TRUE(room != "elite" || place.floor >= 4);
      for (const int next : place.next) {
        reached.insert(next);
        EXPECT_EQ(status.map.at(next).floor, place.floor + 1);
        EXPECT_TRUE(room == "fight" || status.map.at(next).room != place.room) << room;
      }
    }
    EXPECT_EQ(reached.size(), status.map.size());
  }
  // With no events and no relics in their pools, those rooms are left out.
  EXPECT_THAT(
      seen, testing::ElementsAre(testing::Key("boss"), testing::Key("elite"), testing::Key("fight"),
                                 testing::Key("rest"), testing::Key("shop")));
}

TEST(GeneratedMap, DealsRoomsByTheirShares) {
  const Encounter encounter =
      RunPlayer::link(run_pack(R"("map": {"floors": 100, "width": 16, "rooms": {"a": 3, "b": 1}})",
                               R"("rooms": {"a": {}, "b": {}})"));
  const RunStatus status = status_at(encounter, 1);
  const auto count =
      std::ranges::count_if(status.map, [](const auto& place) { return place.room->id == "a"; });
  EXPECT_NEAR(static_cast<double>(count) / static_cast<double>(status.map.size()), 0.75, 0.05);
}

TEST(WrittenMap, BranchesAndJoins) {
  RunPlayer run{run_pack(
      R"("map": {"places": {"end": {"room": "rest"}, "left": {"room": "shop", "next": ["end"]},
                                               "right": {"room": "hall", "next": ["end"]}}})",
      R"("rooms": {"hall": {}})")};
  EXPECT_EQ(run.battle.legal_commands(0).size(), 2U);
  EXPECT_THAT(to_string(Battle{run.battle}.apply(*parse_command("go")).errors()),
              HasSubstr("`go 0` to `go 1`"));
  run.play("go 1");
  EXPECT_EQ(run.shown.room->id, "hall");
  run.play("go");
  EXPECT_EQ(run.shown.room->id, "rest");
}

TEST(Map, WithNoWayThroughIsReported) {
  const std::pair<std::string, std::string> cases[] = {
      {R"({"floors": 3, "rooms": {"rest": {"share": 1, "from": 1, "fills": []}}})",
       "no room may stand on floor 2"},
      {R"({"floors": 3, "rooms": {"shop": true}})", "no room may stand on floor 1"},
      {R"({"places": {"a": {"room": "rest", "next": ["b"]}, "b": {"room": "rest", "next": ["a"]}}})",
       "circle"},
      {R"({"places": {"a": {"room": "rest", "next": ["b"]}, "b": "rest", "c": "rest"}})",
       "no way on from 'c'"},
      {R"({"places": {"a": {"room": "rest", "next": ["z"]}}})", "no place 'z'"},
      {R"({"floors": 201})", "limit of 200"},
      {"[]", "from 1 to the limit"},
      {R"(["fight"])", "the pool 'fights', which is empty"},
      {R"(["event"])", "the pool 'events', which is empty"}};
  for (const auto& [map, message] : cases) {
    EXPECT_THAT(faults_of(run_pack(R"("map": )" + map)), HasSubstr(message)) << map;
  }
}

TEST(Pool, AvoidsRepeatsAndHeedsWeights) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    EXPECT_THAT(enemies_met(R"({"ids": ["rat", "bat"], "no_repeat": 1})", seed),
                testing::AnyOf("rbrbrb", "brbrbr"));
  }
  EXPECT_THAT(enemies_met(R"({"ids": ["rat", "bat"], "no_repeat": true})", 0),
              testing::AnyOf("rbrbrb", "brbrbr"));
}

TEST(Pool, TakesWeightsThatDrift) {
  RunPlayer run{run_pack(
      R"("map": ["den", "den"], "pools": {"fights": {"weights": {"early": "floor == 1", "late": "floor - 1"}}})",
      R"("rooms": {"den": {"fight": "fights"}}, "battles": {"early": {"enemies": ["rat"]}, "late": {"enemies": ["bat"]}})")};
  run.play("go");
  EXPECT_EQ(run.shown.battle->id, "early");
  run.play("play smite; go; go");
  EXPECT_EQ(run.shown.battle->id, "late");
}

TEST(LineUp, IsPickedAtRandomInABattleOfItsOwnToo) {
  const Content content = RunPlayer::must(load_sections(run_pack(
      R"("map": ["mob"])",
      R"("battles": {"mob": {"enemies": [{"one_of": ["rat", "bat"], "count": [1, 2]}]}})")));
  const Encounter encounter = *Encounter::link(content, "mob");
  std::set<std::string> rows;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    std::string row;
    const Snapshot start = Battle::start(encounter, seed)->before;
    for (const Snapshot::Unit& enemy : start.enemies) {
      row += enemy.definition->id.front();
    }
    rows.insert(row);
  }
  EXPECT_THAT(rows, testing::ElementsAre("b", "bb", "br", "r", "rb", "rr"));
}

}  // namespace cardtree::test
