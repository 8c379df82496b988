#include <set>

#include "tests/c_api/host.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

constexpr const char* kHeader = "app/bindings/c/include/cardtree/cardtree.h";

struct Declaration {
  /// What stands before it.
  std::string comment{};
  /// With no comments or white space.
  std::string code{};

  [[nodiscard]] std::string function() const {
    const std::size_t end = code.find('(');
    if (end == std::string::npos || code.starts_with("typedef")) {
      return "";
    }
    const std::size_t start = code.rfind("cardtree_", end);
    return code.substr(start, end - start);
  }
};

std::vector<Declaration> declarations_in(const std::filesystem::path& header) {
  const std::string text = file_text(header);
  std::vector<Declaration> all(1);
  int depth = 0;
  for (std::size_t at = text.find('{', text.find("extern \"C\"")) + 1; at < text.size(); ++at) {
    if (text.compare(at, 2, "/*") == 0) {
      const std::size_t end = text.find("*/", at) + 1;
      all.back().comment += text.substr(at, end - at);
      at = end;
    } else if (text[at] == '#') {
      at = text.find('\n', at);
    } else if (text[at] != ' ' && text[at] != '\n') {
      all.back().code += text[at];
      depth += static_cast<int>(text[at] == '{') - static_cast<int>(text[at] == '}');
      if (text[at] == ';' && depth == 0) {
        all.emplace_back();
      }
    }
  }
  all.pop_back();
  return all;
}

TEST(CAbi, TheLibraryExportsTheHeadersFunctionsAndNothingElse) {
  std::set<std::string> declared;
  for (const Declaration& declaration : declarations_in(kHeader)) {
    declared.insert(declaration.function());
  }
  declared.erase("");
  std::istringstream listed{run_process({CARDTREE_NM, "--dynamic", "--defined-only",
                                         "--format=just-symbols", CARDTREE_C_LIBRARY})
                                .out};
  const std::set<std::string> exported{std::istream_iterator<std::string>{listed}, {}};
  EXPECT_EQ(exported, declared);
  EXPECT_THAT(exported, testing::Contains("cardtree_battle_apply"));
}

TEST(CAbi, TheLibraryKeepsItsSonameAndNeedsNoGraphics) {
  const std::string headers = run_process({CARDTREE_OBJDUMP, "-p", CARDTREE_C_LIBRARY}).out;
  EXPECT_THAT(headers, testing::ContainsRegex("SONAME +libcardtree\\.so\\.1\n"));
  EXPECT_THAT(headers,
              testing::Not(testing::ContainsRegex("NEEDED +lib(GL|EGL|glfw|openal|X11|freetype)")));
  EXPECT_EQ(cardtree_api_version(), CARDTREE_API_VERSION);
  EXPECT_THAT(cardtree_version(), testing::MatchesRegex("[0-9]+\\.[0-9]+\\.[0-9]+"));
}

TEST(CAbi, EachFunctionStatesItsOwnershipAndThreads) {
  for (const Declaration& declaration : declarations_in(kHeader)) {
    if (!declaration.function().empty()) {
      EXPECT_THAT(declaration.comment,
                  testing::ContainsRegex("[Ff]ree|copied|owns|must stay valid"))
          << declaration.code;
      EXPECT_THAT(declaration.comment, testing::HasSubstr("thread")) << declaration.code;
    }
  }
}

TEST(CAbi, TheHeaderOnlyAddsToEachFrozenOne) {
  std::string today;
  for (const Declaration& declaration : declarations_in(kHeader)) {
    today += declaration.code;
  }
  for (int version = 1; version <= CARDTREE_API_VERSION; ++version) {
    const auto frozen =
        declarations_in("tests/c_api/frozen/" + std::to_string(version) + "/cardtree/cardtree.h");
    ASSERT_GT(frozen.size(), 50);
    for (const Declaration& declaration : frozen) {
      // An enum, or a struct that no other holds by value, may have more before its closing brace.
      const std::string& code = declaration.code;
      const bool is_fixed = code.ends_with("}cardtree_point;") ||
                            code.ends_with("}cardtree_rect;") || code.ends_with("}cardtree_color;");
      EXPECT_NE(today.find(is_fixed ? code : code.substr(0, code.find('}'))), std::string::npos)
          << code;
    }
  }
}

}  // namespace
}  // namespace cardtree::test
