#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tests/view/support/viewer.hpp"
#include "view/animation/left_behind.hpp"
#include "view/animation/playback.hpp"
#include "view/looks/art.hpp"

namespace cardtree::test {
namespace {

std::string loop_name(const std::optional<view::Loop>& loop) {
  return loop ? loop->file.stem().string() : "";
}

std::string loop_names(const view::Soundtrack& soundtrack) {
  return loop_name(soundtrack.music) + "+" + loop_name(soundtrack.ambience);
}

/// A duel whose card has these parts, with the sounds `a`, `b` and `c`. Nothing here decodes them.
Content load_noisy_pack(const ScratchFolder& folder, const std::string& parts,
                        const std::string& sounds) {
  for (const char* file : {"assets/a.ogg", "assets/b.ogg", "assets/c.wav"}) {
    folder.write(file, "");
  }
  return load_pack(
      folder, duel_sections("", R"({"parts": [)" + parts + "]}") + R"("sounds": {)" + sounds + "}");
}

TEST(SoundVariety, PicksFilesAndPitchesThatFollowFromTheCommandsAlone) {
  const ScratchFolder folder;
  const Content content =
      load_noisy_pack(folder, R"({"ms": 10, "repeat": 40, "sound": {"name": "any", "pitch": 0.5}})",
                      R"("any": {"file": ["a.ogg", "b.ogg", "c.wav"], "vary": 12})");
  const auto listen = [&](Millis frame) {
    Viewer viewer{content};
    static_cast<void>(viewer.stage.take_sounds());
    viewer.play("play test 0");
    std::vector<std::pair<std::string, float>> heard;
    for (Millis step = 0; viewer.animator.busy(); step = frame) {
      viewer.animator.advance(step);
      for (const view::SoundEvent& sound : viewer.stage.take_sounds()) {
        if (sound.file.stem().string().size() == 1) {
          heard.emplace_back(sound.file.stem().string(), sound.pitch);
        }
      }
    }
    return heard;
  };
  const auto heard = listen(10);
  ASSERT_EQ(heard.size(), 40);
  EXPECT_EQ(listen(3), heard);
  std::set<std::string> files;
  std::set<float> pitches;
  for (const auto& [file, pitch] : heard) {
    files.insert(file);
    pitches.insert(pitch);
  }
  EXPECT_THAT(files, testing::ElementsAre("a", "b", "c"));
  EXPECT_THAT(*pitches.begin(), testing::AllOf(testing::Ge(0.25F), testing::Lt(0.35F)));
  EXPECT_THAT(*pitches.rbegin(), testing::AllOf(testing::Gt(0.7F), testing::Le(1)));
}

TEST(Soundtrack, APartsChoiceHoldsAfterASeekASkipAndContinue) {
  const ScratchFolder folder;
  const Content content =
      load_noisy_pack(folder, R"({"ms": 900, "music": {"name": "b", "at": 300, "ms": 50},
                  "ambience": {"name": "none", "at": 600}})",
                      R"("a": {"music_for": "battle"}, "c": {"ambience_for": ["battle", "menu"]})");
  Viewer viewer{content};
  const view::Playback& playback = viewer.animator.playback();
  EXPECT_EQ(loop_names(view::soundtrack_for(viewer.animator.looks(), view::SoundtrackUse::menu)),
            "+c");
  viewer.play("play test 0");
  for (const auto& [time, names] :
       std::vector<std::pair<Millis, std::string>>{{600, "b+"}, {299, "a+c"}, {300, "b+c"}}) {
    viewer.seek(time);
    EXPECT_EQ(loop_names(playback.soundtrack()), names) << time;
  }
  EXPECT_EQ(playback.soundtrack().music.value_or(view::Loop{}).fade, 50);
  viewer.play("end");
  viewer.animator.skip();
  EXPECT_EQ(loop_names(playback.soundtrack()), "b+");
  viewer.animator.seek(0);
  EXPECT_EQ(loop_names(playback.soundtrack()), "a+c");

  Recording recording = must(Recording::start(viewer.battle.encounter(), 0));
  must(recording.apply(must(parse_commands("play test 0")).front()));
  EXPECT_EQ(loop_names(playback.soundtrack(
                view::left_behind_by(recording, viewer.animator.looks()).back().soundtrack)),
            "b+");
}

TEST(Soundtrack, AMissingOneIsAWarningAndChangesNothing) {
  const ScratchFolder folder;
  Viewer viewer{
      load_noisy_pack(folder, R"({"ms": 9, "music": "bb"})", R"("a": {"music_for": "battle"})")};
  EXPECT_THAT(to_string(viewer.animator.looks().warnings()),
              testing::HasSubstr("there is no sound 'bb'"));
  viewer.play("play test 0");
  viewer.animator.skip();
  EXPECT_EQ(loop_names(viewer.animator.playback().soundtrack()), "a+");
}

}  // namespace
}  // namespace cardtree::test
