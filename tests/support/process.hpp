#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace cardtree::test {

/// A folder that is removed, with all in it, when this is destroyed.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Writes a file, and the folders above it. Returns its whole path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view text) const;

 private:
  std::filesystem::path path_;
};

struct Finished {
  /// The exit status, or 128 plus the signal that ended it.
  int status = 0;
  std::string out{};
  std::string err{};
};

/// Runs a program from PATH to its end, with no shell and no input. The first word names it.
Finished run_process(const std::vector<std::string>& words);
/// The `cardtree` of this build, unless the variable CARDTREE_UNDER_TEST names another.
std::string cardtree_program();
/// Runs that.
Finished run_cardtree(std::vector<std::string> arguments);

}  // namespace cardtree::test
