#include "tests/export/author.hpp"
#include "view/assets/solid_area.hpp"
#include "view/canvas/painter.hpp"
#include "view/platform/audio_device.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;

TEST(LateFiles, APictureIsDrawnFromItsThumbnailAndThenFromItself) {
  const ScratchFolder folder;
  const std::string png = noisy_png(64, 40);
  const auto file = folder.write("moth.png", png);
  const view::Pixels real = must(view::read_image(file));
  folder.write("moth.png", view::encode_interim(view::interim_for(real, 8, {})));
  const view::SpriteFrame frame{
      .image = std::make_shared<view::Image>(must(view::probe_image(file))),
      .area = {0, 0, 64, 40},
      .width = 64,
      .height = 40};
  EXPECT_EQ(frame.image->width, 64);
  EXPECT_EQ(frame.image->height, 40);

  gui::Painter painter{must(gui::Fonts::shipped())};
  const auto uploads = [&] {
    painter.canvas().begin({1280, 720});
    painter.frame(frame, {0, 0, 64, 40});
    return painter.canvas().atlas().take_uploads();
  };
  // The atlas puts a border of four pixels round a picture.
  const view::Pixels blurred = uploads().at(0).image;
  EXPECT_GE(blurred.at(4 + 32, 4 + 20)[0], 190);
  EXPECT_LT(blurred.at(4 + 32, 4 + 20)[1], 64);
  EXPECT_EQ(blurred.at(4 + 63, 4 + 39)[3], 255);
  EXPECT_THAT(painter.take_absent_files(), ElementsAre(file));
  painter.look_again();
  EXPECT_TRUE(uploads().empty());

  folder.write("moth.png", png);
  // Another frame of the image may be drawn before the host tells that the file has come.
  const auto other = std::make_unique<view::SpriteFrame>(frame);
  painter.frame(*other, {0, 0, 64, 40});
  static_cast<void>(painter.canvas().atlas().take_uploads());
  painter.look_again();
  const view::Pixels drawn = uploads().at(0).image;
  EXPECT_TRUE(std::equal(real.at(0, 0), real.at(63, 0), drawn.at(4, 4)));
  EXPECT_THAT(painter.take_absent_files(), ElementsAre());
  EXPECT_EQ(to_string(painter.take_warnings()), "");
}

TEST(LateFiles, MusicIsSilentAndThenStarts) {
  const ScratchFolder folder;
  const auto file = folder.write("tune.wav", view::encode_interim({}));
  gui::AudioDevice audio{gui::AudioDevice::Loopback{}};
  const auto loudest = [&] {
    audio.update(view::kCrossFadeMs);
    return std::ranges::max(audio.take_samples(8000));
  };
  audio.play(view::Soundtrack{.music = view::Loop{file}});
  audio.play(view::SoundEvent{file});
  audio.look_again();
  EXPECT_LE(loudest(), 1);
  EXPECT_THAT(audio.take_absent_files(), ElementsAre(file));

  folder.write("tune.wav", bytes_of(CARDTREE_DATA_DIR "/std/assets/sounds/win.wav"));
  audio.look_again();
  EXPECT_GT(loudest(), 200);
  EXPECT_EQ(to_string(audio.take_warnings()), "");
}

TEST(LateFiles, AThemesFontIsPassedOverAndThenUsed) {
  const ScratchFolder folder;
  const auto file = folder.write("own.otf", view::encode_interim({}));
  const auto fonts = must(gui::Fonts::shipped());
  const gui::FontFile* shipped = fonts->font_for(gui::Typeface::body, U"A");
  fonts->use({.body = {{file}}});
  EXPECT_EQ(fonts->font_for(gui::Typeface::body, U"A"), shipped);
  EXPECT_THAT(fonts->take_absent_files(), ElementsAre(file));

  folder.write("own.otf", bytes_of(CARDTREE_DATA_DIR "/duel/fonts/LeagueSpartan-Medium.otf"));
  fonts->look_again();
  EXPECT_NE(fonts->font_for(gui::Typeface::body, U"A"), shipped);
  EXPECT_EQ(to_string(fonts->take_warnings()), "");
}

TEST(LateFiles, ADamagedInterimPictureIsAFaultLikeAnyOther) {
  const ScratchFolder folder;
  for (const char* facts :
       {"{}", R"({"width": 99999999999, "height": 1})", R"({"width": 8, "height": 8})"}) {
    const view::Interim damaged{must(parse_json(facts, "facts")), "no JPEG"};
    EXPECT_FALSE(view::read_image(folder.write("a.png", view::encode_interim(damaged))));
  }
}

}  // namespace
}  // namespace cardtree::test
