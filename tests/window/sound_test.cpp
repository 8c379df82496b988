#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "tests/support/process.hpp"
#include "tests/window/battle_driver.hpp"
#include "view/assets/sound_file.hpp"
#include "view/platform/audio_device.hpp"

namespace cardtree::test {
namespace {

using namespace std::string_literals;
using gui::AudioDevice;

/// Mono, at 44,100 frames a second.
std::string wave_file(char encoding, char bits, const std::string& data) {
  return "RIFF\0\0\0\0WAVEfmt \x10\0\0\0"s + encoding + "\0\x01\0\x44\xAC\0\0\0\0\0\0\0\0"s + bits +
         "\0data\xFF\xFF\xFF\xFF"s + data;
}

TEST(SoundFile, ReadsEveryCommonDepth) {
  const ScratchFolder folder;
  for (const std::string& bytes :
       {wave_file(1, 8, "\xC0"), wave_file(1, 16, "\0\x40"s), wave_file(1, 24, "\0\0\x40"s),
        wave_file(3, 32, "\0\x01\0\x3F"s)}) {
    EXPECT_THAT(must(view::SoundFile::open(folder.write("a.wav", bytes))).read(10),
                testing::ElementsAre(testing::AnyOf(16383, 16384)));
  }
}

TEST(AudioDevice, PlaysAHitAtTheVolumeSet) {
  BattleDriver player{"basics"};
  static_cast<void>(player.controller.take_sounds());
  player.keys(U"1\n");
  std::vector<view::SoundEvent> sounds;
  while (sounds.empty() && !player.controller.idle()) {
    player.controller.update(20);
    sounds = player.controller.take_sounds();
  }
  ASSERT_FALSE(sounds.empty());

  const auto loudest_at = [&](float volume) {
    AudioDevice audio{AudioDevice::Loopback{}};
    audio.set_volume(volume);
    audio.play(sounds.front());
    return std::ranges::max(audio.take_samples(8000));
  };
  const int full = loudest_at(1);
  EXPECT_GT(full, 200);
  EXPECT_NEAR(loudest_at(0.5F), full / 4.0, full / 20.0);
  EXPECT_LE(loudest_at(0), 1);
}

/// A file whose every sample is the same, so that the mix shows its gain and any gap.
std::filesystem::path level_file(const ScratchFolder& folder, const char* name, char high_byte,
                                 std::size_t frames) {
  std::string data(2 * frames, '\0');
  for (std::size_t frame = 0; frame < frames; ++frame) {
    data[2 * frame + 1] = high_byte;
  }
  return folder.write(name, wave_file(1, 16, data));
}

/// Updates the device 20 times a second for this long, and gives what it mixed.
std::vector<short> listen_to(AudioDevice& audio, Millis time) {
  std::vector<short> heard;
  for (; time > 0; time -= 50) {
    audio.update(50);
    const std::vector<short> more = audio.take_samples(2205);
    heard.insert(heard.end(), more.begin(), more.end());
  }
  return heard;
}

const std::filesystem::path kSampleMusic = CARDTREE_DATA_DIR "/sample/assets/music";

TEST(SoundFile, SaysWhetherAFileWillPlay) {
  const ScratchFolder folder;
  EXPECT_TRUE(view::check_sound_file(kSampleMusic / "last_light.ogg"));
  for (const auto& file : {folder.write("a.ogg", "OggS, but no more"), folder.write("b.wav", ""),
                           folder.write("c.wav", wave_file(1, 16, "")), folder.path() / "d.wav"}) {
    EXPECT_THAT(to_string(view::check_sound_file(file).errors()),
                testing::HasSubstr("cannot play " + file.string()));
  }
}

TEST(SoundFile, DecodesAnOggToItsExactLengthAndStartsItAgain) {
  view::SoundFile file = must(view::SoundFile::open(kSampleMusic / "town_air.ogg"));
  const std::vector<std::int16_t> whole = file.read(600'000);
  ASSERT_EQ(whole.size(), 18 * 32'000 * 2);
  file.rewind();
  EXPECT_EQ(file.read(500), std::vector(whole.begin(), whole.begin() + 1000));
}

TEST(AudioDevice, LoopsWithNoGapAtItsOwnVolume) {
  const ScratchFolder folder;
  AudioDevice audio{AudioDevice::Loopback{}};
  const view::Loop loop{.file = level_file(folder, "a.wav", 0x40, 3001), .fade = 0};
  audio.play(view::Soundtrack{.music = loop});
  const int full = listen_to(audio, 100).back();
  EXPECT_GT(full, 4000);
  const auto [least, most] = std::ranges::minmax(listen_to(audio, 3000));
  EXPECT_NEAR(least, most, 8);

  audio.set_volume(1, 0.5F, 0);
  EXPECT_NEAR(listen_to(audio, 100).back(), full / 4.0, 8);
  audio.play(view::Soundtrack{.ambience = loop});
  EXPECT_NEAR(listen_to(audio, 1300).back(), 0, 2);
  audio.set_volume(0.5F, 0, 1);
  EXPECT_NEAR(listen_to(audio, 100).back(), full / 4.0, 8);
}

TEST(AudioDevice, CrossFadesAndGoesOnAfterAStall) {
  const ScratchFolder folder;
  AudioDevice audio{AudioDevice::Loopback{}};
  audio.play(
      view::Soundtrack{view::Loop{.file = level_file(folder, "a.wav", 0x40, 999), .fade = 0}});
  const int full = listen_to(audio, 100).back();
  audio.play(
      view::Soundtrack{view::Loop{.file = level_file(folder, "b.wav", '\xE0', 999), .fade = 1000}});
  EXPECT_NEAR(listen_to(audio, 500).back(), (full - full / 2.0) * std::sqrt(0.5), 8);
  EXPECT_NEAR(listen_to(audio, 500).back(), -full / 2.0, 8);

  EXPECT_NEAR(audio.take_samples(3 * 44'100).back(), 0, 2);
  EXPECT_NEAR(listen_to(audio, 100).back(), -full / 2.0, 8);
}

TEST(AudioDevice, StreamsALongSoundOnce) {
  const ScratchFolder folder;
  AudioDevice audio{AudioDevice::Loopback{}};
  audio.play(view::SoundEvent{level_file(folder, "a.wav", 0x40, std::size_t{3} * 44'100)});
  const std::vector<short> heard = listen_to(audio, 3500);
  EXPECT_NEAR(
      static_cast<double>(std::ranges::count_if(heard, [](short sample) { return sample > 2000; })),
      2 * 3 * 44'100, 400);
}

TEST(Soundtrack, ABattleNamesItsOwnOrHasTheGames) {
  for (const auto& [battle, music, ambience] :
       {std::tuple{"sample", "causeway", "marsh_air"}, {"beacon", "long_dark", "beacon_air"}}) {
    const BattleDriver player{battle, sample_content()};
    const view::Soundtrack playing = player.controller.soundtrack();
    EXPECT_EQ(playing.music.value_or(view::Loop{}).file.stem(), music);
    EXPECT_EQ(playing.ambience.value_or(view::Loop{}).file.stem(), ambience);
    AudioDevice audio{AudioDevice::Loopback{}};
    audio.play(playing);
    EXPECT_GT(std::ranges::max(listen_to(audio, 1500)), 1500);
  }
}

TEST(AudioDevice, WarnsOnceOfAFileThatIsNoSound) {
  const ScratchFolder folder;
  AudioDevice audio{AudioDevice::Loopback{}};
  const view::SoundEvent sound{folder.write("noise.wav", "RIFF")};
  audio.play(sound);
  audio.play(sound);
  const Diagnostics warnings = audio.take_warnings();
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_THAT(warnings.front().message, testing::HasSubstr("noise.wav"));
}

}  // namespace
}  // namespace cardtree::test
