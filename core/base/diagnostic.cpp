#include "core/base/diagnostic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/utf8.hpp"

namespace cardtree {
namespace {

/// Longer lines, as in minified files, are cut down to this many bytes around the caret.
constexpr std::size_t kExcerptBytes = 160;

/// A column further along a line than this is counted from a mark, so that many faults on one long
/// line take linear time.
constexpr std::size_t kBytesBetweenMarks = 512;

struct ColumnMark {
  std::size_t offset = 0;
  /// In the file, before the offset.
  std::size_t characters = 0;
};

std::size_t characters_before(const std::shared_ptr<const SourceFile>& file, std::size_t offset) {
  using File = std::weak_ptr<const SourceFile>;
  thread_local std::map<File, std::vector<ColumnMark>, std::owner_less<>> marked;
  const std::string_view text = file->text();
  if (!marked.contains(file)) {
    std::erase_if(marked, [](const auto& entry) { return entry.first.expired(); });
    std::vector<ColumnMark>& marks = marked[file] = {ColumnMark{}};
    while (marks.back().offset + kBytesBetweenMarks < text.size()) {
      const auto [last, characters] = marks.back();
      const std::size_t next = character_start(text, last + kBytesBetweenMarks);
      marks.push_back({next, characters + count_characters(text.substr(last, next - last))});
    }
  }
  const ColumnMark mark =
      *(std::ranges::upper_bound(marked[file], offset, {}, &ColumnMark::offset) - 1);
  return mark.characters + count_characters(text.substr(mark.offset, offset - mark.offset));
}

std::string excerpt_with_caret(const Location& where) {
  const std::string_view text = where.file->text();
  const int line = where.line();
  const std::size_t offset = std::min<std::size_t>(where.offset, text.size());
  std::size_t begin = where.file->line_start(line);
  if (offset - begin > kExcerptBytes) {
    begin = character_start(text, offset - kExcerptBytes / 2);
  }
  const std::string_view ahead = text.substr(0, character_start(text, offset + kExcerptBytes));
  const std::size_t end = std::min(ahead.find_first_of("\r\n", offset), ahead.size());
  const std::size_t marked = std::min<std::size_t>(where.length, end - offset);
  const std::size_t indent = display_width(without_controls(text.substr(begin, offset - begin)));
  const std::size_t width =
      std::max<std::size_t>(display_width(without_controls(text.substr(offset, marked))), 1);
  return fmt::format("{:>5} | {}\n      | {}^{}\n", line,
                     without_controls(text.substr(begin, end - begin)), std::string(indent, ' '),
                     std::string(width - 1, '~'));
}

}  // namespace

SourceFile::SourceFile(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)), line_starts_{0} {
  for (std::size_t at = 0; at < text_.size(); ++at) {
    if (text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n')) {
      line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
    }
  }
}

int SourceFile::line_at(std::uint32_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

std::uint32_t SourceFile::line_start(int line) const {
  const int last = static_cast<int>(line_starts_.size());
  return line_starts_[static_cast<std::size_t>(std::clamp(line, 1, last) - 1)];
}

int Location::line() const { return file ? file->line_at(offset) : 0; }

int Location::column() const {
  if (!file) {
    return 0;
  }
  const std::uint32_t start = file->line_start(line());
  if (offset - start > 2 * kBytesBetweenMarks) {
    return 1 + static_cast<int>(characters_before(file, offset) - characters_before(file, start));
  }
  const std::string_view before = std::string_view{file->text()}.substr(start, offset - start);
  return 1 + static_cast<int>(count_characters(before));
}

std::string to_string(const Location& location) {
  if (!location.file) {
    return {};
  }
  return fmt::format("{}:{}:{}", location.file->name(), location.line(), location.column());
}

std::string to_string(const Diagnostic& diagnostic) {
  const Location& where = diagnostic.where;
  std::string text =
      fmt::format("{}{}{}: {}\n", without_controls(to_string(where)), where.file ? ": " : "",
                  diagnostic.severity == Severity::error ? "error" : "warning",
                  without_controls(diagnostic.message));
  if (where.file && !where.file->text().empty()) {
    text += excerpt_with_caret(where);
  }
  if (!diagnostic.hint.empty()) {
    text += fmt::format("      = {}\n", without_controls(diagnostic.hint));
  }
  return text;
}

std::string to_string(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    text += to_string(diagnostic);
  }
  return text;
}

bool has_errors(const Diagnostics& diagnostics) {
  return std::ranges::any_of(
      diagnostics, [](const Diagnostic& each) { return each.severity == Severity::error; });
}

Diagnostics in_file_order(Diagnostics diagnostics) {
  const auto place = [](const Diagnostic& each) {
    const Location& where = each.where;
    return std::pair{where.file ? std::string_view{where.file->name()} : "", where.offset};
  };
  std::ranges::stable_sort(diagnostics, {}, place);
  const auto repeats = std::ranges::unique(diagnostics, [&](const auto& left, const auto& right) {
    return place(left) == place(right) && left.message == right.message;
  });
  diagnostics.erase(repeats.begin(), repeats.end());
  return diagnostics;
}

}  // namespace cardtree
