#include <gtest/gtest.h>
#include <filesystem>
#include <string>

#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

TEST(ProgramFile, LeadsToTheDataHoweverAShellFindsTheProgram) {
  namespace fs = std::filesystem;
  const ScratchFolder root;
  const fs::path notes = root.write("notes/game", "").parent_path();
  const fs::path link = root.path() / "game";
  fs::create_symlink(cardtree_program(), link);

  // The first `game` on the PATH is no program, and the second is a link with no data beside it.
  const std::string path = "PATH=" + notes.string() + ":" + root.path().string();
  for (const std::string& name : {std::string{"game"}, link.string()}) {
    const Finished run = run_process(
        {"env", "-u", "CARDTREE_DATA", "-C", notes.string(), path, name, "run", "sample"});
    EXPECT_EQ(run.status, 0) << name << ": " << run.err;
  }
}

}  // namespace

}  // namespace cardtree::test
