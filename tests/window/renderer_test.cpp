#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "tests/support/process.hpp"
#include "tests/window/drill.hpp"
#include "view/assets/placeholders.hpp"
#include "view/platform/offscreen_renderer.hpp"

namespace cardtree::test {
namespace {

using view::Pixels;
using view::SpriteFrame;

/// A 13 by 9 patch with no symmetry, which lies at (5, 3) of a 24 by 16 frame.
void put_patch(Pixels& sheet, int left, int top, bool rotated) {
  for (int y = 0; y < 9; ++y) {
    for (int x = 0; x < 13; ++x) {
      const std::array<std::uint8_t, 4> pixel{static_cast<std::uint8_t>(x * 19),
                                              static_cast<std::uint8_t>(y * 28), 90,
                                              static_cast<std::uint8_t>(255 - x * y)};
      std::ranges::copy(pixel,
                        rotated ? sheet.at(left + 8 - y, top + x) : sheet.at(left + x, top + y));
    }
  }
}

/// The three packings, the last two with no gap to their white surroundings.
Pixels paint_packings() {
  Pixels sheet = Pixels::blank(64, 16);
  for (int y = 0; y < 16; ++y) {
    std::fill(sheet.at(24, y), sheet.at(63, y) + 4, 255);
  }
  put_patch(sheet, 5, 3, false);
  put_patch(sheet, 26, 1, false);
  put_patch(sheet, 41, 1, true);
  return sheet;
}

Pixels paint_large_square() {
  Pixels square = Pixels::blank(2100, 2100);
  std::ranges::fill(square.rgba, 255);
  return square;
}

std::shared_ptr<view::Image> painted_image(Pixels (*paint)(), int width, int height) {
  return std::make_shared<view::Image>(
      view::Image{.paint = paint, .width = width, .height = height});
}

TEST(Renderer, DrawsAFramePackedPlainTrimmedAndRotatedIdentically) {
  const auto image = painted_image(paint_packings, 64, 16);
  const SpriteFrame plain{.image = image, .area = {0, 0, 24, 16}, .width = 24, .height = 16};
  const SpriteFrame trimmed{
      .image = image, .area = {26, 1, 13, 9}, .trim_x = 5, .trim_y = 3, .width = 24, .height = 16};
  const SpriteFrame rotated{.image = image,
                            .area = {41, 1, 13, 9},
                            .rotated = true,
                            .trim_x = 5,
                            .trim_y = 3,
                            .width = 24,
                            .height = 16};

  const auto draw = [](const SpriteFrame& frame) {
    return must(gui::OffscreenRenderer::open())->render({320, 180}, [&](gui::Painter& painter) {
      painter.sprite({.frame = &frame, .position = {200, 200}, .scale = {4, 4}});
      painter.sprite(
          {.frame = &frame, .position = {700, 400}, .scale = {21, 17}, .turn = 33, .flip = true});
      painter.sprite({.frame = &frame, .position = {1100, 600}, .scale = {0.9F, 0.9F}});
    });
  };
  const Pixels expected = draw(plain);
  // At this scale a pixel of the frame is a pixel of the picture, and the frame's corner is at (38,
  // 42).
  EXPECT_EQ(std::vector(expected.at(38 + 5 + 12, 42 + 3), expected.at(38 + 5 + 13, 42 + 3)),
            (std::vector<std::uint8_t>{228, 0, 90, 255}));
  EXPECT_TRUE(draw(trimmed) == expected);
  EXPECT_TRUE(draw(rotated) == expected);
}

TEST(Renderer, GoesBackToOneDrawCallAfterItsAtlasHasFilled) {
  const auto image = painted_image(paint_large_square, 2100, 2100);
  const std::vector frames(
      2, SpriteFrame{.image = image, .area = {0, 0, 2100, 2100}, .width = 2100, .height = 2100});
  const auto offscreen = must(gui::OffscreenRenderer::open());
  std::vector<int> calls;
  for (const std::size_t shown : {0, 1, 1}) {
    const Pixels shot = offscreen->render(
        {64, 36}, [&](gui::Painter& painter) { painter.frame(frames[shown], gui::kStage); });
    EXPECT_EQ(*shot.at(32, 18), 255);
    calls.push_back(offscreen->draw_calls());
  }
  EXPECT_EQ(calls, (std::vector{1, 2, 1}));
}

TEST(Renderer, AddsLightWithinTheSameDrawCall) {
  const SpriteFrame* square = view::painted_shapes().frame("square");
  const auto offscreen = must(gui::OffscreenRenderer::open());
  const auto green_over_red = [&](view::Blend blend) {
    const Pixels shot = offscreen->render({64, 36}, [&](gui::Painter& painter) {
      painter.sprite(view::sized_sprite(square, gui::kStage.centre(), 600, {1, 0, 0}));
      view::Sprite green = view::sized_sprite(square, gui::kStage.centre(), 600, {0, 1, 0});
      green.blend = blend;
      painter.sprite(green);
    });
    EXPECT_EQ(offscreen->draw_calls(), 1);
    return std::vector(shot.at(32, 18), shot.at(33, 18));
  };
  EXPECT_EQ(green_over_red(view::Blend::normal), (std::vector<std::uint8_t>{0, 255, 0, 255}));
  EXPECT_EQ(green_over_red(view::Blend::add), (std::vector<std::uint8_t>{255, 255, 0, 255}));
}

struct Golden {
  std::string name{};
  std::vector<std::string> arguments{};
};

void PrintTo(const Golden& golden, std::ostream* out) { *out << golden.name; }

class GoldenFrame : public testing::TestWithParam<Golden> {};

// Drivers round differently, so a pixel counts only if it is plainly another colour.
// CARDTREE_RENEW=1 writes the frames anew.
TEST_P(GoldenFrame, IsDrawnAsBefore) {
  const ScratchFolder folder;
  const auto golden = kWindowTests / "golden" / (GetParam().name + ".png");
  const auto drawn =
      std::getenv("CARDTREE_RENEW") != nullptr ? golden : folder.path() / "drawn.png";
  std::vector<std::string> arguments{"render",  "--pack", kDrillPack, "--size",
                                     "640x360", "--out",  drawn};
  arguments.insert(arguments.end(), GetParam().arguments.begin(), GetParam().arguments.end());
  const Finished render = run_cardtree(arguments);
  ASSERT_EQ(render.status, 0) << render.err;

  const Pixels expected = must(view::read_image(golden));
  const Pixels actual = must(view::read_image(drawn));
  ASSERT_EQ(actual.rgba.size(), expected.rgba.size());
  int different = 0;
  for (std::size_t i = 0; i < actual.rgba.size(); ++i) {
    different += std::abs(actual.rgba[i] - expected.rgba[i]) > 32 ? 1 : 0;
  }
  EXPECT_LT(different, 30) << "channels differ from " << golden;
}

INSTANTIATE_TEST_SUITE_P(Renderer, GoldenFrame,
                         testing::Values(Golden{"rest", {"basics"}},
                                         Golden{"impact_ko",
                                                {"basics", "--do", "play jab 0", "--at", "600",
                                                 "--lang", "ko"}},
                                         Golden{"choice", {"choices", "--do", "play invent"}}),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cardtree::test
