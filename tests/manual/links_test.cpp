#include <gtest/gtest.h>

#include <cctype>
#include <filesystem>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "tests/manual/page.hpp"

namespace cardtree::test {
namespace {

/// The lines of a page that stand outside its code blocks.
std::vector<std::string> prose_lines(const std::filesystem::path& page) {
  std::vector<std::string> lines;
  std::istringstream stream(read_page(page.string()));
  bool in_code = false;
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with("```")) {
      in_code = !in_code;
    } else if (!in_code) {
      lines.push_back(line);
    }
  }
  return lines;
}

/// A heading's anchor is its words in lower case, joined by hyphens, with no punctuation.
std::set<std::string> anchors_of(const std::filesystem::path& page) {
  std::set<std::string> anchors;
  for (const std::string& line : prose_lines(page)) {
    if (!line.starts_with('#')) {
      continue;
    }
    std::string anchor;
    for (const unsigned char c : line.substr(line.find(' ') + 1)) {
      if (c == ' ') {
        anchor += '-';
      } else if (std::ispunct(c) == 0 || c == '-' || c == '_') {
        anchor += static_cast<char>(std::tolower(c));
      }
    }
    anchors.insert(anchor);
  }
  return anchors;
}

std::vector<std::string> relative_links_of(const std::filesystem::path& page) {
  std::vector<std::string> links;
  for (const std::string& line : prose_lines(page)) {
    for (auto at = line.find("]("); at != std::string::npos; at = line.find("](", at + 2)) {
      const std::string link = line.substr(at + 2, line.find(')', at) - at - 2);
      if (link.find("://") == std::string::npos) {
        links.push_back(link);
      }
    }
  }
  return links;
}

std::vector<std::filesystem::path> manual_pages() {
  const std::filesystem::path root{CARDTREE_SOURCE_DIR};
  std::vector pages{root / "README.md", root / "core/README.md", root / "view/README.md",
                    root / "app/README.md"};
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root / "docs")) {
    if (entry.path().extension() == ".md") {
      pages.push_back(entry.path());
    }
  }
  return pages;
}

TEST(Links, LeadToAFileAndAHeadingThatExist) {
  int anchors = 0;
  for (const std::filesystem::path& page : manual_pages()) {
    for (const std::string& link : relative_links_of(page)) {
      const auto hash = link.find('#');
      const auto target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
      EXPECT_TRUE(std::filesystem::exists(target)) << page << " links to " << link;
      if (hash != std::string::npos) {
        EXPECT_TRUE(anchors_of(target).contains(link.substr(hash + 1)))
            << page << " links to " << link;
        ++anchors;
      }
    }
  }
  EXPECT_GT(anchors, 50);
}

}  // namespace
}  // namespace cardtree::test
