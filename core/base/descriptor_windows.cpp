#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <bit>
#include <cerrno>
#include <string>

#include "core/base/descriptor.hpp"

namespace cardtree {

namespace fs = std::filesystem;

namespace {

/// Sets `errno` from the last failure, so that messages have the same words on every system.
void keep_reason() {
  const auto reason =
      std::system_category().default_error_condition(static_cast<int>(GetLastError()));
  errno = reason.category() == std::generic_category() ? reason.value() : EIO;
}

/// Others may always remove or rename the file, as Ctrl-C must.
int open_for_writing(const fs::path& file, DWORD sharing, DWORD creation) {
  HANDLE handle =
      CreateFileW(file.c_str(), GENERIC_WRITE | FILE_READ_ATTRIBUTES, sharing | FILE_SHARE_DELETE,
                  nullptr, creation, FILE_ATTRIBUTE_NORMAL | FILE_FLAG_OPEN_REPARSE_POINT, nullptr);
  if (handle == INVALID_HANDLE_VALUE) {
    keep_reason();
    return -1;
  }
  return _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_WRONLY | _O_NOINHERIT);
}

/// The system's own words, "access is denied", would not tell an author to close the spreadsheet.
std::error_code file_in_use() {
  static const struct : std::error_category {
    [[nodiscard]] const char* name() const noexcept override { return "cardtree"; }
    [[nodiscard]] std::string message(int /*code*/) const override {
      return "another program has it open, or it is protected";
    }
  } category;
  return {1, category};
}

std::wstring mutex_name(const fs::path& folder) {
  return L"cardtree-folder-" + std::to_wstring(fs::hash_value(folder));
}

}  // namespace

// Windows locks no folder. It frees a mutex whose owner was killed.
FolderLock::FolderLock(const fs::path& folder)
    : mutex_(CreateMutexW(nullptr, FALSE, mutex_name(folder).c_str())) {
  WaitForSingleObject(mutex_, INFINITE);
}

FolderLock::~FolderLock() {
  ReleaseMutex(mutex_);
  CloseHandle(mutex_);
}

// `rename_over` has written through.
void FolderLock::flush() const {}

int create_new(const fs::path& file) {
  return open_for_writing(file, FILE_SHARE_READ | FILE_SHARE_WRITE, CREATE_NEW);
}

int open_existing(const fs::path& file) {
  return open_for_writing(file, FILE_SHARE_READ | FILE_SHARE_WRITE, OPEN_EXISTING);
}

int open_if_unshared(const fs::path& file) {
  const int descriptor = open_for_writing(file, 0, OPEN_EXISTING);
  BY_HANDLE_FILE_INFORMATION facts{};
  if (descriptor >= 0 &&
      (!GetFileInformationByHandle(std::bit_cast<HANDLE>(_get_osfhandle(descriptor)), &facts) ||
       facts.nNumberOfLinks != 1 || (facts.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0)) {
    _close(descriptor);
    return -1;
  }
  return descriptor;
}

// Windows refuses while either file is open, and virus scanners open each new file for a moment.
std::error_code rename_over(const fs::path& from, const fs::path& to) {
  constexpr DWORD kLongestPause = 1024;
  for (DWORD pause = 1;; pause *= 2) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
      return {};
    }
    if (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION) {
      keep_reason();
      return last_error();
    }
    if (pause > kLongestPause) {
      return file_in_use();
    }
    Sleep(pause);
  }
}

void remove_at_once(const fs::path& path) {
  DeleteFileW(path.c_str());
  RemoveDirectoryW(path.c_str());
}

bool may_write(const fs::path& file) { return _waccess(file.c_str(), W_OK) == 0; }

int flush_to_disk(int descriptor) { return _commit(descriptor); }

}  // namespace cardtree
