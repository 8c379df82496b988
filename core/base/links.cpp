#include "core/base/links.hpp"

#ifndef _WIN32

#include <deque>
#include <utility>

namespace cardtree {

namespace fs = std::filesystem;

bool is_link(const fs::path& path) {
  std::error_code ignored;
  return fs::is_symlink(path, ignored);
}

std::optional<fs::path> without_links(const fs::path& path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  const fs::path whole = fs::absolute(path, ignored);
  std::deque<fs::path> ahead{whole.begin(), whole.end()};
  fs::path reached;
  for (int links = 0; !ahead.empty();) {
    const fs::path step = std::move(ahead.front());
    ahead.pop_front();
    if (step == "..") {
      reached = reached.parent_path();
    } else if (step.empty() || step == ".") {
      continue;
    } else if (!is_link(reached / step)) {
      reached /= step;
    } else if (++links > kMostLinks) {
      return std::nullopt;
    } else {
      const fs::path target = fs::read_symlink(reached / step, ignored);
      ahead.insert(ahead.begin(), target.begin(), target.end());
    }
  }
  return reached;
}

}  // namespace cardtree

#endif
