#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cardtree {

/// The text of one file, as UTF-8 with no byte order mark.
class SourceFile {
 public:
  SourceFile(std::string name, std::string text);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  /// The line that holds a byte, from 1.
  [[nodiscard]] int line_at(std::uint32_t offset) const;
  /// The byte at which a line starts.
  [[nodiscard]] std::uint32_t line_start(int line) const;

 private:
  std::string name_;
  std::string text_;
  std::vector<std::uint32_t> line_starts_;
};

/// A run of bytes in a file, or nowhere when `file` is null.
struct Location {
  std::shared_ptr<const SourceFile> file{};
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  /// From 1; 0 for nowhere.
  [[nodiscard]] int line() const;
  /// In characters, from 1; 0 for nowhere.
  [[nodiscard]] int column() const;
};

/// "file:line:column", or "" for nowhere.
std::string to_string(const Location& location);

enum class Severity : std::uint8_t { error, warning };

/// Something to tell the author or the player.
struct Diagnostic {
  std::string message{};
  Location where{};
  /// What to do about it; may be empty.
  std::string hint{};
  Severity severity = Severity::error;
};

using Diagnostics = std::vector<Diagnostic>;

/// "file:line:column: error: message", the source line, a caret and the hint. Ends in a newline.
std::string to_string(const Diagnostic& diagnostic);
std::string to_string(const Diagnostics& diagnostics);
bool has_errors(const Diagnostics& diagnostics);

/// A value, or the reasons why there is none. Test it before reading it.
template <typename T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Diagnostic error) : errors_{std::move(error)} {}
  Result(Diagnostics errors) : errors_(std::move(errors)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() & { return value_.value(); }
  const T& operator*() const& { return value_.value(); }
  T operator*() && { return std::move(value_).value(); }
  T* operator->() { return &value_.value(); }
  const T* operator->() const { return &value_.value(); }
  /// Empty on success.
  [[nodiscard]] const Diagnostics& errors() const { return errors_; }

 private:
  std::optional<T> value_;
  Diagnostics errors_;
};

/// Success, or the reasons for failure.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Diagnostic error) : errors_{std::move(error)} {}
  Result(Diagnostics errors) : errors_(std::move(errors)) {}

  explicit operator bool() const { return errors_.empty(); }
  [[nodiscard]] const Diagnostics& errors() const { return errors_; }

 private:
  Diagnostics errors_;
};

}  // namespace cardtree
