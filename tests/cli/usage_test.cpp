#include <fstream>
#include <sstream>

#include "tests/cli/program.hpp"

namespace cardtree::test {
namespace {

/// The first word of each line under "Subcommands:".
std::vector<std::string> listed_commands() {
  std::istringstream help{run_cardtree({"--help"}).out};
  std::vector<std::string> names;
  bool listing = false;
  for (std::string line; std::getline(help, line);) {
    if (!line.starts_with("  ")) {
      listing = line == "Subcommands:" || line == "SUBCOMMANDS:";
    } else if (listing && line[2] != ' ') {
      names.push_back(line.substr(2, line.find(' ', 2) - 2));
    }
  }
  return names;
}

TEST(Usage, EveryCommandShowsAnExample) {
  const std::vector<std::string> commands = listed_commands();
  EXPECT_GE(commands.size(), 2);
  for (const std::string& command : commands) {
    const Finished help = run_cardtree({command, "--help"});
    EXPECT_EQ(help.status, 0);
    EXPECT_TRUE(says(help.out, "cardtree " + command + " "));
    EXPECT_TRUE(says(help.out, "Example"));
  }
}

std::string whole_manual() {
  std::ostringstream manual;
  for (const auto& page : std::filesystem::directory_iterator{CARDTREE_SOURCE_DIR "/docs"}) {
    if (page.path().extension() == ".md") {
      manual << std::ifstream{page.path()}.rdbuf();
    }
  }
  return manual.str();
}

TEST(Usage, TheManualNamesEveryCommandAndFlag) {
  const std::string manual = whole_manual();
  for (const std::string& command : listed_commands()) {
    EXPECT_NE(manual.find("| `" + command), std::string::npos) << command;
    std::istringstream help{run_cardtree({command, "--help"}).out};
    for (std::string line; std::getline(help, line);) {
      std::string flag;
      std::istringstream{line} >> flag;
      if (flag.starts_with("--")) {
        EXPECT_NE(manual.find(flag), std::string::npos) << command << " " << flag;
      }
    }
  }
}

TEST(Usage, VersionNamesTheProgramAndItsFormats) {
  const Finished version = run_cardtree({"--version"});
  EXPECT_EQ(version.status, 0);
  for (const char* part : {"cardtree 1.", "pack format 2", "replay format 1", "rules version 2"}) {
    EXPECT_TRUE(says(version.out, part));
  }
}

TEST(Usage, MistakesGiveStatusTwo) {
  EXPECT_TRUE(fails(run_cardtree({}), 2, "name a command"));
  EXPECT_TRUE(fails(run_cardtree({"rnu", "sample"}), 2, "did you mean 'run'"));
  EXPECT_TRUE(fails(run_cardtree({"run"}), 2, "BATTLE"));
  EXPECT_TRUE(fails(run_cardtree({"check"}), 2, "DIR"));
  EXPECT_TRUE(fails(run_drill({"--sede", "1"}), 2, "--sede"));
  EXPECT_TRUE(fails(run_drill({"--seed"}), 2, "--seed"));
  EXPECT_TRUE(fails(run_drill({"--bot", "clever"}), 2, "random|greedy|learned|search"));
  EXPECT_TRUE(fails(run_drill({"--playouts", "0"}), 2, "from 1 to"));
  EXPECT_TRUE(fails(run_drill({"--seed", "1", "--seed", "2"}), 2, "--seed"));
}

TEST(Usage, AMistakePointsToHelpOnLinesOfItsOwn) {
  EXPECT_TRUE(says(run_cardtree({}).err, run_cardtree({"--help"}).out));
  EXPECT_TRUE(says(run_cardtree({"run"}).err, "\n      = see 'cardtree run --help'\n"));
}

TEST(Usage, ASeedIsAnyUnsigned64BitNumber) {
  const Json largest = printed_json(run_drill({"--seed", "18446744073709551615", "--json"}));
  EXPECT_EQ(largest["seed"].text(), "18446744073709551615");
  for (const char* seed : {"18446744073709551616", "-1", "1.5", "7x", "0x10", ""}) {
    EXPECT_TRUE(fails(run_drill({"--seed", seed}), 2, "--seed")) << seed;
  }
}

TEST(Usage, APackFlagTakesOneFolderWhereverItStands) {
  EXPECT_EQ(run_cardtree({"run", "--pack", kYard, "drill"}).status, 0);
}

TEST(Usage, AFullDiskIsAFailure) {
  const Finished run =
      run_process({"sh", "-c", "\"$0\" run sample >/dev/full", cardtree_program()});
  EXPECT_TRUE(fails(run, 1, "cannot write"));
}

}  // namespace
}  // namespace cardtree::test
