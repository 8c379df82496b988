#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

// The system's calls under `write_atomically` and `GrowingFile`. They are defined in files.cpp.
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

std::error_code last_error();
/// Opens a file for writing. Fails if it exists.
int create_new(const std::filesystem::path& file);
/// Opens a folder, and waits for a lock on it that lasts until it is closed.
int lock_folder(const std::filesystem::path& folder);
/// Removes a file or an empty folder. A signal handler may call it.
void remove_at_once(const std::filesystem::path& path);
bool may_write(const std::filesystem::path& file);
int flush_to_disk(int descriptor);
std::error_code write_and_flush(const Descriptor& out, std::string_view bytes);
/// The hidden name beside a file under which its next version is written.
std::filesystem::path draft_of(const std::filesystem::path& file);

}  // namespace cardtree
