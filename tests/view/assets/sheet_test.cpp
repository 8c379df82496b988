#include "view/assets/sheet.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "tests/view/support/sheets.hpp"
#include "tests/view/support/viewer.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using view::Pixels;
using view::Sheet;

std::vector<std::size_t> order_of(const view::Clip& clip) {
  std::vector<std::size_t> order;
  order.reserve(clip.steps.size());
  for (const auto& step : clip.steps) {
    order.push_back(step.frame);
  }
  return order;
}

class Sheets : public testing::Test {
 protected:
  Sheet read(std::string_view json) {
    return must(view::read_sheet(folder.write("sheet.json", json), warnings));
  }
  std::string error(std::string_view json) {
    return to_string(view::read_sheet(folder.write("sheet.json", json), warnings).errors());
  }
  view::Clip tag(std::string_view keys) {
    const auto file =
        write_aseprite(folder, "ase", 12, fmt::format(R"({{"name": "t", {}}})", keys));
    return must(view::read_sheet(file, warnings)).clips.at(0);
  }

  /// A 3 by 5 picture on a 7 by 8 canvas, packed plain, trimmed, and trimmed and rotated.
  Sheet packed_three_ways() {
    const Pixels picture = pattern(3, 5);
    Pixels image = Pixels::blank(20, 8);
    for (int v = 0; v < 5; ++v) {
      for (int u = 0; u < 3; ++u) {
        for (std::uint8_t* place :
             {image.at(2 + u, 1 + v), image.at(8 + u, v), image.at(13 + 4 - v, 2 + u)}) {
          std::copy_n(picture.at(u, v), 4, place);
        }
      }
    }
    write_image(folder, "sheet.png", image);
    return read(R"({"frames": [
      {"filename": "plain", "frame": {"x": 0, "y": 0, "w": 7, "h": 8}},
      {"filename": "trimmed", "frame": {"x": 8, "y": 0, "w": 3, "h": 5},
       "spriteSourceSize": {"x": 2, "y": 1, "w": 3, "h": 5}, "sourceSize": {"w": 7, "h": 8}},
      {"filename": "rotated", "frame": {"x": 13, "y": 2, "w": 3, "h": 5}, "rotated": true,
       "spriteSourceSize": {"x": 2, "y": 1, "w": 3, "h": 5}, "sourceSize": {"w": 7, "h": 8}}],
      "meta": {"image": "renamed.png", "version": "1", "version": "1"}})");
  }

  ScratchFolder folder;
  Diagnostics warnings;
};

TEST_F(Sheets, UnpacksPlainTrimmedAndRotatedAlike) {
  const Sheet sheet = packed_three_ways();
  const Pixels image = must(view::read_image(sheet.frames[0].image->file));
  const Pixels plain = view::unpack(sheet.frames[0], image);
  EXPECT_TRUE(std::equal(plain.at(4, 5), plain.at(5, 5), pattern(3, 5).at(2, 4)));
  EXPECT_EQ(view::unpack(sheet.frames[1], image), plain);
  EXPECT_EQ(view::unpack(sheet.frames[2], image), plain);
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(Sheets, CornersUndoTrimAndRotation) {
  const Sheet sheet = packed_three_ways();
  const auto quad = view::corners({.frame = &sheet.frames[2],
                                   .position = {100, 50},
                                   .anchor = {0, 1},
                                   .scale = {2, 2},
                                   .flip = true});
  EXPECT_EQ(quad[0].position, (view::Vec2{96, 36}));
  EXPECT_EQ(quad[2].position, (view::Vec2{90, 46}));
  EXPECT_EQ(quad[0].texel, (view::Vec2{18, 2}));
  EXPECT_EQ(quad[2].texel, (view::Vec2{13, 5}));
}

TEST_F(Sheets, ReadsEveryPageOfPhaser3) {
  write_image(folder, "a.png", pattern(4, 4));
  write_image(folder, "b.png", pattern(8, 8));
  const Sheet sheet = read(R"({"textures": [
    {"image": "a.png", "scale": "0.5", "frames": [{"filename": "one", "frame": {"x": 0, "y": 0, "w": 4, "h": 4},
      "pivot": {"x": 0, "y": 0}, "anchor": {"x": 0.25, "y": 1}}]},
    {"image": "art\\b.png", "frames": [{"filename": "two", "frame": {"x": 0, "y": 0, "w": 8, "h": 8}}]}]})");
  EXPECT_EQ(sheet.frames.at(0).size(), (view::Vec2{8, 8}));
  EXPECT_EQ(sheet.frames.at(0).pivot, (view::Vec2{0.25F, 1}));
  EXPECT_EQ(sheet.frames.at(1).image->file.filename(), "b.png");
}

TEST_F(Sheets, FollowsPixiMultipacksThatNameEachOther) {
  folder.write("more.json", R"({"frames": {"b.png": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}},
    "meta": {"related_multi_packs": ["./sheet.json"]}})");
  const Sheet sheet = read(R"({"frames": {"a.png": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}},
    "animations": {"Spin": ["b.png", "a.png"]}, "meta": {"related_multi_packs": ["more.json"]}})");
  ASSERT_EQ(sheet.frames.size(), 2U);
  EXPECT_THAT(order_of(*sheet.clip("sPIN")), ElementsAre(1, 0));
  EXPECT_EQ(sheet.clip("spin")->length(), 200);
}

TEST_F(Sheets, KeepsTheOrderOfAnAsepriteHash) {
  EXPECT_EQ(
      must(view::read_sheet(write_aseprite(folder, "ase", 12, ""), warnings)).frames.at(10).name,
      "f10");
}

TEST_F(Sheets, PlaysEachAsepriteDirectionAndRepeat) {
  const auto order = [&](std::string_view direction, std::string_view repeat) {
    return order_of(
        tag(fmt::format(R"("from": 0, "to": 2, "direction": "{}"{})", direction,
                        repeat.empty() ? "" : fmt::format(R"(, "repeat": "{}")", repeat))));
  };
  EXPECT_THAT(order("forward", "2"), ElementsAre(0, 1, 2, 0, 1, 2));
  EXPECT_THAT(order("reverse", "1"), ElementsAre(2, 1, 0));
  EXPECT_THAT(order("pingpong", "1"), ElementsAre(0, 1, 2));
  EXPECT_THAT(order("pingpong", "3"), ElementsAre(0, 1, 2, 1, 0, 1, 2));
  EXPECT_THAT(order("pingpong", ""), ElementsAre(0, 1, 2, 1));
  EXPECT_THAT(order("pingpong_reverse", "2"), ElementsAre(2, 1, 0, 1, 2));
  EXPECT_THAT(order("pingpong_reverse", ""), ElementsAre(2, 1, 0, 1));
  EXPECT_THAT(order_of(tag(R"("from": 4, "to": 4, "direction": "pingpong_reverse")")),
              ElementsAre(4));
}

TEST_F(Sheets, ATagsUserDataGivesItsHits) {
  EXPECT_THAT(tag(R"("from": 2, "to": 11, "data": "Cue: 3, 7")").cues, ElementsAre(150, 350));
}

TEST_F(Sheets, TheFrameStaysInRangeAfterAnyStep) {
  const view::Clip clip = tag(R"("from": 3, "to": 5)");
  EXPECT_EQ(clip.frame_at(-7, true), 3U);
  EXPECT_EQ(clip.frame_at(149, false), 5U);
  EXPECT_EQ(clip.frame_at(150'000'000'050, true), 4U);
  EXPECT_EQ(clip.frame_at(std::numeric_limits<Millis>::max(), false), 5U);
}

TEST_F(Sheets, ATagPastTheLastFrameIsAWarning) {
  const auto file = write_aseprite(folder, "ase", 3, R"({"name": "far", "from": 1, "to": 3})");
  EXPECT_THAT(must(view::read_sheet(file, warnings)).clips, testing::IsEmpty());
  EXPECT_THAT(to_string(warnings),
              HasSubstr("'far' runs from frame 1 to 3, but the sheet has 3 frames"));
}

TEST_F(Sheets, ABrokenImageGivesAPlaceholderThatCoversEveryFrame) {
  folder.write("sheet.png", "not a picture");
  const Sheet sheet = read(R"({"frames": {"a": {"frame": {"x": 90, "y": 0, "w": 10, "h": 20}}}})");
  EXPECT_THAT(to_string(warnings), HasSubstr("sheet.png"));
  const Pixels drawn =
      view::unpack(sheet.frames[0], view::load_pixels(*sheet.frames[0].image, warnings));
  EXPECT_EQ(drawn.at(9, 19)[3], 255);
}

TEST_F(Sheets, NamesWhatIsWrongAndWhere) {
  EXPECT_THAT(
      error(R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "pivot": {"y": 1}}}})"),
      HasSubstr("a pivot's 'x' must be"));
  EXPECT_THAT(error(R"({"cards": {}})"), HasSubstr("it has no 'frames'"));
  EXPECT_THAT(error(R"({"frames": {"a": {}}})"),
              HasSubstr("sheet.json:1:18: error: the frame 'a' has no"));
  EXPECT_THAT(error(R"({"frames": {"a": {"frame": {"x": -1, "y": 0, "w": 1, "h": 99999}}}})"),
              testing::AllOf(HasSubstr("'x' must be"), HasSubstr("'h' must be")));
}

}  // namespace
}  // namespace cardtree::test
