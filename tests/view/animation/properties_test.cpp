#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/generator.hpp"
#include "tests/view/animation/plain_times.hpp"
#include "tests/view/animation/random_pack.hpp"
#include "tests/view/support/viewer.hpp"

namespace cardtree::test {
namespace {

constexpr int kCommandsEach = 10;
constexpr std::uint64_t kRandomPacks = 40;
constexpr Millis kRandomBudget = 900;

/// Random commands, with their trees queued and the clock at 0.
void play_at_random(Viewer& viewer, std::uint64_t seed) {
  Generator dice{seed};
  for (int left = kCommandsEach; left > 0 && viewer.battle.next_hero(); --left) {
    const auto legal = viewer.battle.legal_commands(*viewer.battle.next_hero());
    viewer.animator.push(
        must(viewer.battle.apply(legal[dice.below(static_cast<std::uint32_t>(legal.size()))])));
  }
  viewer.animator.seek(0, 0);
}

/// Names the value that a change changes, if it has a `from` and a `to`.
std::optional<std::string> value_name(const Change& change) {
  switch (change.kind) {
    case Change::Kind::unit_value:
    case Change::Kind::status:
      return to_string(*change.unit) + ' ' + std::string(change.field);
    case Change::Kind::battle_value:
      return std::string(change.field);
    default:
      return std::nullopt;
  }
}

Content random_content(std::uint64_t seed, bool has_pace) {
  const std::string pace = fmt::format(R"({{"repeat": 0.{}, "shortest": 0.4, "budget_ms": {}}})",
                                       5 + seed % 5, kRandomBudget);
  return load_paced_pack(has_pace ? pace : "", random_rules(seed) + random_animations(seed));
}

/// How often each thing that a property is about came up, so that none can pass by never applying.
using Occasions = std::map<std::string, int>;

/// Checks every tree of every random pack.
template <typename Check>
Occasions check_random_trees(bool has_pace, const Check& check) {
  Occasions seen;
  for (std::uint64_t seed = 0; seed < kRandomPacks; ++seed) {
    const Content content = random_content(seed, has_pace);
    Viewer viewer{content, "duel", seed};
    play_at_random(viewer, seed);
    for (std::size_t place = 0; place < viewer.animator.tree_count(); ++place) {
      SCOPED_TRACE(fmt::format("seed {}, tree {}", seed, place));
      check(content, viewer.animator.tree(place), viewer.animator.timeline(place), seen);
    }
  }
  return seen;
}

void expect_at_least(Occasions seen, const Occasions& least) {
  for (const auto& [what, count] : least) {
    testing::Test::RecordProperty(what, seen[what]);
    EXPECT_GE(seen[what], count) << what;
  }
}

void expect_plain_times(const Content& content, const ActionTree& tree, const Timeline& timeline,
                        Occasions& seen) {
  PlainTimes plain{content, tree};
  ASSERT_EQ(timeline.nodes.size(), tree.nodes.size());
  for (NodeIndex node = 0; node < tree.nodes.size(); ++node) {
    PlainTimes::Node walked;
    for (const Timeline::Part& part : timeline.parts_of(node)) {
      walked.part_starts.push_back(part.start);
      walked.part_ends.push_back(part.end);
    }
    ASSERT_EQ(timeline.nodes[node].start, plain.nodes[node].start) << "node " << node;
    ASSERT_EQ(timeline.nodes[node].end, plain.nodes[node].end) << "node " << node;
    ASSERT_EQ(walked.part_starts, plain.nodes[node].part_starts) << "node " << node;
    ASSERT_EQ(walked.part_ends, plain.nodes[node].part_ends) << "node " << node;
  }
  for (std::size_t place = 0; place < tree.changes.size(); ++place) {
    const Change& change = tree.changes[place];
    ASSERT_EQ(timeline.shown_at[place],
              change.field == "result" ? plain.shown_at(place) : plain.nodes[change.node].show)
        << tree.nodes[change.node].action->id << ' ' << change.field;
  }
  seen["held cues"] += plain.held_cues;
  seen["delayed children"] += plain.delayed_children;
  seen["head starts"] += plain.head_starts;
  seen["trees with no wait"] += plain.held_cues + plain.delayed_children == 0 ? 1 : 0;
}

/// A change appears with its node, or else at its `show` and before any child of that node.
void expect_own_show(const ActionTree& tree, const Timeline& timeline, std::size_t change) {
  const NodeIndex node = tree.changes[change].node;
  const Millis at = timeline.shown_at[change];
  const auto parts = timeline.parts_of(node);
  const auto shows = std::ranges::find_if(
      parts, [](const Timeline::Part& part) { return part.source->find("show") != nullptr; });
  if (shows == parts.end()) {
    EXPECT_EQ(at, timeline.nodes[node].start);
  } else {
    EXPECT_GE(at, shows->start);
    EXPECT_LE(at, shows->start + *(*shows->source)["show"].integer());
    EXPECT_LE(at, shows->cues.front());
  }
}

void expect_cause_before_effect(const ActionTree& tree, const Timeline& timeline, Occasions& seen) {
  std::map<std::optional<UnitId>, Millis> last_blow;
  Millis latest = 0;
  for (std::size_t place = 0; place < tree.changes.size(); ++place) {
    const Change& change = tree.changes[place];
    const Millis at = timeline.shown_at[place];
    if (change.field == "result") {
      ++seen["results"];
      EXPECT_GE(at, latest);
    } else {
      expect_own_show(tree, timeline, place);
    }
    if (change.field == "hp") {
      last_blow[change.unit] = at;
    } else if (change.field == "dead") {
      ++seen["deaths"];
      EXPECT_GE(timeline.nodes[change.node].start, last_blow[change.unit]);
    }
    latest = std::max(latest, at);
  }
  for (NodeIndex node = 1; node < tree.nodes.size(); ++node) {
    const Timeline::Node& parent = timeline.nodes[tree.nodes[node].parent];
    EXPECT_GE(timeline.nodes[node].start, parent.start);
    EXPECT_LE(timeline.nodes[node].end, parent.end);
  }
}

void expect_idle_triggers_to_take_no_time(const ActionTree& tree, const Timeline& timeline,
                                          Occasions& seen) {
  for (NodeIndex node = 0; node < tree.nodes.size(); ++node) {
    const auto is_own = [&](const Change& change) {
      return node <= change.node && change.node < tree.nodes[node].end;
    };
    if (tree.nodes[node].action->id == "trigger" && tree.nodes[node].cause != kNoNode &&
        std::ranges::none_of(tree.changes, is_own)) {
      ++seen["idle triggers"];
      EXPECT_EQ(timeline.nodes[node].start, timeline.nodes[node].end);
    }
  }
}

/// Where an animation's only cues are several on one part, its hits and cues pair off.
void expect_a_cue_for_each_hit(const ActionTree& tree, const Timeline& timeline, Occasions& seen) {
  const auto is_hit = [&](NodeIndex node) {
    const std::string& id = tree.nodes[node].action->id;
    return id == "attack" || id == "damage" || id == "lose_hp";
  };
  for (NodeIndex node = 0; node < tree.nodes.size(); ++node) {
    std::map<const Json*, std::size_t> cues;
    for (const Timeline::Part& part : timeline.parts_of(node)) {
      if (!part.cues.empty()) {
        cues[part.source] += part.cues.size();
      }
    }
    const auto children = tree.children(node);
    const auto hits = static_cast<std::size_t>(std::ranges::count_if(children, is_hit));
    const bool may_hide_hits = std::ranges::any_of(children, [&](NodeIndex child) {
      return !is_hit(child) && tree.nodes[child].end > child + 1;
    });
    const std::size_t written = cues.size() == 1 ? (*cues.begin()->first)["cue"].items().size() : 0;
    if (written > 1 && hits > 0 && !may_hide_hits) {
      ++seen[hits < written ? "swings cut short" : "swings"];
      seen["swings repeated"] += hits > written ? 1 : 0;
      EXPECT_EQ(cues.begin()->second, hits);
    }
  }
}

TEST(RandomTrees, TakeThePlainTimesWithCauseBeforeEffect) {
  const auto check = [](const Content& content, const auto& tree, const auto& timeline,
                        auto& seen) {
    expect_plain_times(content, tree, timeline, seen);
    expect_cause_before_effect(tree, timeline, seen);
  };
  expect_at_least(check_random_trees(false, check), {{"held cues", 30},
                                                     {"delayed children", 10},
                                                     {"head starts", 3},
                                                     {"trees with no wait", 150},
                                                     {"deaths", 50},
                                                     {"results", 15}});
}

TEST(RandomTrees, KeepTheirOrderAndTheirBudgetWithAPace) {
  const auto check = [](const Content&, const auto& tree, const auto& timeline, auto& seen) {
    expect_cause_before_effect(tree, timeline, seen);
    expect_idle_triggers_to_take_no_time(tree, timeline, seen);
    expect_a_cue_for_each_hit(tree, timeline, seen);
    EXPECT_LE(timeline.length(), kRandomBudget);
    ++seen[timeline.length() == kRandomBudget ? "trees at the budget" : "shorter trees"];
  };
  expect_at_least(check_random_trees(true, check), {{"trees at the budget", 70},
                                                    {"shorter trees", 100},
                                                    {"idle triggers", 50},
                                                    {"swings cut short", 50},
                                                    {"swings repeated", 10},
                                                    {"deaths", 50},
                                                    {"results", 15}});
}

/// Each random pack, and every other one with a pace.
class RandomContent : public testing::TestWithParam<std::uint64_t> {
 protected:
  RandomContent() { play_at_random(viewer, GetParam()); }

  Content content = random_content(GetParam(), GetParam() % 2 == 1);
  Viewer viewer{content, "duel", GetParam()};
  Animator& animator = viewer.animator;

  /// Another animator with the same trees, none of them begun.
  [[nodiscard]] Animator twin() const {
    Animator other{animator.looks(), viewer.battle.encounter(), viewer.opening.before};
    for (std::size_t place = 0; place < animator.tree_count(); ++place) {
      other.push(animator.tree(place));
    }
    return other;
  }
};

void expect_no_overprint(const std::vector<view::FloatingText>& texts) {
  for (const view::FloatingText& one : texts) {
    for (const view::FloatingText& other : texts) {
      const view::Vec2 apart = one.position - other.position;
      const float room = (one.size + other.size) / 2 - 0.01F;
      EXPECT_TRUE(&one == &other || std::abs(apart.x) >= room || std::abs(apart.y) >= room);
    }
  }
}

TEST_P(RandomContent, ShownValuesPassThroughTheRealOnesAndEndEqual) {
  Animator fresh = twin();
  std::map<std::string, std::pair<std::uint32_t, std::uint32_t>> latest;
  std::map<std::string, int> shown;
  for (const Marker& marker : fresh.advance(fresh.end())) {
    const auto& changes = fresh.tree(marker.tree).changes;
    const auto name =
        marker.kind == Marker::Kind::change ? value_name(changes[marker.index]) : std::nullopt;
    if (name) {
      const Change& change = changes[marker.index];
      ASSERT_EQ(shown.try_emplace(*name, change.from).first->second, change.from) << *name;
      ASSERT_LE(latest[*name], std::pair(marker.tree, marker.index)) << *name;
      shown[*name] = change.to;
      latest[*name] = {marker.tree, marker.index};
    }
  }
  EXPECT_FALSE(shown.empty());
  EXPECT_FALSE(fresh.busy());
  EXPECT_EQ(fresh.shown(), viewer.battle.snapshot());
}

TEST_P(RandomContent, ThePictureDependsOnTheTimeAlone) {
  Animator seeking = twin();
  view::Stage seeking_stage{seeking};
  Generator dice{GetParam()};
  const auto below = [&](Millis bound) {
    return Millis{dice.below(static_cast<std::uint32_t>(bound))};
  };
  while (animator.busy()) {
    for (Millis left = 1 + below(40); left > 0; --left) {
      animator.advance(std::min(below(50), animator.end() - animator.now()));
    }
    seeking.seek(below(animator.end() + 1));
    (void)seeking_stage.draw();
    seeking.seek(animator.now());
    ASSERT_EQ(seeking.shown(), animator.shown()) << "at " << animator.now();
    const view::DrawList picture = viewer.stage.draw();
    ASSERT_TRUE(seeking_stage.draw() == picture) << "at " << animator.now();
    expect_no_overprint(picture.texts);
  }
  animator.advance(1'000'000);
  seeking.seek(below(animator.end() + 1));
  seeking.skip();
  EXPECT_EQ(seeking.shown(), animator.shown());
  EXPECT_TRUE(seeking_stage.draw() == viewer.stage.draw());
  EXPECT_FALSE(viewer.stage.draw().moving);
}

TEST_P(RandomContent, NoAnimationChangesTheHash) {
  Viewer other{load_pack(random_rules(GetParam()) + random_animations(~GetParam())), "duel",
               GetParam()};
  play_at_random(other, GetParam());
  EXPECT_EQ(other.battle.hash(), viewer.battle.hash());
  EXPECT_NE(other.animator.end(), animator.end());
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomContent, testing::Range<std::uint64_t>(0, kRandomPacks));

}  // namespace
}  // namespace cardtree::test
