#include "core/base/growing_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <optional>

#include "core/base/descriptor.hpp"
#include "core/base/files.hpp"
#include "core/base/links.hpp"

namespace cardtree {

namespace fs = std::filesystem;

namespace {

/// Puts the draft in the file's place in one step. The earlier file becomes the draft if the file
/// system can swap names or has hard links; if not, there is no draft afterwards.
std::error_code swap_names(const fs::path& draft, const fs::path& file) {
#ifdef RENAME_EXCHANGE
  if (::renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, file.c_str(), RENAME_EXCHANGE) == 0) {
    return {};
  }
#endif
  const fs::path earlier = fs::path{draft} += "2";
  std::error_code ignored;
  fs::remove(earlier, ignored);
  fs::create_hard_link(file, earlier, ignored);
  const std::error_code error = rename_over(draft, file);
  fs::rename(earlier, draft, ignored);
  return error;
}

}  // namespace

bool GrowingFile::can_use_draft() const {
  std::error_code ignored;
  return current_.size > 0 && fs::is_regular_file(file_, ignored) && may_write(file_);
}

std::error_code GrowingFile::write_by_draft(const fs::path& target, std::string_view text) {
  const FolderLock folder{target.parent_path()};
  if (draft_path_ != draft_of(target)) {
    remove_draft();
    draft_path_ = draft_of(target);
    draft_removal_.emplace([draft = draft_path_] { remove_at_once(draft); });
  }
  std::error_code ignored;
  // Whoever opened the draft while it was still the file must not see it change.
  std::optional<Descriptor> out{std::in_place, open_if_unshared(draft_path_)};
  const Copy found = look_at(draft_path_, 0);
  if (out->number() < 0 || found.size != draft_.size || found.written_at != draft_.written_at) {
    out.reset();
    fs::remove(draft_path_, ignored);
    out.emplace(create_new(draft_path_));
    draft_.right = 0;
  }
  const std::string_view end = text.substr(draft_.right);
  if (out->number() < 0 || ::lseek(out->number(), static_cast<off_t>(draft_.right), SEEK_SET) < 0 ||
      ::ftruncate(out->number(), static_cast<off_t>(text.size())) != 0) {
    return last_error();
  }
  if (const std::error_code error = write_and_flush(*out, end)) {
    return error;
  }
  // Windows gives a file its new size and time only once it is closed.
  out.reset();
  bytes_written_ += end.size();
  fs::permissions(draft_path_, fs::status(target, ignored).permissions(), ignored);
  const Copy written = look_at(draft_path_, text.size());
  if (const std::error_code error = swap_names(draft_path_, target)) {
    return error;
  }
  folder.flush();
  draft_ = std::exchange(current_, written);
  return {};
}

GrowingFile::~GrowingFile() { remove_draft(); }

void GrowingFile::remove_draft() {
  std::error_code ignored;
  fs::remove(std::exchange(draft_path_, {}), ignored);
  draft_removal_.reset();
  draft_ = {};
}

GrowingFile::Copy GrowingFile::look_at(const fs::path& file, std::size_t right) {
  std::error_code ignored;
  return {fs::file_size(file, ignored), fs::last_write_time(file, ignored), right};
}

Result<void> GrowingFile::write(std::string_view text, std::size_t unchanged) {
  for (Copy* copy : {&current_, &draft_}) {
    copy->right = std::min({copy->right, unchanged, text.size()});
  }
  if (!can_use_draft()) {
    remove_draft();
    Result<void> written = write_atomically(file_, text);
    bytes_written_ += text.size();
    current_ = written ? look_at(file_, text.size()) : Copy{};
    return written;
  }
  if (const std::error_code error = write_by_draft(without_links(file_).value_or(file_), text)) {
    remove_draft();
    return Diagnostic{
        .message = fmt::format("cannot write {}: {}", file_.generic_string(), error.message())};
  }
  return {};
}

}  // namespace cardtree
