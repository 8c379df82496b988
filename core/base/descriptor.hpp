#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

// The system's calls under `write_atomically` and `GrowingFile`. One that fails sets `errno`.
namespace cardtree {

/// Owns an open file's number, which is negative if it did not open.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

/// Waits until no other thread or process holds one for this folder.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();
  /// Returns once what was renamed in the folder has its new name on the disk.
  void flush() const;

 private:
#ifdef _WIN32
  void* mutex_;
#else
  int folder_;
#endif
};

std::error_code last_error();
/// Opens a file for writing. Fails if it exists.
int create_new(const std::filesystem::path& file);
/// Opens a file for writing. Fails if it does not exist.
int open_existing(const std::filesystem::path& file);
/// The same, but fails too if it is a link, has a second name, or is open elsewhere.
int open_if_unshared(const std::filesystem::path& file);
/// Gives a file the name of another, in one step.
std::error_code rename_over(const std::filesystem::path& from, const std::filesystem::path& to);
/// Removes a file or an empty folder. A signal handler may call it.
void remove_at_once(const std::filesystem::path& path);
bool may_write(const std::filesystem::path& file);
int flush_to_disk(int descriptor);
std::error_code write_and_flush(const Descriptor& out, std::string_view bytes);
/// The hidden name beside a file under which its next version is written.
std::filesystem::path draft_of(const std::filesystem::path& file);

}  // namespace cardtree
