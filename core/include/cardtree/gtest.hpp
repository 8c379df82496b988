#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "cardtree/replay.hpp"

/// Makes a GoogleTest case of each `.json` file under a folder. Use it at namespace scope:
///
///     CARDTREE_REPLAY_TESTS(Replays, "tests/replays");
///     CARDTREE_REPLAY_TESTS(Balance, "tests/replays", {.packs = {"frost"}, .options = options});
#define CARDTREE_REPLAY_TESTS(suite, ...)                    \
  [[maybe_unused]] static const int cardtree_tests_##suite = \
      ::cardtree::register_replay_tests({#suite, __FILE__, __LINE__}, __VA_ARGS__)

namespace cardtree {

struct ReplayTestOptions {
  /// With none, each replay plays by its stored rules.
  std::vector<std::filesystem::path> packs{};
  /// The game's native actions; with `packs`, also the folder that holds `std`.
  LoadOptions options{};
};

/// `EXPECT_TRUE(replay_verifies("bug.json"))` prints the whole report of a difference.
inline testing::AssertionResult replay_verifies(const std::filesystem::path& file,
                                                const ReplayTestOptions& how = {}) {
  const auto check = [&]() -> Result<void> {
    const Result<Replay> replay = read_replay(file);
    if (!replay) {
      return replay.errors();
    }
    if (how.packs.empty()) {
      return verify(*replay, how.options);
    }
    const Result<Content> today = Content::load(how.packs, how.options);
    return today ? verify(*replay, *today, how.options) : today.errors();
  };
  const Result<void> verdict = check();
  return verdict ? testing::AssertionSuccess()
                 : testing::AssertionFailure() << to_string(verdict.errors());
}

namespace detail {

struct TestSuiteSite {
  const char* name;
  const char* file;
  int line;
};

class ReplayTest : public testing::Test {
 public:
  ReplayTest(std::filesystem::path file, ReplayTestOptions how)
      : file_(std::move(file)), how_(std::move(how)) {}
  void TestBody() override {  // NOLINT(readability-identifier-naming)
    ASSERT_FALSE(std::filesystem::is_directory(file_)) << "there is no replay in " << file_;
    EXPECT_TRUE(replay_verifies(file_, how_));
  }

 private:
  std::filesystem::path file_;
  ReplayTestOptions how_;
};

}  // namespace detail

/// What the macro calls. A folder with no replay gives one test, which fails.
inline int register_replay_tests(const detail::TestSuiteSite& suite,
                                 const std::filesystem::path& folder,
                                 const ReplayTestOptions& how = {}) {
  std::set<std::filesystem::path> files;
  std::error_code error;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{folder, error}) {
    if (entry.path().extension() == ".json") {
      files.insert(entry.path());
    }
  }
  if (files.empty()) {
    files.insert(folder);
  }
  std::set<std::string> names;
  for (const std::filesystem::path& file : files) {
    std::string name = file.lexically_relative(folder).replace_extension().generic_string();
    std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    while (!names.insert(name).second) {
      name += '_';
    }
    testing::RegisterTest(suite.name, name.c_str(), nullptr, nullptr, suite.file, suite.line,
                          [file, how] { return new detail::ReplayTest{file, how}; });
  }
  return static_cast<int>(files.size());
}

}  // namespace cardtree
