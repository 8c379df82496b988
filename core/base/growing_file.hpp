#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <system_error>
#include <utility>

#include "cardtree/result.hpp"
#include "core/base/interrupt.hpp"

namespace cardtree {

/// A file that is replaced again and again by a text that differs only near its end. It promises
/// what `write_atomically` does, but writes little more than what has changed.
///
/// It keeps the version before the last as a hidden draft beside the file. A write brings the
/// draft's end up to date, flushes it, and swaps the two names. The draft goes when this does, or
/// on Ctrl-C.
class GrowingFile {
 public:
  explicit GrowingFile(std::filesystem::path file) : file_(std::move(file)) {}
  GrowingFile(const GrowingFile&) = delete;
  GrowingFile& operator=(const GrowingFile&) = delete;
  ~GrowingFile();

  /// The first `unchanged` bytes must be as in the last call, whether that failed or not.
  Result<void> write(std::string_view text, std::size_t unchanged);

  [[nodiscard]] const std::filesystem::path& path() const { return file_; }
  /// By all writes so far.
  [[nodiscard]] std::uint64_t bytes_written() const { return bytes_written_; }

 private:
  /// What is known of the file or the draft.
  struct Copy {
    /// These two show whether someone else has changed it since it was written.
    std::uintmax_t size = 0;
    std::filesystem::file_time_type written_at{};
    /// How many bytes from its start are the text's.
    std::size_t right = 0;
  };

  static Copy look_at(const std::filesystem::path& file, std::size_t right);
  /// False for the first write, and for a pipe or a file that is gone or read-only.
  [[nodiscard]] bool can_use_draft() const;
  void remove_draft();
  std::error_code write_by_draft(const std::filesystem::path& target, std::string_view text);

  std::filesystem::path file_;
  std::filesystem::path draft_path_;
  /// Set for as long as `draft_path_` is.
  std::optional<OnInterrupt> draft_removal_;
  Copy current_;
  Copy draft_;
  std::uint64_t bytes_written_ = 0;
};

}  // namespace cardtree
