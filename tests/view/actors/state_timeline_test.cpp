#include "view/actors/state_timeline.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/view/support/viewer.hpp"
#include "view/looks/catalog.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;

/// std's machine, on clips that last 400 ms and hit at 200.
class StateTimeline : public testing::Test {
 protected:
  StateTimeline() {
    for (const char* name : {"idle", "run", "attack", "cast", "guard", "hurt", "dead", "wave"}) {
      sheet.clips.push_back({.name = name, .steps = {{.ms = 400}}});
    }
    sheet.clips.push_back({.name = "cape", .steps = {{.ms = 700}}});
    actor.sheet = &sheet;
    actor.machine = &machine;
  }

  /// "run 0" for each state that it enters.
  std::vector<std::string> states(const std::vector<view::StateRequest>& requests,
                                  const std::vector<view::VitalsChange>& changes = {}) {
    done = view::run_state_machine(actor, {}, changes, requests);
    std::vector<std::string> entered;
    for (const view::StateSpan& span : std::span(done.spans).subspan(1)) {
      entered.push_back(fmt::format("{} {}", span.state->name, span.start));
    }
    return entered;
  }

  view::ActorState& state(std::string_view name) {
    return *std::ranges::find(machine.states, name, &view::ActorState::name);
  }

  view::Sheet sheet{.frames = {{}}};
  view::StateMachine machine =
      *must(Looks::load(load_pack(""))).catalog().placeholder(Side::hero).machine;
  view::Actor actor;
  view::StateTimeline done;
};

TEST_F(StateTimeline, HurtInterruptsIdleButNotAnAttack) {
  EXPECT_THAT(states({{.at = 10, .state = "hurt"}}), ElementsAre("hurt 10", "idle 410"));
  EXPECT_THAT(states({{.state = "attack"}, {.at = 100, .state = "hurt"}}),
              ElementsAre("attack 0", "idle 400"));
  ASSERT_EQ(done.refusals.size(), 1U);
  EXPECT_EQ(done.refusals[0].reason, "the table does not allow it");
}

TEST_F(StateTimeline, ALowerPriorityIsRefused) {
  EXPECT_THAT(states({{.state = "hurt"}, {.at = 100, .until = 200, .state = "run"}}),
              ElementsAre("hurt 0", "idle 400"));
  EXPECT_EQ(done.refusals.at(0).reason, "its priority is lower");
}

TEST_F(StateTimeline, AClipStartsOnlyWhenTheStateChanges) {
  EXPECT_THAT(states({{.until = 300, .state = "run"}, {.at = 300, .until = 600, .state = "RUN"}}),
              ElementsAre("run 0", "idle 600"));
  EXPECT_THAT(states({{.state = "guard"}, {.at = 200, .state = "guard"}}),
              ElementsAre("guard 0", "idle 400"));
}

TEST_F(StateTimeline, AfterAOneShotComesTheStateThatIsWantedThen) {
  EXPECT_THAT(states({{.until = 200, .state = "run"}, {.at = 100, .state = "hurt"}}),
              ElementsAre("run 0", "hurt 100", "idle 500"));
  EXPECT_THAT(states({{.state = "attack"}, {.at = 100, .until = 900, .state = "run"}}),
              ElementsAre("attack 0", "run 400", "idle 900"));
}

TEST_F(StateTimeline, SeveralTracksEndOnceWithTheLongest) {
  state("attack").clips = {"attack", "cape"};
  EXPECT_THAT(states({{.state = "attack"}}), ElementsAre("attack 0", "idle 700"));
}

TEST_F(StateTimeline, OnlyARevivalLeavesDead) {
  EXPECT_THAT(
      states({{.state = "attack"}, {.at = 900, .state = "attack"}, {.at = 950, .clip = "wave"}},
             {{.at = 50, .vitals = {.dead = true}}, {.at = 2000}}),
      ElementsAre("attack 0", "dead 50", "idle 2000"));
  EXPECT_EQ(done.refusals.size(), 2U);
}

TEST_F(StateTimeline, AMinimumTimeStopsFlicker) {
  EXPECT_THAT(states({{.until = 5, .state = "run"}}), ElementsAre("run 0", "idle 80"));
  EXPECT_THAT(states({{.state = "guard"}, {.at = 10, .state = "hurt"}}),
              ElementsAre("guard 0", "hurt 120", "idle 520"));
  state("guard").when = view::Rest::blocking;
  EXPECT_THAT(states({}, {{.at = 0, .vitals = {.blocking = true}}, {.at = 10}}),
              ElementsAre("guard 0", "idle 120"));
}

TEST_F(StateTimeline, ADelayedRequestReplacesOnlyAnEarlierDelayedOne) {
  EXPECT_THAT(states({{.state = "guard"},
                      {.at = 10, .state = "hurt"},
                      {.at = 20, .state = "hurt"},
                      {.at = 120, .state = "attack"}}),
              ElementsAre("guard 0", "hurt 120", "attack 120", "idle 520"));
}

TEST_F(StateTimeline, AClipIsTimedSoThatItsHitLandsOnTheCue) {
  states({{.state = "attack", .cues = {50}}});
  EXPECT_EQ(done.spans.at(1).clip_time(50), 200);
  EXPECT_EQ(done.spans.at(1).end, 250);
  EXPECT_THAT(states({{.state = "attack", .cues = {800, 1350}}}),
              ElementsAre("attack 400", "idle 1000", "attack 1075", "idle 1550"));
  EXPECT_EQ(done.spans.at(3).clip_time(1350), 200);
}

TEST_F(StateTimeline, PlaysAClipThatIsNoStateAndRefusesOneThatIsMissing) {
  EXPECT_THAT(
      states({{.clip = "Wave"}, {.at = 500, .clip = "dance"}, {.at = 600, .state = "sulk"}}),
      ElementsAre("clip 0", "idle 400"));
  EXPECT_EQ(done.refusals.size(), 2U);
}

}  // namespace
}  // namespace cardtree::test
