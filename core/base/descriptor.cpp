#include "core/base/descriptor.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

namespace cardtree {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

Descriptor::~Descriptor() {
  if (number_ >= 0) {
    ::close(number_);
  }
}

std::error_code write_and_flush(const Descriptor& out, std::string_view bytes) {
  constexpr std::size_t kChunk = std::size_t{1} << 20U;
  while (!bytes.empty()) {
    const auto size = static_cast<unsigned>(std::min(bytes.size(), kChunk));
    const auto written = ::write(out.number(), bytes.data(), size);
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      return last_error();
    }
  }
  return flush_to_disk(out.number()) == 0 ? std::error_code{} : last_error();
}

// descriptor_windows.cpp has the rest for Windows.
#ifndef _WIN32

namespace {

bool is_open_elsewhere([[maybe_unused]] int descriptor) {
#if defined(F_SETLEASE) && !defined(__EMSCRIPTEN__)
  // Only a file's sole user gets a lease. Breaking it sends a signal, so pick one that does
  // nothing.
  ::fcntl(descriptor, F_SETSIG, SIGURG);
  if (::fcntl(descriptor, F_SETLEASE, F_WRLCK) != 0) {
    return errno == EAGAIN;
  }
  ::fcntl(descriptor, F_SETLEASE, F_UNLCK);
#endif
  return false;
}

}  // namespace

FolderLock::FolderLock(const fs::path& folder)
    : folder_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (folder_ >= 0) {
    ::flock(folder_, LOCK_EX);
  }
}

FolderLock::~FolderLock() {
  if (folder_ >= 0) {
    ::close(folder_);
  }
}

void FolderLock::flush() const {
  if (folder_ >= 0) {
    flush_to_disk(folder_);
  }
}

int create_new(const fs::path& file) {
  return ::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

int open_existing(const fs::path& file) { return ::open(file.c_str(), O_WRONLY | O_CLOEXEC); }

int open_if_unshared(const fs::path& file) {
  const int descriptor = ::open(file.c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  struct stat facts{};
  if (descriptor >= 0 &&
      (::fstat(descriptor, &facts) != 0 || facts.st_nlink != 1 || is_open_elsewhere(descriptor))) {
    ::close(descriptor);
    return -1;
  }
  return descriptor;
}

std::error_code rename_over(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::rename(from, to, error);
  return error;
}

void remove_at_once(const fs::path& path) {
  ::unlink(path.c_str());
  ::rmdir(path.c_str());
}

bool may_write(const fs::path& file) { return ::access(file.c_str(), W_OK) == 0; }

int flush_to_disk(int descriptor) { return ::fsync(descriptor); }

#endif

}  // namespace cardtree
