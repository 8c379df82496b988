#include <gmock/gmock.h>

#include <set>

#include "core/base/generator.hpp"
#include "tests/editing/open_editor.hpp"
#include "view/stage/stage.hpp"
#include "view/workbench/editing/outline.hpp"

namespace cardtree::test {
namespace {

using view::Playhead;
using view::StepSize;

constexpr const char* kBusyScript = "play taunt 0; play jab 0; play sift; choose 0; end; play hail";

TEST(Scrubbing, InAnyOrderGivesThePictureThatPlayingGave) {
  const Yard yard;
  view::Editor editor = open_editor(yard, kBusyScript);
  view::Stage stage{editor.animator()};
  std::vector<std::tuple<Millis, view::DrawList, Snapshot>> played;
  editor.toggle_play();
  ASSERT_EQ(editor.animator().now(), 0);
  while (editor.transport().playing) {
    editor.update(47);
    played.emplace_back(editor.animator().now(), stage.draw(), editor.animator().shown());
  }
  ASSERT_GT(played.size(), 40);
  Generator{3}.shuffle(std::span{played});
  for (const auto& [time, picture, shown] : played) {
    editor.seek(time);
    ASSERT_TRUE(editor.animator().shown() == shown) << time;
    ASSERT_TRUE(stage.draw() == picture) << time;
  }
}

TEST(Stepping, ByCommandVisitsTheEndOfEach) {
  const Yard yard;
  view::Editor editor = open_editor(yard, kBusyScript);
  editor.seek(Playhead{});
  for (std::size_t tree = 0; tree < editor.history().trees(); ++tree) {
    editor.step(StepSize::command, 1);
    EXPECT_EQ(editor.playhead().tree, tree);
    EXPECT_EQ(editor.animator().current_tree(), tree);
    EXPECT_EQ(editor.animator().shown(), editor.history().after(tree).snapshot()) << tree;
  }
  editor.step(StepSize::command, -1);
  EXPECT_EQ(editor.playhead().tree, editor.history().trees() - 2);
}

TEST(Stepping, ByActionStopsAtEachStartBothWays) {
  const Yard yard;
  view::Editor editor = open_editor(yard, "play jab 0");
  std::set<Millis> stops{editor.playhead().ms};
  for (const Timeline::Node& node : editor.animator().timeline(1).nodes) {
    stops.insert(node.start);
  }
  for (auto stop = std::next(stops.rbegin()); stop != stops.rend(); ++stop) {
    editor.step(StepSize::action, -1);
    EXPECT_EQ(editor.playhead(), (Playhead{1, *stop}));
  }
  editor.step(StepSize::action, 1);
  EXPECT_EQ(editor.playhead().ms, *std::next(stops.begin()));
  editor.step(StepSize::frame, -1);
  EXPECT_EQ(editor.playhead().ms, *std::next(stops.begin()) - view::kFrameMs);
}

TEST(Looping, StaysWithinItsAction) {
  const Yard yard;
  view::Editor editor = open_editor(yard, "play jab 0; end");
  const NodeIndex attack = first_node(editor.animator().tree(1), "attack");
  const Timeline::Node times = editor.animator().timeline(1).nodes[attack];
  editor.transport().loop = {1, attack};
  editor.toggle_play();
  int starts = 0;
  for (int frame = 0; frame < 200; ++frame) {
    editor.update(20);
    ASSERT_EQ(editor.playhead().tree, 1);
    ASSERT_TRUE(editor.playhead().ms >= times.start && editor.playhead().ms <= times.end);
    starts += editor.playhead().ms == times.start ? 1 : 0;
  }
  EXPECT_GT(starts, 2);
}

TEST(TakingOver, SetsLaterCommandsAsideButARefusalDoesNot) {
  const Yard yard;
  view::Editor editor = open_editor(yard, "play jab 0; play duck; end");
  editor.seek(Playhead{1, 50});
  EXPECT_FALSE(editor.give(must(parse_command("play jab 0"))));
  EXPECT_EQ(editor.history().trees(), 4);

  must(editor.give(must(parse_command("play taunt 1"))));
  EXPECT_EQ(editor.kept().size(), 2);
  editor.play_kept(0);
  EXPECT_EQ(editor.history().recording().battle().hash(),
            yard.record("drill", "play jab 0; play taunt 1; play duck; end").battle().hash());
}

TEST(Outline, FoldsAndRevealsRows) {
  const Yard yard;
  const view::Editor editor = open_editor(yard, "play jab 0; end");
  const ActionTree& tree = editor.animator().tree(1);
  view::Outline outline{tree, editor.animator().timeline(1), false};
  ASSERT_EQ(outline.rows().size(), tree.nodes.size());
  const NodeIndex damage = first_node(tree, "damage");
  EXPECT_EQ(tree.changes[outline.changes(damage).front()].to, 32);

  outline.toggle(first_node(tree, "cast"));
  EXPECT_EQ(outline.rows().size(), tree.nodes.size() - 3);
  EXPECT_FALSE(outline.row_of(damage));
  outline.reveal(damage);
  EXPECT_EQ(outline.row_of(damage), damage);

  const view::Outline busy{editor.animator().tree(2), editor.animator().timeline(2), true};
  EXPECT_LT(busy.rows().size(), editor.animator().tree(2).nodes.size());
  EXPECT_TRUE(busy.row_of(first_node(editor.animator().tree(2), "draw_card")));
}

}  // namespace
}  // namespace cardtree::test
