#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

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
