#include "app/cli/program_file.hpp"

#include <gtest/gtest.h>

#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

TEST(ProgramFile, IsFoundAsAShellFindsIt) {
  namespace fs = std::filesystem;
  const ScratchFolder root;
  const fs::path program = fs::canonical(root.write("opt/bin/game", ""));
  fs::permissions(program, fs::perms::owner_all);
  const fs::path not_a_program = root.write("notes/game", "");
  const fs::path link = root.path() / "game";
  fs::create_symlink(program, link);
  const std::string notes = not_a_program.parent_path().string();

  EXPECT_EQ(app::find_program("game", notes + ":" + root.path().string()), program);
  EXPECT_EQ(app::find_program(link.string(), ""), program);
  EXPECT_EQ(app::find_program("game", notes), fs::path{});
}

}  // namespace
}  // namespace cardtree::test
