#include <gmock/gmock.h>

#include <csignal>
#include <fstream>
#include <iterator>
#include <map>

#include "core/base/file_batch.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/background.hpp"
#include "tests/support/loading.hpp"

// What a full disk or Ctrl-C leaves behind.
namespace cardtree::test {
namespace {

class Writing : public testing::Test {
 protected:
  using Files = std::map<std::string, std::string>;

  [[nodiscard]] std::string at(const std::string& name) const { return folder.path() / name; }

  /// Everything in the folder, hidden or not, with each file's text.
  [[nodiscard]] Files files() const {
    Files found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{folder.path()}) {
      std::string& text = found[entry.path().lexically_relative(folder.path())];
      if (entry.is_regular_file()) {
        std::ifstream in{entry.path()};
        text.assign(std::istreambuf_iterator{in}, {});
      }
    }
    return found;
  }

  /// The status of a command whose files cannot grow past 512 bytes.
  static int on_full_disk(std::vector<std::string> words) {
    words.insert(words.begin(), {"sh", "-c", R"(ulimit -f 1; exec "$0" "$@" >/dev/null 2>&1)",
                                 cardtree_program()});
    return run_process(words).status;
  }

  static bool can_render() { return run_cardtree({"render", "--help"}).status == 0; }

  ScratchFolder folder;
};

TEST_F(Writing, AFullDiskLeavesEverythingAsItWas) {
  const ScratchFolder pack;
  pack.write("pack.json", R"({"pack": {"id": "p", "format": 1}, "battles": {")" +
                              std::string(600, 'b') +
                              R"(": {"heroes": [{"hp": 9}], "enemies": [{"hp": 9}]}}})");
  std::vector<std::vector<std::string>> commands{
      {"schema", "--out", at("a.json")},
      {"sim", "drill", "--pack", kYard, "--battles", "2", "--report", at("a.html")},
      {"test", pack.path(), "--battles", "1", "--junit", at("a.xml")},
      {"new", at("deep/pack")},
      {"atlas", CARDTREE_DATA_DIR "/sample/assets/icons.json", "--unpack", folder.path()}};
  if (can_render()) {
    for (const char* name : {"a.png", "a.gif", "a.mp4"}) {
      commands.push_back({"render", "drill", "--pack", kYard, "--size", "160x90", "--fps", "1",
                          "--out", at(name)});
    }
  }
  for (const char* name : {"a.json", "a.html", "a.xml", "a.png", "a.gif", "a.mp4", "0.png"}) {
    folder.write(name, "precious");
  }
  const Files before = files();
  for (const auto& command : commands) {
    EXPECT_EQ(on_full_disk(command), 1) << command.back();
    EXPECT_EQ(files(), before) << command.back();
  }
}

TEST_F(Writing, AFailedWriteToStandardOutputFails) {
  for (const char* word : {"--help", "--version", "text", "schema"}) {
    EXPECT_TRUE(
        fails(run_process({"sh", "-c", R"(exec "$0" "$1" >/dev/full)", cardtree_program(), word}),
              1, "cannot write to standard output"));
  }
}

TEST_F(Writing, ASignalRemovesTheDraftsOfABatch) {
  folder.write("a", "precious");
  const Files before = files();
  const auto write_until = [&](int signal) {
    std::signal(signal, SIG_DFL);
    FileBatch batch;
    must(batch.add(at("a"), "new"));
    must(batch.add_folder(at("deep/down")));
    must(batch.add(at("deep/down/b"), "new"));
    std::raise(signal);
  };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    EXPECT_EXIT(write_until(signal), testing::KilledBySignal(signal), "");
    EXPECT_EQ(files(), before);
  }
}

TEST_F(Writing, ABatchReplacesItsFilesOnlyWhenCommitted) {
  folder.write("a", "old");
  FileBatch batch;
  must(batch.add(at("a"), "new"));
  EXPECT_EQ(files().at("a"), "old");
  must(batch.commit());
  EXPECT_EQ(files(), (Files{{"a", "new"}}));
}

TEST_F(Writing, CtrlCDuringAFilmLeavesTheEarlierOne) {
  if (!can_render()) {
    GTEST_SKIP() << "this build has no render";
  }
  folder.write("a.mp4", "precious");
  const Files before = files();
  Background render{{"env", "--default-signal=INT", cardtree_program(), "render", "sample", "--bot",
                     "random", "--from", "0", "--fps", "120", "--size", "160x90", "--out",
                     at("a.mp4")}};
  wait_until("the draft has a frame", [&] {
    const Files now = files();
    return now.size() > 1 && !now.begin()->second.empty();
  });
  render.signal(SIGINT);
  EXPECT_EQ(render.finish().status, 128 + SIGINT);
  EXPECT_EQ(files(), before);
}

TEST_F(Writing, AGifHasNoFrameTooShortForPlayers) {
  if (!can_render()) {
    GTEST_SKIP() << "this build has no render";
  }
  ASSERT_EQ(run_cardtree({"render", "drill", "--pack", kYard, "--size", "16x16", "--fps", "60",
                          "--out", at("a.gif")})
                .status,
            0);
  const std::string gif = files().at("a.gif");
  // Each frame's control block: three fixed bytes, its flags, and its delay in hundredths.
  constexpr std::string_view kControlBlock = "\x21\xF9\x04";
  std::vector<int> delays;
  for (std::size_t block = gif.find(kControlBlock); block < gif.size();
       block = gif.find(kControlBlock, block + 1)) {
    delays.push_back(gif.at(block + 4));
  }
  EXPECT_THAT(delays, testing::AllOf(testing::SizeIs(testing::Gt(30U)), testing::Each(2)));
}

}  // namespace
}  // namespace cardtree::test
