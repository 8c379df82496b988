#include <gmock/gmock.h>

#include <algorithm>

#include "tests/view/support/pace_figures.hpp"
#include "tests/view/support/viewer.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;

constexpr std::string_view kEven = R"({"repeat": 1, "depth": 1})";
constexpr std::string_view kTwoCues = R"({"name": "swing", "ms": 1000, "cue": [200, 600]})";
constexpr std::string_view kLunge = R"({"name": "approach", "ms": 300},
  {"name": "strike", "ms": 200, "cue": 100}, {"name": "return", "ms": 300})";

std::string hits_of_one(int count) {
  return fmt::format(R"({{"repeat": {}, "effects": [{{"attack": 1}}]}})", count);
}

/// The hero has just played a card in a pack that has this pace, or none. Each hit takes 100 ms.
struct Paced : Viewer {
  Paced(std::string_view pace, std::string_view effects, std::string_view parts)
      : Viewer(load_paced_pack(
            pace, duel_sections(effects, fmt::format(R"({{"parts": [{}]}})", parts)))) {
    play("play test 0");
  }
};

std::vector<std::string> texts_at(Viewer& viewer, Millis time) {
  std::vector<std::string> texts;
  for (const view::FloatingText& text : viewer.draw_at(time).texts) {
    texts.push_back(text.text);
  }
  return texts;
}

TEST(Pace, TwoCuesServeFourHitsOrThreeOrOne) {
  const Paced four{kEven, hits_of_one(4), kTwoCues};
  EXPECT_THAT(four.spans("attack"), ElementsAre("200-300", "600-700", "1200-1300", "1600-1700"));
  EXPECT_THAT(Paced(kEven, hits_of_one(3), kTwoCues).parts("cast"),
              ElementsAre("swing 0-1000", "swing 1000-1400"));
  EXPECT_THAT(Paced(kEven, hits_of_one(1), kTwoCues).parts("cast"), ElementsAre("swing 0-400"));
  EXPECT_THAT(Paced(kEven, R"({"block": 1})", kTwoCues).parts("cast"), ElementsAre("swing 0-1000"));
}

TEST(Pace, APackWithNoneKeepsItsCues) {
  EXPECT_THAT(Paced("", hits_of_one(4), kTwoCues).spans("attack"),
              ElementsAre("200-300", "600-700", "700-800", "800-900"));
  EXPECT_THAT(Paced("", hits_of_one(1), kTwoCues).parts("cast"), ElementsAre("swing 0-1000"));
}

TEST(Pace, ASwingThatIsCutShortLeavesOutItsLaterEffects) {
  Paced viewer{kEven, hits_of_one(1), R"({"ms": 1000, "cue": [200, 600],
    "sprite": [{"picture": "plus", "at": 100, "ms": 900}, {"picture": "square", "at": 500, "ms": 900}]})"};
  EXPECT_EQ(sprites_named(viewer.draw_at(550), "plus").size(), 1U);
  EXPECT_TRUE(sprites_named(viewer.draw_at(550), "square").empty());
}

TEST(Pace, ATriggerThatDidNothingTakesNoTime) {
  const auto trigger_spans = [](std::string_view pace) {
    Viewer viewer{load_paced_pack(pace, R"(
      "cards": {"test": {"effects": [{"block": 1}, {"apply": "weak", "to": "source"}]}},
      "relics": {
        "idle": {"animation": "glow", "triggers": [{"after": "block", "effects": [{"heal": 5}]}]},
        "ward": {"animation": "glow", "replacements": [{"on": "apply", "effects": []}]}},
      "action_animations": {"cast": null, "block": null},
      "battles": {"duel": {"heroes": [{"hp": 9, "deck": ["test"], "relics": ["idle", "ward"]}],
                           "enemies": [{"hp": 9}]}})")};
    viewer.play("play test");
    return viewer.spans("trigger");
  };
  EXPECT_THAT(trigger_spans(kEven), ElementsAre("0-0", "0-400"));
  EXPECT_THAT(trigger_spans(""), ElementsAre("0-480", "480-880"));
}

TEST(Pace, RepeatsSpeedUpAsFarAsTheShortest) {
  const Paced viewer{R"({"repeat": 0.5, "shortest": 0.2})", hits_of_one(5), ""};
  EXPECT_THAT(viewer.spans("attack"),
              ElementsAre("0-100", "100-150", "150-175", "175-195", "195-215"));
  EXPECT_THAT(Paced(R"({"scale": 0.8, "repeat": 0.5})", hits_of_one(2), "").spans("attack"),
              ElementsAre("0-80", "80-120"));
}

TEST(Pace, DeepChainsSpeedUp) {
  Viewer viewer{load_paced_pack(R"({"repeat": 1, "depth": 0.5})", R"(
    "cards": {"test": {"effects": [{"block": 1}]}},
    "relics": {"echo": {"animation": "glow",
      "triggers": [{"after": "block", "limit": 3, "effects": [{"block": 1}]}]}},
    "action_animations": {"cast": null, "block": null},
    "animations": {"glow": {"parts": [{"ms": 400, "cue": 400}]}},
    "battles": {"duel": {"heroes": [{"hp": 9, "deck": ["test"], "relics": ["echo"]}],
                         "enemies": [{"hp": 9}]}})")};
  viewer.play("play test");
  EXPECT_THAT(viewer.spans("trigger"), ElementsAre("0-700", "400-700", "600-700"));
}

TEST(Pace, TheBudgetComesOutOfTheRushAndSparesTheFirstHitsAndTheEnd) {
  const Paced viewer{R"({"repeat": 0.5, "shortest": 0.5, "budget_ms": 700})", hits_of_one(22),
                     R"({"ms": 0, "cue": 0}, {"name": "bow", "ms": 150})"};
  const auto spans = viewer.spans("attack");
  EXPECT_THAT(std::vector(spans.begin(), spans.begin() + 4),
              ElementsAre("0-100", "100-150", "150-170", "170-190"));
  EXPECT_EQ(viewer.parts("cast").back(), "bow 550-700");
}

TEST(Pace, HitStopAndSlowMotionCountTowardsTheBudget) {
  const auto length = [](int hits) {
    return Paced(R"({"repeat": 1, "budget_ms": 1000})", hits_of_one(hits),
                 R"({"ms": 100, "cue": 0, "repeat": "each_hit", "hit_stop": 50})")
        .timeline()
        .length();
  };
  EXPECT_EQ(length(2), 300);
  EXPECT_EQ(length(9), 1000);
  EXPECT_EQ(length(25), 1000);
}

TEST(Pace, RepeatedNumbersMergeAndCount) {
  Paced viewer{kEven, hits_of_one(12) + R"(, {"attack": 2})", ""};
  EXPECT_THAT(texts_at(viewer, 50), ElementsAre("-1"));
  EXPECT_THAT(texts_at(viewer, 250), ElementsAre("-1 ×3"));
  EXPECT_THAT(texts_at(viewer, 1250), ElementsAre("-1 ×12", "-2"));
}

TEST(Pace, AQueuedAttackStaysAtItsTarget) {
  Paced viewer{kEven, hits_of_one(1), kLunge};
  EXPECT_THAT(viewer.parts("cast"),
              ElementsAre("approach 0-300", "strike 300-500", "return 500-500"));
  const view::Placement there = *viewer.draw_at(300).placement(kHero);
  viewer.play("play test 0");
  EXPECT_EQ(viewer.parts("cast").front(), "approach 0-150");
  for (Millis time = 0; time < 350; time += 10) {
    EXPECT_NEAR(viewer.draw_at(time).placement(kHero)->position.x, there.position.x, 30) << time;
  }
  EXPECT_EQ(viewer.actor_at(700, kHero).state, "run");
  EXPECT_EQ(viewer.draw_at(1200).placement(kHero)->position, there.home);
}

TEST(Pace, TimesDoNotDependOnWhenACommandWasGiven) {
  Paced hasty{"{}", hits_of_one(1), kLunge};
  Paced slow{"{}", hits_of_one(1), kLunge};
  slow.animator.advance(60'000);
  hasty.play("play test 0");
  slow.play("play test 0");
  EXPECT_EQ(hasty.parts("cast"), slow.parts("cast"));
}

TEST(Pace, AFactorOutOfRangeIsAnErrorWithItsPlace) {
  const auto looks = Looks::load(load_paced_pack(R"({"repeat": 3})", ""));
  ASSERT_FALSE(looks);
  EXPECT_THAT(to_string(looks.errors()), testing::HasSubstr("pack.json:1:"));
}

TEST(Pace, StaysOutOfReplays) {
  EXPECT_EQ(to_string(load_paced_pack(kEven, "").excerpt({}).back()),
            to_string(load_pack("").excerpt({}).back()));
}

TEST(Pace, TheSampleIsBrisk) {
  const SamplePace pace{2};
  EXPECT_GT(pace.cards.size(), 100U);
  EXPECT_GT(pace.enemy_phases.size(), 30U);
  EXPECT_LE(SamplePace::median(pace.cards), 1000);
  EXPECT_LE(SamplePace::median(pace.enemy_phases), 3000);
  EXPECT_LE(pace.combo(30), 6000);
  EXPECT_LE(pace.combo(1000), 12'000);
}

TEST(Pace, ALongComboStillShowsItsCause) {
  Viewer viewer{load_sample(), "sample"};
  viewer.play(SamplePace::combo_commands(300));
  const Timeline::Node& first = viewer.timeline().nodes[viewer.nodes("attack").at(0)];
  EXPECT_GE(first.end - first.start, 400);
  const view::DrawList late = viewer.draw_at(viewer.timeline().length());
  ASSERT_EQ(late.texts.size(), 2U);
  EXPECT_EQ(late.texts[0].text, "-1 ×300");
  EXPECT_EQ(late.texts[1].text, "-3 ×300");
  EXPECT_FALSE(late.highlights.empty());
  EXPECT_LT(late.sprites.size(), 300U);
}

TEST(Pace, ANewPackHasOne) {
  EXPECT_TRUE(load_folder("data/starter").packs().back()->header["pace"].is_object());
}

}  // namespace
}  // namespace cardtree::test
