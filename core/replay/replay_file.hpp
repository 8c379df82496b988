#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "cardtree/replay.hpp"
#include "core/base/growing_file.hpp"
#include "core/replay/replay_text.hpp"

namespace cardtree {

/// A replay or save that is written after each command. The file always has the bytes that
/// `write_replay` would give it, but a write costs only as much as has changed since the last.
class ReplayFile {
 public:
  explicit ReplayFile(std::filesystem::path file) : file_(std::move(file)) {}

  /// Takes any recording. With `progress` the file is a save, which leaves out a fault.
  Result<void> write(const Recording& recording, const Json& progress = {});

  /// By all writes so far.
  [[nodiscard]] std::uint64_t bytes_written() const { return file_.bytes_written(); }

 private:
  /// What decides the keys before the commands, besides the recording's start.
  struct Head {
    std::vector<const Definition*> reached{};
    bool has_all_definitions = false;
    bool is_save = false;

    bool operator==(const Head&) const = default;
  };

  GrowingFile file_;
  std::optional<ReplayText> text_;
  Head head_;
  /// Of the steps in `text_`.
  std::vector<Recording::StepMark> marks_;
  /// How many bytes of `text_` are as `file_` was last given them.
  std::size_t unchanged_ = 0;
};

}  // namespace cardtree
