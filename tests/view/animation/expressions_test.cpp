#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/view/support/viewer.hpp"
#include "view/animation/explain_pick.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The hero plays the card `test`, which has these effects, at the first of two slimes with 30 HP.
/// `animations` has the card's, `card`, and that of every attack, `blow`.
std::string slime_sections(std::string_view effects, std::string_view animations,
                           std::string_view slime_look = "{}") {
  return fmt::format(R"(
    "keywords": {{"fiery": {{}}, "soft": {{}}}},
    "variables": {{"mood": {{}}}},
    "cards": {{"test": {{"type": "attack", "cost": 0, "target": "enemy", "keywords": ["fiery"],
                        "effects": [{}], "animation": "card"}}}},
    "enemies": {{"slime": {{"hp": 30, "keywords": ["soft"], "look": {},
                           "moves": {{"wait": {{"effects": []}}}}}}}},
    "action_animations": {{"attack": "blow"}},
    "animations": {{{}}},
    "battles": {{"duel": {{"heroes": [{{"hp": 50, "deck": ["test", "test", "test"]}}],
                          "enemies": ["slime", "slime"]}}}})",
                     effects, slime_look, animations);
}

std::string lasting(std::string_view card_ms, std::string_view blow_ms) {
  return fmt::format(
      R"("card": {{"parts": [{{"ms": "{}"}}]}}, "blow": {{"parts": [{{"ms": "{}"}}]}})", card_ms,
      blow_ms);
}

struct SlimeDuel : Viewer {
  SlimeDuel(std::string_view effects, std::string_view animations,
            std::string_view slime_look = "{}")
      : Viewer(load_pack(slime_sections(effects, animations, slime_look))) {
    play("play test 0");
  }

  [[nodiscard]] std::vector<Millis> lengths(std::string_view action) const {
    std::vector<Millis> found;
    for (const NodeIndex node : nodes(action)) {
      const Timeline::Part& part = timeline().parts_of(node).front();
      found.push_back(part.end - part.start);
    }
    return found;
  }
};

std::string expression_faults(std::string_view animations) {
  return to_string(check_looks(load_pack(slime_sections(R"({"attack": 1})", animations))));
}

TEST(AnimationExpressions, EachHitReadsItsOwnActionAndTheStateAtThatMoment) {
  const std::vector<std::pair<std::string, std::vector<Millis>>> cases{
      {"clamp(event.amount * 10, 50, 300)", {50, 300}},
      {"event.amount / 3", {1, 38}},
      {"event.felled ? 900 : 100", {100, 900}},
      {"event.target.hp", {26, 0}},
      {"target.status.weak + source.hp + mood + turn", {55, 57}},
      {"event.card.has.fiery + 2 * event.card.has.exhaust + 4 * event.target.has.soft", {5, 5}},
      {"event.target.id == 'slime' and event.action == 'attack' and event.via.type == 'attack'",
       {1, 1}},
      {"enemies.count * 10 + hand.count", {22, 12}},
      {"0 - event.amount", {0, 0}},
      {"event.healed", {0, 0}}};
  std::string parts;
  for (const auto& each : cases) {
    parts += fmt::format(R"({}{{"ms": "{}"}})", parts.empty() ? "" : ",", each.first);
  }
  const SlimeDuel duel{R"({"set": "mood", "value": 4}, {"attack": 4},
                          {"apply": "weak", "stacks": 2}, {"attack": 115})",
                       R"("card": {"parts": []}, "blow": {"parts": [)" + parts + "]}"};
  for (std::size_t place = 0; place < cases.size(); ++place) {
    std::vector<Millis> lengths;
    for (const NodeIndex node : duel.nodes("attack")) {
      const Timeline::Part& part = duel.timeline().parts_of(node)[place];
      lengths.push_back(part.end - part.start);
    }
    EXPECT_EQ(lengths, cases[place].second) << cases[place].first;
  }
  EXPECT_THAT(duel.animator.warnings(), testing::IsEmpty());
}

TEST(AnimationExpressions, ACardReadsTheSumOfItsHitsAndTheStateBeforeThem) {
  const SlimeDuel duel{R"({"block": 50}, {"attack": 4}, {"attack": 40})",
                       lasting("event.amount + 100 * event.felled + 1000 * target.hp", "1")};
  EXPECT_THAT(duel.lengths("cast"), ElementsAre(30'144));
}

TEST(AnimationExpressions, SeveralTargetsGiveTheGreatest) {
  const SlimeDuel duel{R"({"attack": 25}, {"attack": 9, "to": "enemies"})",
                       lasting("1", "event.hp_lost + 100 * event.felled")};
  EXPECT_THAT(duel.lengths("attack"), ElementsAre(25, 109));
}

TEST(AnimationExpressions, GiveCuesRepeatsAndTheSizesAndCountsOfEffects) {
  SlimeDuel duel{R"({"attack": 3})", R"("blow": {"parts": []}, "card": {"parts": [
      {"name": "wind", "ms": 10, "repeat": "event.amount - 1"},
      {"name": "swing", "ms": "event.amount * 100", "cue": ["event.amount * 50", 250],
       "particles": {"picture": "star", "count": "event.amount * 2", "at": "event.amount"}}]})"};
  EXPECT_THAT(duel.parts("cast"), ElementsAre("wind 0-10", "wind 10-20", "swing 20-320"));
  EXPECT_THAT(duel.timeline().parts_of(duel.nodes("cast").front())[2].cues, ElementsAre(170, 270));
  EXPECT_EQ(sprites_named(duel.draw_at(22), "star").size(), 0);
  EXPECT_EQ(sprites_named(duel.draw_at(24), "star").size(), 6);
}

TEST(AnimationExpressions, PickAVariantAndSayWhy) {
  const SlimeDuel duel{R"({"attack": 4}, {"attack": 12}, {"attack": 99})",
                       R"("card": {"parts": []}, "blow": {"variants": [
      {"if": "event.felled", "parts": [{"ms": 900}]},
      {"if": "event.amount > 10", "parts": [{"ms": "event.amount * 10"}]},
      {"weight": "event.amount - 4", "parts": [{"ms": 2}]},
      {"parts": [{"ms": 1}]}]})"};
  EXPECT_THAT(duel.lengths("attack"), ElementsAre(1, 120, 900));

  std::vector<std::string> why;
  for (const view::PickReason& reason :
       view::explain_pick(duel.animator.playback(), 1, duel.nodes("attack")[1])) {
    why.push_back(reason.text);
  }
  EXPECT_THAT(why, ElementsAre("The animation is 'blow': it is the action's default.",
                               "Variant 1 is passed over: \"event.felled\" is false.",
                               "Variant 2 is picked: \"event.amount > 10\" is true.",
                               "\"event.amount * 10\" is 120."));
}

TEST(AnimationExpressions, AFaultIsReportedOnceAndItsKeyHasTheDefault) {
  SlimeDuel duel{R"({"attack": 4}, {"attack": 5}, {"attack": 4})",
                 lasting("1", "100 / (event.amount - 4)")};
  EXPECT_THAT(duel.lengths("attack"), ElementsAre(0, 100, 0));
  ASSERT_EQ(duel.animator.warnings().size(), 1);
  EXPECT_THAT(to_string(duel.animator.warnings()),
              testing::AllOf(HasSubstr("pack.json:"), HasSubstr("warning"), HasSubstr("zero")));
  duel.animator.skip();
  EXPECT_EQ(duel.animator.shown(), duel.battle.snapshot());
}

TEST(AnimationExpressions, CheckReportsMistakesRollsAndSecrets) {
  for (const auto& [written, message] : std::vector<std::pair<std::string, std::string>>{
           {"event.amont", "did you mean 'amount'?"},
           {"event.target", "expected a number here"},
           {"event.target.id == 'slme'", "did you mean 'slime'?"},
           {"random(1, 9)", "cannot roll"},
           {"draw_pile.top.level", "secret zone"},
           {"history('attack').count", "not in the shown state"},
           {"target.streak", "not in the shown state"}}) {
    EXPECT_THAT(expression_faults(lasting("1", written)),
                testing::AllOf(HasSubstr("pack.json:"), HasSubstr("error"), HasSubstr(message)));
  }
}

TEST(AnimationExpressions, AStateTakesNone) {
  EXPECT_THAT(to_string(check_looks(load_pack(R"("state_machines": {"m": {"transitions": {},
      "states": {"idle": {"when": "always", "enter": {"shake": "event.amount"}}}}})"))),
              HasSubstr("a state belongs to no action"));
}

TEST(AnimationExpressions, ServeATreeWhoseDefinitionsAreOfOtherContent) {
  const std::string animations =
      lasting("1", "event.card.has.fiery and target.id == 'slime' ? target.hp : 0");
  const SlimeDuel duel{R"({"attack": 4})", animations};
  Animator other{must(Looks::load(load_pack(slime_sections("", animations)))),
                 duel.animator.after(0)};
  other.push(duel.tree());
  const Timeline::Part& part = other.timeline(0).parts_of(duel.nodes("attack").front()).front();
  EXPECT_EQ(part.end - part.start, 26);
}

TEST(UnitAnimations, WhereNoVariantOfItsOwnSuitsTheActionsPlays) {
  const SlimeDuel duel{R"({"attack": 1}, {"attack": 99})",
                       lasting("1", "2") + R"(, "wobble": {"variants": [
          {"if": "not event.felled", "parts": [{"ms": 77}]}]})",
                       R"({"hit": "wobble"})"};
  EXPECT_THAT(duel.lengths("attack"), ElementsAre(77, 2));
}

TEST(UnitAnimations, AUnitHasItsOwnForBeingHitAndForDying) {
  const SlimeDuel duel{R"({"attack": 1, "to": "source"}, {"damage": 1}, {"attack": 99})",
                       lasting("1", "2") + R"(, "wobble": {"parts": [{"ms": 77}]},
                                                "melt": {"parts": [{"ms": 888}]})",
                       R"({"hit": "wobble", "die": "melt"})"};
  EXPECT_THAT(duel.lengths("attack"), ElementsAre(2, 77));
  EXPECT_THAT(duel.lengths("damage"), ElementsAre(77));
  EXPECT_THAT(duel.lengths("die"), ElementsAre(888));
}

}  // namespace
}  // namespace cardtree::test
