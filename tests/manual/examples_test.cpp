#include <gtest/gtest.h>

#include <algorithm>
#include <iomanip>

#include "cardtree/content.hpp"
#include "tests/manual/page.hpp"
#include "tests/support/loading.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

namespace fs = std::filesystem;

/// Follows pages in one folder, as their reader would. A `jsonc` block is saved as the file that
/// its first line, a comment, names. In a `console` block each `$ cardtree` line is run, and must
/// print the lines below it in their order; it must fail if, and only if, one of them is an error.
class PageWalk : public testing::TestWithParam<std::vector<std::string>> {
 protected:
  void SetUp() override { fs::current_path(folder_.path()); }
  void TearDown() override { fs::current_path(home_); }

  void save(const CodeBlock& block) const {
    ASSERT_TRUE(block.lines.at(0).starts_with("// ") && block.lines[0].ends_with(".json"))
        << block.text();
    folder_.write(block.lines[0].substr(3), block.text());
  }

  static void run(const std::string& command, std::span<const std::string> expected) {
    std::vector<std::string> words;
    std::istringstream stream(command);
    for (std::string word; stream >> std::quoted(word);) {
      words.push_back(word);
    }
    ASSERT_EQ(words.at(1), "cardtree");
    const Finished finished = run_cardtree({words.begin() + 2, words.end()});
    const std::string printed = finished.err + finished.out;
    std::size_t at = 0;
    bool shows_error = false;
    for (const std::string& line : expected) {
      shows_error = shows_error || line.find("error:") != std::string::npos;
      at = line == "…" ? at : printed.find(line, at);
      ASSERT_NE(at, std::string::npos) << command << "\nlacks\n" << line << "\nin\n" << printed;
    }
    EXPECT_EQ(finished.status, shows_error ? 1 : 0) << command << "\n" << printed;
  }

  void follow(const std::string& page) const {
    const auto is_command = [](const std::string& line) { return line.starts_with("$ "); };
    int commands = 0;
    for (const CodeBlock& block : code_blocks(page)) {
      if (block.language == "jsonc") {
        save(block);
      }
      for (auto line = block.lines.begin();
           block.language == "console" && line != block.lines.end(); ++commands) {
        const auto next = std::find_if(line + 1, block.lines.end(), is_command);
        run(*line, {line + 1, next});
        line = next;
      }
    }
    EXPECT_GT(commands, 1) << page;
  }

 private:
  fs::path home_ = fs::current_path();
  ScratchFolder folder_;
};

TEST_P(PageWalk, PrintsWhatThePageShows) {
  for (const std::string& page : GetParam()) {
    follow(page);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Manual, PageWalk,
    testing::Values(std::vector<std::string>{"tutorial.md", "text.md", "phrase-book.md"},
                    std::vector<std::string>{"std.md"},
                    std::vector<std::string>{"boards.md", "turns.md"},
                    std::vector<std::string>{"spreadsheets.md"},
                    std::vector<std::string>{"translating.md"},
                    std::vector<std::string>{"themes.md"}, std::vector<std::string>{"secrets.md"},
                    std::vector<std::string>{"ko/README.md", "ko/tutorial.md"}));

TEST(StdPage, StatesRulesThatItsScenariosConfirm) {
  const Finished finished = run_cardtree({"test", CARDTREE_SOURCE_DIR "/tests/manual/std_rules"});
  EXPECT_EQ(finished.status, 0) << finished.err << finished.out;
  EXPECT_NE(finished.out.find(" passed, 0 failed"), std::string::npos) << finished.out;
  EXPECT_EQ(finished.out.find("\n0 passed"), std::string::npos) << finished.out;
}

TEST(Cookbook, QuotesTheTestedPackExactly) {
  const std::vector<fs::path> folders{fs::path(CARDTREE_SOURCE_DIR) / "tests" / "mechanics"};
  const Result<Content> content = Content::load(folders, {.data_folder = CARDTREE_DATA_DIR});
  ASSERT_TRUE(content) << to_string(content.errors());
  int quoted = 0;
  for (const CodeBlock& block : code_blocks("cookbook.md")) {
    if (block.language != "jsonc") {
      continue;
    }
    const Result<Json> recipe = parse_json("{" + block.text() + "}", "cookbook.md");
    ASSERT_TRUE(recipe) << to_string(recipe.errors());
    for (const Json::Member& section : recipe->members()) {
      for (const Json::Member& entry : section.value.members()) {
        const Definition* tested = content->find(parse_section(section.key).value(), entry.key);
        ASSERT_NE(tested, nullptr) << entry.key;
        EXPECT_TRUE(tested->body == entry.value) << entry.key << " is " << to_string(tested->body);
        ++quoted;
      }
    }
  }
  EXPECT_GT(quoted, 40);
}

/// Whether the quotation equals the whole, but for keys that it leaves out.
bool is_excerpt(const Json& quotation, const Json& whole) {
  if (!quotation.is_object()) {
    return quotation == whole;
  }
  return std::ranges::all_of(quotation.members(), [&](const Json::Member& member) {
    return is_excerpt(member.value, whole[member.key]);
  });
}

TEST(Cookbook, QuotesKeysOfTheDuelAndTheSiegeExactly) {
  for (const std::string game : {"duel", "siege"}) {
    const Content content = load_folder("data/" + game);
    const std::string page = "cookbook-" + game + ".md";
    int quoted = 0;
    for (const CodeBlock& block : code_blocks(page)) {
      const Json recipe =
          block.language == "jsonc" ? must(parse_json("{" + block.text() + "}", page)) : Json{};
      for (const Json::Member& section : recipe.members()) {
        for (const Json::Member& entry : section.value.members()) {
          const Definition* real = content.find(parse_section(section.key).value(), entry.key);
          ASSERT_NE(real, nullptr) << entry.key;
          EXPECT_TRUE(is_excerpt(entry.value, real->body)) << entry.key << " in " << page;
          ++quoted;
        }
      }
    }
    EXPECT_GE(quoted, 8) << page;
  }
}

}  // namespace
}  // namespace cardtree::test
