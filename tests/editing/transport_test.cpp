#include <gmock/gmock.h>

#include <set>

#include "core/rules/generator.hpp"
#include "tests/editing/studio.hpp"
#include "view/editing/outline.hpp"
#include "view/stage/stage.hpp"

namespace cardtree::test {
namespace {

using view::Playhead;
using view::Stride;

constexpr const char* kBusyScript = "play taunt 0; play jab 0; play sift; choose 0; end; play hail";

TEST(Scrubbing, InAnyOrderGivesThePictureThatPlayingGave) {
  const Yard yard;
  view::Session session = open_session(yard, kBusyScript);
  view::Stage stage{session.animator()};
  std::vector<std::tuple<Millis, view::DrawList, Snapshot>> played;
  session.toggle_play();
  ASSERT_EQ(session.animator().now(), 0);
  while (session.transport().playing) {
    session.update(47);
    played.emplace_back(session.animator().now(), stage.draw(), session.animator().shown());
  }
  ASSERT_GT(played.size(), 40);
  Generator{3}.shuffle(std::span{played});
  for (const auto& [time, picture, shown] : played) {
    session.seek(time);
    ASSERT_TRUE(session.animator().shown() == shown) << time;
    ASSERT_TRUE(stage.draw() == picture) << time;
  }
}

TEST(Stepping, ByCommandVisitsTheEndOfEach) {
  const Yard yard;
  view::Session session = open_session(yard, kBusyScript);
  session.seek(Playhead{});
  for (std::size_t tree = 0; tree < session.take().trees(); ++tree) {
    session.step(Stride::command, 1);
    EXPECT_EQ(session.playhead().tree, tree);
    EXPECT_EQ(session.animator().current_tree(), tree);
    EXPECT_EQ(session.animator().shown(), session.take().after(tree).snapshot()) << tree;
  }
  session.step(Stride::command, -1);
  EXPECT_EQ(session.playhead().tree, session.take().trees() - 2);
}

TEST(Stepping, ByActionStopsAtEachStartBothWays) {
  const Yard yard;
  view::Session session = open_session(yard, "play jab 0");
  std::set<Millis> stops{session.playhead().ms};
  for (const Timeline::Node& node : session.animator().timeline(1).nodes) {
    stops.insert(node.start);
  }
  for (auto stop = std::next(stops.rbegin()); stop != stops.rend(); ++stop) {
    session.step(Stride::action, -1);
    EXPECT_EQ(session.playhead(), (Playhead{1, *stop}));
  }
  session.step(Stride::action, 1);
  EXPECT_EQ(session.playhead().ms, *std::next(stops.begin()));
  session.step(Stride::frame, -1);
  EXPECT_EQ(session.playhead().ms, *std::next(stops.begin()) - view::kFrameMs);
}

TEST(Looping, StaysWithinItsAction) {
  const Yard yard;
  view::Session session = open_session(yard, "play jab 0; end");
  const NodeIndex attack = first_node(session.animator().tree(1), "attack");
  const Timeline::Node times = session.animator().timeline(1).nodes[attack];
  session.transport().loop = {1, attack};
  session.toggle_play();
  int starts = 0;
  for (int frame = 0; frame < 200; ++frame) {
    session.update(20);
    ASSERT_EQ(session.playhead().tree, 1);
    ASSERT_TRUE(session.playhead().ms >= times.start && session.playhead().ms <= times.end);
    starts += session.playhead().ms == times.start ? 1 : 0;
  }
  EXPECT_GT(starts, 2);
}

TEST(TakingOver, SetsLaterCommandsAsideButARefusalDoesNot) {
  const Yard yard;
  view::Session session = open_session(yard, "play jab 0; play duck; end");
  session.seek(Playhead{1, 50});
  EXPECT_FALSE(session.give(must(parse_command("play jab 0"))));
  EXPECT_EQ(session.take().trees(), 4);

  must(session.give(must(parse_command("play taunt 1"))));
  EXPECT_EQ(session.kept().size(), 2);
  session.play_kept(0);
  EXPECT_EQ(session.take().recording().battle().hash(),
            yard.record("drill", "play jab 0; play taunt 1; play duck; end").battle().hash());
}

TEST(Outline, FoldsAndRevealsRows) {
  const Yard yard;
  const view::Session session = open_session(yard, "play jab 0; end");
  const ActionTree& tree = session.animator().tree(1);
  view::Outline outline{tree, session.animator().timeline(1), false};
  ASSERT_EQ(outline.rows().size(), tree.nodes.size());
  const NodeIndex damage = first_node(tree, "damage");
  EXPECT_EQ(tree.changes[outline.changes(damage).front()].to, 32);

  outline.toggle(first_node(tree, "cast"));
  EXPECT_EQ(outline.rows().size(), tree.nodes.size() - 3);
  EXPECT_FALSE(outline.row_of(damage));
  outline.reveal(damage);
  EXPECT_EQ(outline.row_of(damage), damage);

  const view::Outline busy{session.animator().tree(2), session.animator().timeline(2), true};
  EXPECT_LT(busy.rows().size(), session.animator().tree(2).nodes.size());
  EXPECT_TRUE(busy.row_of(first_node(session.animator().tree(2), "draw_card")));
}

}  // namespace
}  // namespace cardtree::test
