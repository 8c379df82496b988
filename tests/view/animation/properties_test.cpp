#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "core/base/generator.hpp"
#include "tests/view/animation/plain_times.hpp"
#include "tests/view/animation/random_pack.hpp"
#include "tests/view/support/viewer.hpp"

namespace cardtree::test {
namespace {

constexpr int kCommandsEach = 10;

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

class RandomContent : public testing::TestWithParam<std::uint64_t> {
 protected:
  RandomContent() { play_at_random(viewer, GetParam()); }

  Content content = load_pack(random_rules(GetParam()) + random_animations(GetParam()));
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

  void expect_plain_times(const ActionTree& tree, const Timeline& timeline) const {
    const PlainTimes plain{content, tree};
    ASSERT_EQ(timeline.nodes.size(), tree.nodes.size());
    for (NodeIndex node = 0; node < tree.nodes.size(); ++node) {
      std::vector<Millis> part_starts;
      for (const Timeline::Part& part : timeline.parts_of(node)) {
        part_starts.push_back(part.start);
      }
      ASSERT_EQ(timeline.nodes[node].start, plain.nodes[node].start) << "node " << node;
      ASSERT_EQ(timeline.nodes[node].end, plain.nodes[node].end) << "node " << node;
      ASSERT_EQ(part_starts, plain.nodes[node].part_starts) << "node " << node;
    }
    std::map<std::string, Millis> latest;
    for (std::size_t place = 0; place < tree.changes.size(); ++place) {
      const Change& change = tree.changes[place];
      if (change.kind == Change::Kind::arrival) {
        latest[to_string(*change.unit)] = timeline.shown_at[place];
      }
      if (const auto name = value_name(change)) {
        const Millis arrived = change.unit ? latest[to_string(*change.unit)] : 0;
        latest[*name] = std::max({latest[*name], arrived, plain.nodes[change.node].show});
        ASSERT_EQ(timeline.shown_at[place], latest[*name]) << *name;
      }
    }
  }
};

TEST_P(RandomContent, TheTreesHaveOneShapeAndTheWalkTakesThePlainTimes) {
  for (std::size_t place = 0; place < animator.tree_count(); ++place) {
    SCOPED_TRACE(place);
    expect_plain_times(animator.tree(place), animator.timeline(place));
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
    ASSERT_TRUE(seeking_stage.draw() == viewer.stage.draw()) << "at " << animator.now();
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

INSTANTIATE_TEST_SUITE_P(Seeded, RandomContent, testing::Range<std::uint64_t>(0, 40));

}  // namespace
}  // namespace cardtree::test
