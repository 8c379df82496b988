#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tests/cli/program.hpp"
#include "tests/support/loading.hpp"

namespace cardtree::test {

/// Each file's bytes, by its path within a folder.
using Tree = std::map<std::string, std::string>;

std::string bytes_of(const std::filesystem::path& file);
Tree tree_of(const std::filesystem::path& folder);
std::vector<std::string> names_in(const Tree& tree, const std::string& prefix = "");
/// A PNG of one colour but for some noise, which keeps it from compressing.
std::string noisy_png(int width, int height);

/// A folder with a small pack in `game`, and players that are only a few bytes each.
class Author : public ScratchFolder {
 public:
  Author();

  /// Rewrites the pack.json. `header` and `sections` are more members, each with a comma after it.
  void write_pack(const std::string& header, const std::string& sections = "") const;
  /// `cardtree export`, in this folder. An empty `out` leaves that flag out.
  [[nodiscard]] Finished run(const std::string& platform, const std::string& out,
                             const std::vector<std::string>& flags = {},
                             const std::string& pack = "game") const;
  /// The same with `--json`. Throws unless it succeeds.
  Json exported(const std::string& platform, const std::string& out,
                std::vector<std::string> flags = {}, const std::string& pack = "game") const;

  /// Words to put before the command.
  std::vector<std::string> wrapper;
};

/// Does what the page of a web export does.
class Page {
 public:
  /// Writes the first download under `game`.
  Page(std::filesystem::path site, std::filesystem::path game);

  [[nodiscard]] const Json& manifest() const { return manifest_; }
  [[nodiscard]] std::vector<std::string> later() const;
  void fetch(const std::string& path) const;
  void fetch_the_rest() const;
  /// The unzipped bytes of one of the manifest's entries.
  [[nodiscard]] std::string download(const Json& entry) const;

 private:
  std::filesystem::path site_;
  std::filesystem::path game_;
  Json manifest_;
};

}  // namespace cardtree::test
