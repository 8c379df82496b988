#include "core/base/files.hpp"
#include "tests/fuzz/exercise.hpp"
#include "tests/replay/yard.hpp"

namespace cardtree::test {
namespace {

const std::filesystem::path kFuzzFolder = CARDTREE_SOURCE_DIR "/tests/fuzz";

/// A finding is named after its target: `pack-…`, `expression-…` or `replay-…`.
void exercise_finding(const std::filesystem::path& file) {
  const std::string name = file.filename().string();
  if (name.starts_with("replay")) {
    fuzz::exercise_replay(text_of(file));
  } else if (name.starts_with("expression")) {
    fuzz::exercise_expression(text_of(file), fuzz::Depth::quick);
    fuzz::exercise_expression(text_of(file), fuzz::Depth::thorough);
  } else {
    fuzz::exercise_pack(text_of(file), fuzz::Depth::quick);
    fuzz::exercise_pack(text_of(file), fuzz::Depth::thorough);
  }
  std::_Exit(0);
}

TEST(FuzzInputs, NoSeedOrFindingStopsTheProgram) {
  std::vector<std::filesystem::path> files{kFuzzFolder / "seeds/mechanics.json",
                                           kFrozen / "replays/replay.json"};
  std::error_code none_yet;
  for (const auto& entry :
       std::filesystem::directory_iterator{kFuzzFolder / "findings", none_yet}) {
    files.push_back(entry.path());
  }
  for (const std::filesystem::path& file : files) {
    EXPECT_EXIT(exercise_finding(file), testing::ExitedWithCode(0), "") << file;
  }
}

TEST(FuzzSeeds, EachIsSoundSoThatItsMutantsReachTheRules) {
  for (const std::filesystem::path& file : json_files_under(kFuzzFolder / "seeds")) {
    // The largest needs the real std.
    const fuzz::Depth depth =
        file.stem() == "mechanics" ? fuzz::Depth::thorough : fuzz::Depth::quick;
    const Content content = must(fuzz::load_on_std(must(read_json(file)), depth));
    EXPECT_EQ(to_string(Encounter::link(content, "z").errors()), "") << file;
  }
  std::ifstream expressions{kFuzzFolder / "seeds/expressions.txt"};
  for (std::string line; std::getline(expressions, line);) {
    EXPECT_TRUE(fuzz::ExpressionChecker::accepts(line.substr(1))) << line;
  }
}

}  // namespace
}  // namespace cardtree::test
