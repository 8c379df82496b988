#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace cardtree::test {

/// `name` is a path from `docs`, or an absolute one.
inline std::string read_page(const std::string& name) {
  std::ifstream stream(std::filesystem::path(CARDTREE_SOURCE_DIR) / "docs" / name);
  return {std::istreambuf_iterator(stream), {}};
}

/// What stands between two fences.
struct CodeBlock {
  std::string language{};
  std::vector<std::string> lines{};

  [[nodiscard]] std::string text() const {
    std::string all;
    for (const std::string& line : lines) {
      all += line + "\n";
    }
    return all;
  }
};

inline std::vector<CodeBlock> code_blocks(const std::string& page) {
  std::vector<CodeBlock> blocks;
  std::istringstream stream(read_page(page));
  bool inside = false;
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with("```")) {
      inside = !inside;
      if (inside) {
        blocks.push_back({line.substr(3)});
      }
    } else if (inside) {
      blocks.back().lines.push_back(line);
    }
  }
  return blocks;
}

}  // namespace cardtree::test
