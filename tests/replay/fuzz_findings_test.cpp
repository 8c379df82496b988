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
    fuzz::exercise_expression(text_of(file));
  } else {
    fuzz::exercise_pack(text_of(file));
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

TEST(FuzzSeeds, TheSeedPackIsSoundSoThatItsMutantsReachTheRules) {
  const Json pack = must(read_json(kFuzzFolder / "seeds/mechanics.json"));
  const Content content = must(Content::from_json(std::vector{fuzz::std_rules(), pack}));
  EXPECT_EQ(to_string(Encounter::link(content, "z").errors()), "");
}

}  // namespace
}  // namespace cardtree::test
