#include "core/base/files.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "core/base/generator.hpp"
#include "core/session/local_session.hpp"
#include "core/session/saves.hpp"
#include "tests/replay/yard.hpp"

namespace cardtree::test {
namespace {

namespace fs = std::filesystem;

std::ptrdiff_t files_in(const fs::path& folder) {
  return std::distance(fs::directory_iterator{folder}, {});
}

TEST(WriteAtomically, FollowsALinkAndKeepsPermissions) {
  const ScratchFolder folder;
  const fs::path real = folder.write("real.json", "old");
  fs::permissions(real, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("real.json", folder.path() / "link.json");
  must(write_atomically(folder.path() / "link.json", "new"));
  EXPECT_EQ(text_of(real), "new");
  EXPECT_EQ(fs::status(real).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(files_in(folder.path()), 2);
}

TEST(WriteAtomically, NamesAPathThatCannotBeWritten) {
  const ScratchFolder folder;
  for (const fs::path& path : {folder.path(), folder.path() / "absent" / "x.json"}) {
    EXPECT_THAT(to_string(write_atomically(path, "x").errors()), testing::HasSubstr(path.string()));
  }
}

TEST(WriteAtomically, ADiskThatFillsSpoilsNothing) {
  const ScratchFolder folder;
  const fs::path file = folder.write("save.json", "earlier");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{100, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const Result<void> written = write_atomically(file, std::string(1000, 'x'));
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  EXPECT_FALSE(written);
  EXPECT_EQ(text_of(file), "earlier");
  EXPECT_EQ(files_in(folder.path()), 1);
}

TEST(UserFolder, FollowsTheEnvironment) {
  const ScratchFolder folder;
  setenv("XDG_DATA_HOME", folder.path().c_str(), 1);
  EXPECT_EQ(must(user_folder()), folder.path() / "cardtree");
  EXPECT_TRUE(fs::is_directory(folder.path() / "cardtree"));
  unsetenv("XDG_DATA_HOME");
}

/// Gives commands for ever, and writes a byte to `done` after each has been saved.
[[noreturn]] void play_until_killed(const Recording& start, const fs::path& file, int done) {
  LocalSession session{start, {.save_file = file}};
  while (write(done, "x", 1) == 1) {
    session.request(Command{});
  }
  std::_Exit(1);
}

/// Whether the draft holds more than the file, as it does between its update and the swap.
bool is_ahead(const fs::path& draft, const fs::path& file) {
  std::error_code absent;
  const std::uintmax_t size = fs::file_size(draft, absent);
  return !absent && size > fs::file_size(file);
}

/// Stops the child in the middle of a write. False if no such moment came.
bool stop_in_mid_write(pid_t child, const fs::path& draft, const fs::path& file) {
  for (int look = 0; look < 1'000'000; ++look) {
    if (is_ahead(draft, file)) {
      kill(child, SIGSTOP);
      waitpid(child, nullptr, WUNTRACED);
      if (is_ahead(draft, file)) {
        return true;
      }
      kill(child, SIGCONT);
    }
    usleep(20);
  }
  return false;
}

TEST(Autosave, CtrlCLeavesNoDraft) {
  const Yard yard;
  const Recording start = yard.record("drill");
  const fs::path file = yard.write("saves/save.json", "");
  const pid_t child = fork();
  ASSERT_GE(child, 0);
  if (child == 0) {
    std::signal(SIGINT, SIG_DFL);
    LocalSession session{start, {.save_file = file}};
    session.request(Command{});
    if (files_in(file.parent_path()) == 2) {
      std::raise(SIGINT);
    }
    std::_Exit(1);
  }
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_TRUE(WIFSIGNALED(status));
  EXPECT_EQ(files_in(file.parent_path()), 1);
  EXPECT_EQ(must(read_replay(file)).steps.size(), 2);
}

TEST(Autosave, TwoHundredKillsLoseNoFinishedCommand) {
  const Yard yard;
  const Recording start = yard.record("drill");
  const Content content = start.battle().encounter().content();
  const fs::path file = yard.write("saves/save.json", "");
  Generator dice{7};
  int mid_write = 0;
  for (int kill_count = 0; kill_count < 200; ++kill_count) {
    int pipe_ends[2];
    ASSERT_EQ(pipe(pipe_ends), 0);
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) {
      play_until_killed(start, file, pipe_ends[1]);
    }
    close(pipe_ends[1]);
    char byte = 0;
    ASSERT_EQ(read(pipe_ends[0], &byte, 1), 1);
    // Half of the kills fall inside a write, and half fall anywhere.
    const fs::path draft = file.parent_path() / ".save.json.part";
    const bool aimed = kill_count % 2 == 0;
    const bool stopped = aimed && stop_in_mid_write(child, draft, file);
    if (!aimed) {
      usleep(dice.below(8000));
    }
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    std::size_t finished = 0;
    while (read(pipe_ends[0], &byte, 1) == 1) {
      ++finished;
    }
    close(pipe_ends[0]);
    ASSERT_EQ(stopped, aimed) << "the child was never seen writing";
    mid_write += is_ahead(draft, file) ? 1 : 0;

    const std::size_t saved = must(Recording::resume(must(read_replay(file)), content)).commands();
    ASSERT_TRUE(saved == finished || saved == finished + 1) << saved << " of " << finished;
    ASSERT_LE(files_in(file.parent_path()), 2);
  }
  EXPECT_GE(mid_write, 100);
}

}  // namespace
}  // namespace cardtree::test
