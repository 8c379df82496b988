#include <fmt/core.h>
#include <gmock/gmock.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <array>
#include <utility>

#include "tests/support/loading.hpp"
#include "tests/view/support/sheets.hpp"
#include "view/assets/sheet.hpp"
#include "view/assets/written_sheets.hpp"

// The options of artists' tools and cameras, each of which must give the picture that was drawn.
namespace cardtree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ExportOptions : public testing::Test {
 protected:
  using Rgba = std::array<int, 4>;

  ExportOptions() { write_image(folder, "k.png", pattern(16, 8)); }

  view::Sheet read(const std::string& frames, const std::string& meta) {
    const auto file =
        folder.write("k.json", R"({"frames": [)" + frames + R"(], "meta": {)" + meta + "}}");
    return must(view::read_sheet(file, warnings));
  }

  /// Frames of one pixel, side by side.
  view::Sheet named(const std::vector<std::string>& names, const std::string& meta) {
    std::string frames;
    for (int x = 0; const std::string& name : names) {
      frames += fmt::format(
          R"({{"filename": "{}", "frame": {{"x": {}, "y": 0, "w": 1, "h": 1}}}},)", name, x++);
    }
    return read(frames, R"("app": "https://www.aseprite.org/", )" + meta);
  }

  static std::vector<std::size_t> places(const view::Sheet& sheet, std::string_view clip) {
    std::vector<std::size_t> found;
    for (const auto& step :
         sheet.clip(clip) != nullptr ? sheet.clip(clip)->steps : view::Clip{}.steps) {
      found.push_back(step.frame);
    }
    return found;
  }

  static Rgba pixel(const view::SpriteFrame& frame, int x = 0, int y = 0) {
    const view::Pixels pixels = view::unpack(frame, must(view::read_image(frame.image->file)));
    const std::uint8_t* at = pixels.at(x, y);
    return {at[0], at[1], at[2], at[3]};
  }

  void paint(const std::vector<Rgba>& row) const {
    view::Pixels pixels = view::Pixels::blank(static_cast<int>(row.size()), 1);
    for (int x = 0; const Rgba& color : row) {
      std::ranges::copy(color, pixels.at(x++, 0));
    }
    write_image(folder, "k.png", pixels);
  }

  const std::string two_tags = R"("frameTags": [{"name": "idle", "from": 0, "to": 2},
      {"name": "attack", "from": 3, "to": 5, "data": "cue 2"}])";
  ScratchFolder folder;
  Diagnostics warnings;
};

TEST_F(ExportOptions, IgnoreEmptyLeavesEachFrameInItsTag) {
  for (const char* format : {"k {}.aseprite", "{}", "k_{:03}.png"}) {
    std::vector<std::string> names;
    for (const int number : {0, 2, 3, 5}) {
      names.push_back(fmt::format(fmt::runtime(format), number));
    }
    const view::Sheet sheet = named(names, two_tags);
    EXPECT_THAT(places(sheet, "idle"), ElementsAre(0, 1)) << format;
    EXPECT_THAT(places(sheet, "attack"), ElementsAre(2, 3)) << format;
    EXPECT_THAT(sheet.clip("attack")->cues, ElementsAre(100));
  }
  EXPECT_EQ(to_string(warnings), "");
}

TEST_F(ExportOptions, NamesThatCountFromOneOrWithinTagsKeepTheirPlaces) {
  for (const auto& names : {std::vector<std::string>{"1", "2", "3", "4", "5", "6"},
                            {"idle_0", "idle_1", "idle_2", "attack_0", "attack_1", "attack_2"},
                            {"idle", "idle", "idle", "attack", "attack", "attack"}}) {
    EXPECT_THAT(places(named(names, two_tags), "attack"), ElementsAre(3, 4, 5)) << names[0];
  }
  EXPECT_EQ(to_string(warnings), "");
}

TEST_F(ExportOptions, SplitTagsCountFromEachTag) {
  EXPECT_THAT(
      places(named({"k #attack 0.ase", "k #attack 1.ase", "k #attack 2.ase"}, two_tags), "attack"),
      ElementsAre(0, 1, 2));
  EXPECT_THAT(places(named({"k #idle 0.ase", "k #hit.ase"}, ""), "hit"), ElementsAre(1));
  EXPECT_THAT(
      places(named({"idle_0", "idle_2", "attack_0", "attack_1", "attack_2"}, two_tags), "attack"),
      ElementsAre(2, 3, 4));
  EXPECT_EQ(to_string(warnings), "");
}

TEST_F(ExportOptions, SplitLayersAreStacked) {
  paint({{200, 100, 0, 255}, {10, 20, 30, 255}, {0, 0, 255, 51}, {255, 0, 255, 255}});
  const std::string meta = R"("frameTags": [{"name": "idle", "from": 0, "to": 1}], "layers":
      [{"name": "Layer 1"}, {"name": "body"}, {"name": "shade", "blendMode": "multiply"}])";
  for (const auto& names : {std::vector<std::string>{"k (Layer 1) 0.ase", "k (Layer 1) 1.ase",
                                                     "k (body) 0.ase", "k (shade) 1.ase"},
                            {"k (Layer 1) #idle 0.ase", "k (Layer 1) #idle 1.ase",
                             "k (body) #idle 0.ase", "k (shade) #idle 1.ase"},
                            {"Layer 1/0", "Layer 1/1", "body/0", "shade/1"},
                            {"0-Layer 1", "1-Layer 1", "0-body", "1-shade"}}) {
    const view::Sheet sheet = named(names, meta);
    ASSERT_THAT(places(sheet, "idle"), ElementsAre(4, 5)) << names[0];
    EXPECT_EQ(pixel(sheet.frames[4]), (Rgba{160, 80, 51, 255}));
    EXPECT_EQ(pixel(sheet.frames[5]), (Rgba{10, 0, 30, 255}));
    EXPECT_EQ(sheet.first_whole_frame, 4U);
  }
  EXPECT_EQ(to_string(warnings), "");
}

TEST_F(ExportOptions, LayersThatNothingListsAreAWarning) {
  named({"shadow_0", "shadow_1", "body_0", "body_1"},
        R"("frameTags": [{"name": "idle", "from": 0, "to": 1}])");
  EXPECT_THAT(to_string(warnings), HasSubstr("as if layers were split"));
}

TEST_F(ExportOptions, SeveralSpritesKeepTheirOwnTags) {
  const view::Sheet sheet = named(
      {"cat 0.ase", "cat 1.ase", "dog 0.ase", "dog 1.ase"},
      R"("frameTags": [{"name": "purr", "from": 0, "to": 1}, {"name": "bark", "from": 0, "to": 1}])");
  EXPECT_THAT(places(sheet, "purr"), ElementsAre(0, 1));
  EXPECT_THAT(places(sheet, "bark"), ElementsAre(2, 3));
}

TEST_F(ExportOptions, ARangeOfFramesThatMissesATagIsAWarning) {
  named({"k 0.ase", "k 1.ase", "k 2.ase"}, two_tags);
  EXPECT_THAT(to_string(warnings), HasSubstr("the tag 'attack' runs from frame 3 to 5"));
}

TEST_F(ExportOptions, InnerPaddingIsNoPartOfTheFrame) {
  const view::Sheet sheet = read(R"({"frame": {"x": 0, "y": 0, "w": 7, "h": 6},
      "spriteSourceSize": {"x": 1, "y": 0, "w": 3, "h": 2}, "sourceSize": {"w": 4, "h": 2}})",
                                 R"("app": "aseprite")");
  EXPECT_EQ(pixel(sheet.frames[0], 1, 0), (Rgba{2, 2, 7, 255}));
  EXPECT_EQ(pixel(sheet.frames[0], 0, 0)[3], 0);
}

TEST_F(ExportOptions, TheSliceNamedOriginGivesThePivot) {
  const auto with_slice = [&](const std::string& name) {
    return named({"k 0.ase", "k 2.ase"}, R"("slices": [{"name": ")" + name + R"(", "keys": [
        {"frame": 0, "bounds": {"x": 1, "y": 2, "w": 4, "h": 4}, "pivot": {"x": 1, "y": 1}},
        {"frame": 2, "bounds": {"x": 5, "y": 2, "w": 4, "h": 4}, "pivot": {"x": 1, "y": 1}}]},
      {"name": "muzzle", "keys": [{"frame": 0, "bounds": {"x": 9, "y": 9}, "pivot": {"x": 0, "y": 0}}]}])");
  };
  const view::Sheet sheet = with_slice("Origin");
  EXPECT_EQ(sheet.frames[0].pivot, (view::Vec2{2, 3}));
  EXPECT_EQ(sheet.frames[1].pivot, (view::Vec2{6, 3}));
  EXPECT_EQ(sheet.slices.at(1).key_on(sheet.frames[1])->pivot, (view::Vec2{9, 9}));
  EXPECT_EQ(to_string(warnings), "");
  with_slice("hand");
  EXPECT_THAT(to_string(warnings), HasSubstr("that of 'muzzle' is taken"));
}

TEST_F(ExportOptions, APolygonHoldsNoneOfItsNeighbours) {
  const std::string frame = R"({"frame": {"x": 2, "y": 0, "w": 8, "h": 4}, )";
  const std::string triangle =
      R"("vertices": [[0, 0], [8, 0], [0, 4]], "triangles": [[0, 1, 2]]},)";
  const view::Sheet sheet =
      read(frame + triangle + frame + R"("verticesUV": [[2, 0], [10, 0], [2, 4]], )" + triangle +
               frame + R"("rotated": true, )" + triangle + frame +
               R"("rotated": true, "verticesUV": [[6, 0], [6, 8], [2, 0]], )" + triangle,
           "");
  for (const view::SpriteFrame& each : sheet.frames) {
    for (int y = 0; y < 4; ++y) {
      for (int x = 0; x < 8; ++x) {
        EXPECT_EQ(pixel(each, x, y)[3], x + 2 * y < 7 ? 255 : 0) << x << ", " << y;
      }
    }
  }
}

TEST_F(ExportOptions, PremultipliedAlphaIsUndoneWhereStatedAndNamedElsewhere) {
  std::vector<Rgba> fading;
  for (int alpha = 100; alpha < 110; ++alpha) {
    fading.push_back({alpha, 0, 20, alpha});
  }
  paint(fading);
  EXPECT_EQ(pixel(named({"a"}, R"("premultipliedAlpha": true)").frames[0]),
            (Rgba{255, 0, 51, 100}));

  view::Sheet sheet = named({"a"}, "");
  view::check_image(*sheet.frames[0].image, warnings);
  EXPECT_THAT(to_string(std::exchange(warnings, {})),
              HasSubstr("seems to have premultiplied alpha"));
  view::ValueReader reader{warnings};
  view::amend_sheet(sheet, Json::object({{"premultiplied", true}}), reader);
  view::check_image(*sheet.frames[0].image, warnings);
  EXPECT_EQ(pixel(sheet.frames[0]), (Rgba{255, 0, 51, 100}));
  EXPECT_EQ(to_string(warnings), "");
}

TEST_F(ExportOptions, EveryExifOrientationIsShownUpright) {
  using namespace std::string_literals;
  const view::Pixels stored = pattern(3, 2);
  std::string jpeg;
  stbi_write_jpg_to_func(
      [](void* text, void* bytes, int size) {
        static_cast<std::string*>(text)->append(static_cast<char*>(bytes), size);
      },
      &jpeg, 3, 2, 4, stored.rgba.data(), 100);
  // The stored pixels that are shown at the top left, and then to the right of it.
  constexpr std::array<std::array<int, 4>, 8> kShown{{{0, 0, 1, 0},
                                                      {2, 0, 1, 0},
                                                      {2, 1, 1, 1},
                                                      {0, 1, 1, 1},
                                                      {0, 0, 0, 1},
                                                      {0, 1, 0, 0},
                                                      {2, 1, 2, 0},
                                                      {2, 0, 2, 1}}};
  for (char value = 1; const auto& [x, y, next_x, next_y] : kShown) {
    const int width = value > 4 ? 2 : 3;
    const std::string tiff =
        "MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0"s + value++ + "\0\0\0\0\0\0"s;
    const auto photo = folder.write("a.jpg", std::string{jpeg}.insert(2,
                                                                      "\xFF\xE1\0\x22"
                                                                      "Exif\0\0"s +
                                                                          tiff));
    EXPECT_EQ(must(view::probe_image(photo)).width, width);
    EXPECT_EQ(must(view::read_image(photo)).width, width);

    const auto png = folder.write("a.png", view::encode_png(stored).insert(33,
                                                                           "\0\0\0\x1A"
                                                                           "eXIf"s +
                                                                               tiff + "crc."));
    const view::Pixels shown = must(view::read_image(png));
    EXPECT_THAT((Rgba{shown.at(0, 0)[0], shown.at(0, 0)[1], shown.at(1, 0)[0], shown.at(1, 0)[1]}),
                ElementsAre(x, y, next_x, next_y));
  }
}

TEST_F(ExportOptions, AHugeImageIsCheckedWithoutItsPixels) {
  using namespace std::string_literals;
  // Its header claims 16384 by 16128, so decoding it would fail.
  const std::string png = view::encode_png(pattern(2, 2)).replace(16, 8, "\0\0\x40\0\0\0\x3F\0"s);
  view::check_image(must(view::probe_image(folder.write("a.png", png))), warnings);
  EXPECT_EQ(to_string(warnings), "");
  view::check_image(must(view::probe_image(folder.write("a.png", png.substr(0, 50)))), warnings);
  EXPECT_THAT(to_string(warnings), HasSubstr("a.png: it is cut short"));
}

}  // namespace
}  // namespace cardtree::test
