#include "core/testing/scenario.hpp"

#include <gmock/gmock.h>

#include "app/testing/tree_player.hpp"
#include "core/testing/battery.hpp"
#include "tests/replay/yard.hpp"

namespace cardtree::test {
namespace {

/// The errors of a test on the battle `drill` with these further keys.
std::string failures_of(const std::string& keys) {
  static const Content kContent = Yard{}.content();
  static const TreePlayer kProjector = app::make_tree_player(must(Looks::load(kContent)));
  const Json file = must(
      parse_json(R"({"format": 1, "tests": {"t": {"battle": "drill", )" + keys + "}}}", "t.json"));
  Coverage coverage;
  const Diagnostics faults = check_scenario_file(file);
  std::string messages;
  for (const Diagnostic& failure :
       faults.empty() ? run_scenario(file["tests"]["t"], kContent, kProjector, coverage) : faults) {
    messages += failure.message + (failure.where.file ? "\n" : " (nowhere)\n");
  }
  return messages;
}

/// A check that holds after `play jab 1`, a word to change in it, and what is then said.
struct Check {
  std::string keys;
  std::string from;
  std::string to;
  std::string message;
};

TEST(Scenario, EachCheckPassesWhenRightAndFailsWhenWrong) {
  const std::vector<Check> checks{
      {R"("expect": {"enemy 1": {"hp": 32}})", "32", "33", "enemy 1 hp is 32, not 33"},
      {R"("expect": {"enemy 1": {"hp": "< 33"}})", "<", ">=", "is 32, not >= 33"},
      {R"("expect": {"enemy 1": {"hp": "30..32"}})", "..32", "..31", "not 30..31"},
      {R"("expect": {"enemy 1": {"hp": "!= 3"}})", "!=", "~", "is a number"},
      {R"("expect": {"enemy 2": {"dead": false}})", "false", "true", "dead is false, not true"},
      {R"("expect": {"enemy 2": {"id": "post"}})", "enemy 2", "enemy 3", "there is no enemy 3"},
      {R"("expect": {"hero 0": {"energy": 2}})", "energy", "enrgy", "'enrgy' is not a key"},
      {R"("expect": {"hero 0": {"statuses": {"weak": 0}}})", "weak", "week", "unknown status"},
      {R"("expect": {"hero 0": {"statuses": {"weak": 0}}})", "0}", "1}", "weak is 0, not 1"},
      {R"("expect": {"hero 0": {"hand": 4}})", "4", "5", "count of hero 0 hand is 4"},
      {R"("expect": {"hero 0": {"hand": {"jab": 0}}})", "jab", "jib", "nothing is called 'jib'"},
      {R"("expect": {"hero 0": {"discard_pile": ["jab"]}})", R"("jab")", "",
       R"(is ["jab"], not [])"},
      {R"("expect": {"card duck": {"cost": 1, "preview": [5]}})", "[5]", "[6]", "is 5, not 6"},
      {R"("expect": {"result": "ongoing", "turn": 1})", "ongoing", "win", "not \"win\""},
      {R"("expect": {"enemies": ["post", "post", "post"]})", "post", "goose", "enemies is"},
      {R"("expect": {"choice": null})", "null", R"({"min": 1})", "choice is null"},
      {R"("holds": "enemies.sum(it.hp) == 112")", "112", "113", "does not hold"},
      {R"("holds": ["energy == 2"])", "energy", "enrgy", "cannot be worked out"},
      {R"("tree": ["attack 6", "  damage 2"])", "  damage", "damage",
       "no action here fits 'damage 2'"},
      {R"("tree": ["cast jab", "  attack source=hero 0"])", "hero 0", "enemy 0", "fits 'attack"},
      {R"("count": {"trigger spur": 1})", "1", "2", "count of 'trigger spur' is 1"},
      {R"("count": {"block": 0})", "block", "blok", "unknown action"},
      {R"("count": {"cast duck": 0})", "duck", "dock", "nothing is called 'dock'"},
      {R"("timing": {"of": "attack", "overlaps": "cast: strike"})", "strike", "wind_up",
       "'overlaps' fails"},
      {R"("timing": {"of": "attack: hit", "during": "cast"})", "hit", "hot", "no part 'hot'"},
      {R"("timing": {"of": "cast: wind_up", "before": "attack"})", "before", "after",
       "'after' fails"},
      {R"("timing": {"of": "cast: strike", "ms": 300})", "300", "301", "is 300, not 301"},
      {R"("expect": {"turn": 1})", R"("turn": 1)", "", "checks nothing"},
      {R"("expect": {"turn": 1})", "expect", "expcet", "expcet"},
  };
  for (const auto& [keys, from, to, message] : checks) {
    const std::string lead = R"("do": "play jab 1", )";
    EXPECT_EQ(failures_of(lead + keys), "") << keys;
    const std::string failures = failures_of(lead + swapped(keys, from, to));
    EXPECT_THAT(failures, testing::HasSubstr(message)) << keys;
    EXPECT_THAT(failures, testing::Not(testing::HasSubstr("nowhere"))) << keys;
  }
}

TEST(Scenario, ARefusalMustComeAndForTheReasonGiven) {
  const std::string script = R"("do": "play jab 0; play duck; play hail; play sift", )";
  EXPECT_EQ(failures_of(script + R"("refused": "energy")"), "");
  EXPECT_THAT(failures_of(script + R"("refused": "moon")"), testing::HasSubstr("another reason"));
  EXPECT_THAT(failures_of(script + R"("count": {"block": 1})"),
              testing::HasSubstr("not carried out"));
  EXPECT_THAT(failures_of(R"("do": "end", "refused": true)"), testing::HasSubstr("not refused"));
}

TEST(Scenario, ManySeedsNameTheOneThatFails) {
  EXPECT_THAT(
      failures_of(R"("seeds": 50, "do": "play hail", "expect": {"enemy 0": {"hp": "< 40"}})"),
      testing::HasSubstr("with seed"));
}

TEST(Battery, NoticesAScreenThatEndsOnTheWrongState) {
  const Encounter encounter = must(Encounter::link(Yard{}.content(), "geese"));
  const TreePlayer stuck = [](const Encounter&, const Snapshot& before, const ActionTree&) {
    return PlayedTree{.shown = before};
  };
  Reloader reloader;
  Coverage coverage;
  EXPECT_FALSE(play_checked(encounter, 1, reloader, {}, coverage));
  EXPECT_THAT(to_string(play_checked(encounter, 1, reloader, stuck, coverage).value().errors),
              testing::HasSubstr("shown state"));
}

}  // namespace
}  // namespace cardtree::test
