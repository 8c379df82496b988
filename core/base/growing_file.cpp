#include "core/base/growing_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <optional>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

#include "core/base/descriptor.hpp"
#include "core/base/files.hpp"

namespace cardtree {

namespace fs = std::filesystem;

#ifdef _WIN32

// Here every write is a whole one.
bool GrowingFile::can_use_draft() const { return false; }
std::error_code GrowingFile::write_by_draft(const fs::path& /*target*/, std::string_view /*text*/) {
  return std::make_error_code(std::errc::not_supported);
}

#else

namespace {

/// Whoever opened the draft while it was still the file must not see it change.
bool is_open_elsewhere([[maybe_unused]] const Descriptor& draft) {
#ifdef F_SETLEASE
  // Only a file's sole user gets a lease. Breaking it sends a signal, so pick one that does
  // nothing.
  ::fcntl(draft.number(), F_SETSIG, SIGURG);
  if (::fcntl(draft.number(), F_SETLEASE, F_WRLCK) != 0) {
    return errno == EAGAIN;
  }
  ::fcntl(draft.number(), F_SETLEASE, F_UNLCK);
#endif
  return false;
}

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
  std::error_code error;
  fs::rename(draft, file, error);
  fs::rename(earlier, draft, ignored);
  return error;
}

}  // namespace

bool GrowingFile::can_use_draft() const {
  std::error_code ignored;
  return current_.size > 0 && fs::is_regular_file(file_, ignored) && may_write(file_);
}

std::error_code GrowingFile::write_by_draft(const fs::path& target, std::string_view text) {
  const Descriptor folder{lock_folder(target.parent_path())};
  if (draft_path_ != draft_of(target)) {
    remove_draft();
    draft_path_ = draft_of(target);
    draft_removal_.emplace([draft = draft_path_] { remove_at_once(draft); });
  }
  std::error_code ignored;
  std::optional<Descriptor> out{
      std::in_place, ::open(draft_path_.c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)};
  const Copy found = look_at(draft_path_, 0);
  if (out->number() < 0 || found.size != draft_.size || found.written_at != draft_.written_at ||
      fs::hard_link_count(draft_path_, ignored) != 1 || is_open_elsewhere(*out)) {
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
  bytes_written_ += end.size();
  fs::permissions(draft_path_, fs::status(target, ignored).permissions(), ignored);
  const Copy written = look_at(draft_path_, text.size());
  if (const std::error_code error = swap_names(draft_path_, target)) {
    return error;
  }
  flush_to_disk(folder.number());
  draft_ = std::exchange(current_, written);
  return {};
}

#endif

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
  std::error_code error;
  const fs::path target = fs::canonical(file_, error);
  if (!error) {
    error = write_by_draft(target, text);
  }
  if (error) {
    remove_draft();
    return Diagnostic{.message =
                          fmt::format("cannot write {}: {}", file_.string(), error.message())};
  }
  return {};
}

}  // namespace cardtree
