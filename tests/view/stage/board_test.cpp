#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "tests/view/support/viewer.hpp"

namespace cardtree::test {
namespace {

const Content& yard() {
  static const Content content = load_folder("tests/window/board_pack");
  return content;
}

view::DrawList at_rest(Viewer& viewer, const view::StageOptions& options = {}) {
  viewer.animator.skip();
  return viewer.stage.draw(options);
}

bool lies_in(const view::Rect& inner, const view::Rect& outer) {
  const view::Rect room = outer.grown(0.01F);
  return room.contains({inner.x, inner.y}) && room.contains({inner.right(), inner.bottom()});
}

struct FullBoard {
  int rows = 0;
  int columns = 0;
  int capacity = 0;
  std::string style{};
};

TEST(StageBoard, EveryUnitOfAFullBoardHasItsOwnPlaceOnItsTile) {
  for (const auto& [rows, columns, capacity, style] :
       {FullBoard{1, 2, 7, "lanes"}, {3, 5, 1, "lanes"}, {3, 2, 5, "floors"}, {7, 8, 1, "grid"}}) {
    std::string tiles;
    std::string enemies;
    for (int place = 0; place < rows * columns * capacity; ++place) {
      tiles += place < columns ? R"("any",)" : "";
      enemies += fmt::format(R"({{"hp": 1, "tile": [{}, {}]}},)", place % rows + 1,
                             place / rows % columns + 1);
    }
    tiles.pop_back();
    enemies.pop_back();
    Viewer viewer{load_pack(fmt::format(
        R"("battles": {{"duel": {{"look": {{"board": "{}"}}, "heroes": [{{"hp": 1}}], "enemies": [{}],
            "board": {{"rows": {}, "capacity": {}, "tiles": [{}]}}}}}})",
        style, enemies, rows, capacity, tiles))};
    const view::DrawList list = at_rest(viewer);
    ASSERT_EQ(std::ssize(list.units), rows * columns * capacity + 1) << style;
    for (const view::Placement& unit : list.units) {
      EXPECT_TRUE(lies_in(unit.slot, {0, 48, view::kStageWidth, 462})) << style;
      if (const auto tile =
              tile_from_number(viewer.animator.shown().unit(unit.unit)->variable("tile"))) {
        EXPECT_TRUE(lies_in(unit.slot, list.placement(*tile)->cell)) << style;
      }
      for (const view::Placement& other : list.units) {
        EXPECT_TRUE(other.unit == unit.unit || !other.slot.overlaps(unit.slot.grown(-0.01F)))
            << style;
      }
    }
    const bool first_is_lowest = list.tiles.front().cell.y > list.tiles.back().cell.y;
    EXPECT_EQ(first_is_lowest, style == "floors");
  }
}

TEST(StageBoard, AUnitWalksToItsNewTileAndANewcomerAppearsOnItsOwn) {
  constexpr UnitId kWalker{Side::enemy, 1};
  Viewer viewer{yard(), "lanes"};
  viewer.play("play muster tile:1,1");
  for (Millis time = 0; time <= viewer.timeline().length(); time += 20) {
    const view::DrawList list = viewer.draw_at(time);
    const view::Placement* recruit = list.placement(UnitId{Side::hero, 1});
    EXPECT_TRUE(recruit == nullptr || list.placement(TileId{1, 1})->cell.contains(recruit->home))
        << time;
    EXPECT_EQ(std::ranges::count(list.flights, "abilities", &view::CardFlight::to), 0)
        << "its ability is no card that flies";
  }
  viewer.play("end");
  float last = viewer.draw_at(0).placement(kWalker)->position.x;
  for (Millis time = 0; time <= viewer.timeline().length(); time += 10) {
    const float x = viewer.draw_at(time).placement(kWalker)->position.x;
    EXPECT_LT(std::abs(x - last), 30) << "a jump at " << time;
    last = x;
  }
  EXPECT_FLOAT_EQ(last, at_rest(viewer).placement(TileId{2, 2})->cell.centre().x);
}

TEST(StageBoard, AUnitThatChangesSidesSetsOutFromWhereItStood) {
  constexpr UnitId kTurned{Side::hero, 1};
  Viewer viewer{yard(), "lanes"};
  const float stood = at_rest(viewer).placement(kEnemy)->home.x;
  viewer.play("play bribe enemy 0");
  Millis time = 0;
  while (time < viewer.timeline().length() && viewer.draw_at(time).placement(kTurned) == nullptr) {
    time += 10;
  }
  EXPECT_NEAR(viewer.draw_at(time).placement(kTurned)->home.x, stood, 10);
  const view::DrawList after = at_rest(viewer);
  EXPECT_EQ(after.placement(kEnemy), nullptr);
  EXPECT_LT(after.placement(kTurned)->home.x, stood - 100);
}

TEST(StageBoard, OnlyTheDeadWhoWillReviveStayOnTheStage) {
  Viewer viewer{yard(), "lanes"};
  viewer.play(R"(sandbox {"damage": 6, "to": "enemies"})");
  const view::DrawList list = at_rest(viewer);
  EXPECT_EQ(list.placement(kEnemy), nullptr);
  ASSERT_NE(list.placement(UnitId{Side::enemy, 2}), nullptr);
  EXPECT_EQ(list.placement(UnitId{Side::enemy, 2})->opacity, 1);
}

TEST(StageBoard, TheEnemySideCanStandAtTheLeft) {
  Viewer viewer{yard(), "lanes"};
  const view::DrawList usual = at_rest(viewer);
  const view::DrawList turned = at_rest(viewer, {.left = Side::enemy});
  EXPECT_FLOAT_EQ(turned.placement(kEnemy)->home.x,
                  view::kStageWidth - usual.placement(kEnemy)->home.x);
  EXPECT_TRUE(turned.placement(TileId{1, 3})->cell.contains(turned.placement(kEnemy)->home));
  EXPECT_NE(turned.sprites.back().flip, usual.sprites.back().flip);
}

TEST(StageBoard, PassingTheTurnTakesNoTimeBeyondItsCardsAndItsBannerOutlastsIt) {
  Viewer viewer{load_pack(
      R"("battles": {"duel": {"heroes": [{"hp": 1}], "enemies": [{"hp": 1, "commanded": true}]}})")};
  viewer.play("end");
  const Timeline::Node& discard = viewer.timeline().nodes[viewer.nodes("clear_hand").at(0)];
  EXPECT_EQ(viewer.timeline().length(), discard.end - discard.start);
  viewer.animator.advance(viewer.timeline().length() + 500);
  EXPECT_EQ(viewer.stage.draw().banner, (view::Banner{Side::enemy, 1}));
  viewer.animator.advance(600);
  EXPECT_FALSE(viewer.stage.draw().banner);
}

TEST(StageBoard, APartysSeatHasNoBodyButItsCardsFly) {
  Viewer viewer{yard(), "band"};
  viewer.play("play poke enemy 0");
  EXPECT_EQ(viewer.draw_at(100).placement(kHero), nullptr);
  EXPECT_EQ(viewer.draw_at(100).flights.at(0).owner, kHero);
}

}  // namespace
}  // namespace cardtree::test
