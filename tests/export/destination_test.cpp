#include <csignal>
#include <cstdio>

#include "app/export/destination.hpp"
#include "tests/export/author.hpp"

namespace cardtree::test {
namespace {

namespace fs = std::filesystem;

TEST(ExportDestination, ReplacesAnEarlierExportAndKeepsWhatWasPutBesideIt) {
  const Author author;
  fs::create_directory(author.path() / "out");
  author.exported("linux", "out/");
  author.write("out/.git/HEAD", "mine");
  author.write("out/manual.pdf", "mine");
  author.exported("web", "out");
  author.exported("web", "fresh");
  Tree expected = tree_of(author.path() / "fresh");
  expected[".git/HEAD"] = expected["manual.pdf"] = "mine";
  EXPECT_TRUE(tree_of(author.path() / "out") == expected);

  author.write("out/icon.png", "mine");
  EXPECT_TRUE(fails(author.run("linux", "out"), 1, "icon.png is no part of the earlier export"));
  expected["icon.png"] = "mine";
  EXPECT_TRUE(tree_of(author.path() / "out") == expected);
}

TEST(ExportDestination, IsNamedAfterThePacksFolderByDefault) {
  Author author;
  EXPECT_EQ(author.exported("web", "", {}, "./game/")["out"].text(), "game-web");
  EXPECT_TRUE(fs::exists(author.path() / "game-web/index.html"));

  author.wrapper = {"env", "-C", "game", "CARDTREE_PLAYERS=../players"};
  author.exported("linux", "", {}, ".");
  EXPECT_TRUE(fs::exists(author.path() / "game-linux/game.json"));
}

TEST(ExportDestination, AGameWithNoNameGetsAWarning) {
  const Author author;
  EXPECT_EQ(author.run("linux", "out").err, "");
  author.write_pack("");
  EXPECT_THAT(author.run("linux", "out").err, testing::HasSubstr("so it is called 'moths'"));
}

TEST(ExportDestination, CtrlCWaitsForTheLastMoves) {
  const auto interrupted = [] {
    std::signal(SIGINT, SIG_DFL);
    const OnInterrupt clean_up{[] { std::fputs("cleaned up", stderr); }};
    without_interrupt([] {
      std::raise(SIGINT);
      std::fputs("moved, ", stderr);
    });
  };
  EXPECT_EXIT(interrupted(), testing::KilledBySignal(SIGINT), "moved, cleaned up");
}

TEST(ExportDestination, LeavesWhatIsNoExportAsItIs) {
  const Author author;
  author.write("papers/thesis.txt", "mine");
  author.write("other/game.json", R"({"files": ["thesis.txt"]})");
  author.write("photos.zip", "mine");
  const Tree before = tree_of(author.path());
  for (const auto& [out, why] : {std::pair{"papers", "is not an export"},
                                 {"other", "is not an export"},
                                 {"photos.zip", "is not an export"},
                                 {"papers/thesis.txt", "is a file"},
                                 {"papers/thesis.txt/in", "cannot make the folder"},
                                 {"game", "lies in the pack 'moths'"},
                                 {"game/assets/site", "lies in the pack 'moths'"},
                                 {".", "holds the pack 'moths'"}}) {
    EXPECT_TRUE(fails(author.run("linux", out), 1, why));
  }
  EXPECT_TRUE(tree_of(author.path()) == before);
}

TEST(ExportDestination, LeavesAnEarlierExportWholeWhenTheDiskIsFull) {
  Author author;
  author.exported("linux", "out");
  author.exported("linux", "out.zip");
  author.write_pack(R"("name": "Renamed",)");
  const Tree before = tree_of(author.path());
  // The Japanese font is larger, and it is written after much else.
  author.wrapper = {"prlimit", "--fsize=2000000"};
  for (const char* out : {"out", "out.zip", "new/deep/out"}) {
    EXPECT_TRUE(fails(author.run("linux", out), 1, "File too large"));
  }
  EXPECT_TRUE(tree_of(author.path()) == before);
  EXPECT_FALSE(fs::exists(author.path() / "new"));
}

TEST(ExportDestination, LeavesNothingBehindAtCtrlC) {
  const ScratchFolder folder;
  const Content content = load_folder("tests/cli/pack");
  const auto interrupted = [&] {
    std::signal(SIGINT, SIG_DFL);
    const auto destination = must(app::Destination::open(folder.path() / "new/out", content));
    must(destination->write_draft("copy", {{"a/b/c.txt", {.bytes = "text"}}}));
    std::raise(SIGINT);
  };
  EXPECT_EXIT(interrupted(), testing::KilledBySignal(SIGINT), "");
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(ExportDestination, ZipsTheSameFilesWithTheirExecutableBit) {
  const Author author;
  author.write_pack(R"("name": "나방",)");
  for (const auto& [platform, inside] :
       {std::pair<std::string, std::string>{"linux", "나방"}, {"web", "."}}) {
    author.exported(platform, platform);
    author.exported(platform, "game/all.ZIP");
    const fs::path unzipped = author.path() / "unzipped" / platform;
    fs::create_directories(unzipped);
    ASSERT_EQ(run_process({"env", "LC_ALL=C.UTF-8", "unzip", "-q", author.path() / "game/all.ZIP",
                           "-d", unzipped})
                  .status,
              0);
    EXPECT_TRUE(tree_of(unzipped / inside) == tree_of(author.path() / platform));
  }
  const auto runs = [&](const char* file) {
    return (fs::status(author.path() / "unzipped/linux/나방" / file).permissions() &
            fs::perms::owner_exec) != fs::perms::none;
  };
  EXPECT_TRUE(runs("나방"));
  EXPECT_FALSE(runs("game.json"));
}

}  // namespace
}  // namespace cardtree::test
