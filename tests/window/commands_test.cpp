#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>

#include "tests/support/process.hpp"
#include "tests/window/drill.hpp"
#include "view/assets/image.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

/// Runs cardtree on the test pack with no display, and with these variables set.
Finished run_headless(const std::vector<std::string>& arguments,
                      const std::vector<std::string>& variables = {}) {
  std::vector<std::string> words{"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"};
  words.insert(words.end(), variables.begin(), variables.end());
  words.emplace_back(CARDTREE_PROGRAM);
  words.insert(words.end(), arguments.begin(), arguments.end());
  words.insert(words.end(), {"--pack", kDrillPack});
  return run_process(words);
}

std::string first_bytes(const std::filesystem::path& file) {
  std::string bytes(8, '\0');
  std::ifstream{file, std::ios::binary}.read(bytes.data(), 8);
  return bytes;
}

TEST(Play, WithNoDisplayNamesTheCommandsThatNeedNone) {
  const Finished play = run_headless({"play", "duel"});
  EXPECT_EQ(play.status, 1);
  EXPECT_THAT(play.err, HasSubstr("no display"));
  EXPECT_THAT(play.err, HasSubstr("run, timeline, render"));
}

TEST(Play, NamesBadInputBeforeItLooksForADisplay) {
  EXPECT_THAT(run_headless({"play", "dual"}).err, HasSubstr("'duel'"));
  EXPECT_THAT(run_headless({"play", "duel", "--do", "play parry"}).err, HasSubstr("play parry"));
  EXPECT_THAT(run_headless({"play", "--replay", "absent.json"}).err, HasSubstr("absent.json"));
  EXPECT_EQ(run_headless({"play", "duel", "--replay", "absent.json"}).status, 2);
}

TEST(Render, GivesTheSamePixelsEachTimeAndOthersAtAnotherMoment) {
  const ScratchFolder folder;
  const auto at = [&](const char* time) {
    const auto file = folder.path() / "frame.png";
    EXPECT_EQ(run_headless({"render", "duel", "--do", "end", "--at", time, "--size", "301x200",
                            "--out", file})
                  .err,
              "");
    return must(view::read_image(file));
  };
  const view::Pixels first = at("500");
  EXPECT_EQ(first.width, 301);
  EXPECT_TRUE(at("500") == first);
  EXPECT_FALSE(at("600") == first);
}

TEST(Render, WritesFilmsUnderAnyName) {
  if (run_process({"env", "ffmpeg", "-version"}).status != 0) {
    GTEST_SKIP() << "ffmpeg is not installed";
  }
  const ScratchFolder folder;
  for (const auto& [name, mark] :
       {std::pair{"-a b; $c.gif", "GIF89a"}, std::pair{"film:1.MP4", "ftyp"}}) {
    const Finished render = run_headless(
        {"render", "duel", "--fps", "3", "--size", "161x91", "--out", folder.path() / name});
    EXPECT_EQ(render.status, 0) << render.err;
    EXPECT_THAT(first_bytes(folder.path() / name), HasSubstr(mark));
  }
}

TEST(Render, WithoutFfmpegSaysSoAndKeepsAnEarlierFilm) {
  const ScratchFolder folder;
  const auto film = folder.write("film.gif", "earlier!");
  const Finished render =
      run_headless({"render", "duel", "--out", film}, {"PATH=" + folder.path().string()});
  EXPECT_EQ(render.status, 1);
  EXPECT_THAT(render.err, HasSubstr("need ffmpeg"));
  EXPECT_EQ(first_bytes(film), "earlier!");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), 1);
}

TEST(Render, RefusesWhatItCannotWrite) {
  const ScratchFolder folder;
  EXPECT_EQ(run_headless({"render", "duel", "--out", folder.path() / "a.bmp"}).status, 2);
  EXPECT_EQ(run_headless({"render", "duel", "--out", folder.path() / "a.png", "--size", "9000x10"})
                .status,
            2);
  const Finished nowhere =
      run_headless({"render", "duel", "--out", folder.path() / "absent/a.png"});
  EXPECT_EQ(nowhere.status, 1);
  EXPECT_THAT(nowhere.err, HasSubstr("absent/a.png"));
}

}  // namespace
}  // namespace cardtree::test
