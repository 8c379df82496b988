#include "core/base/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <string>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#include <sys/stat.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace cardtree {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) {
      ::close(number_);
    }
  }
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

#ifdef _WIN32
int create_new(const fs::path& file) {
  return ::_wopen(file.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
}
int flush_to_disk(int descriptor) { return ::_commit(descriptor); }
int lock_folder(const fs::path& /*folder*/) { return -1; }
bool may_write(const fs::path& file) { return ::_waccess(file.c_str(), 2) == 0; }
#else
int create_new(const fs::path& file) {
  return ::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}
int flush_to_disk(int descriptor) { return ::fsync(descriptor); }
int lock_folder(const fs::path& folder) {
  const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor >= 0) {
    ::flock(descriptor, LOCK_EX);
  }
  return descriptor;
}
bool may_write(const fs::path& file) { return ::access(file.c_str(), W_OK) == 0; }
#endif

std::error_code write_new_file(const fs::path& file, std::string_view bytes) {
  const Descriptor out{create_new(file)};
  if (out.number() < 0) {
    return last_error();
  }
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

/// A pipe or a device cannot be replaced, only written to.
std::error_code write_in_place(const fs::path& file, std::string_view bytes) {
  errno = 0;
  std::ofstream out{file, std::ios::binary};
  out << bytes << std::flush;
  return out ? std::error_code{} : last_error();
}

std::error_code replace_file(const fs::path& file, std::string_view bytes) {
  // The lock lets one writer in at a time. So every draft can have the same name, and killed
  // writers leave at most one behind.
  const Descriptor folder{lock_folder(file.parent_path())};
  fs::path draft = file.parent_path() / ".";
  draft += file.filename();
  draft += ".part";
  std::error_code ignored;
  fs::remove(draft, ignored);

  std::error_code error = write_new_file(draft, bytes);
  if (!error) {
    if (const fs::file_status old = fs::status(file, ignored); fs::exists(old)) {
      fs::permissions(draft, old.permissions(), ignored);
    }
    fs::rename(draft, file, error);
  }
  if (error) {
    fs::remove(draft, ignored);
  } else if (folder.number() >= 0) {
    flush_to_disk(folder.number());
  }
  return error;
}

std::error_code write_anywhere(const fs::path& file, std::string_view bytes) {
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    return write_in_place(file, bytes);
  }
  if (fs::exists(status) && !may_write(file)) {
    return last_error();
  }
  const fs::path absolute = fs::absolute(file, error);
  const fs::path target = error ? absolute : fs::weakly_canonical(absolute, error);
  return error ? error : replace_file(target, bytes);
}

fs::path path_from_environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets it
  return value != nullptr && fs::path{value}.is_absolute() ? fs::path{value} : fs::path{};
}

fs::path platform_data_folder() {
#ifdef _WIN32
  return path_from_environment("APPDATA");
#else
  if (fs::path chosen = path_from_environment("XDG_DATA_HOME"); !chosen.empty()) {
    return chosen;
  }
  const fs::path home = path_from_environment("HOME");
#ifdef __APPLE__
  return home.empty() ? home : home / "Library" / "Application Support";
#else
  return home.empty() ? home : home / ".local" / "share";
#endif
#endif
}

}  // namespace

Result<fs::path> user_folder() {
  const fs::path base = platform_data_folder();
  if (base.empty()) {
    return Diagnostic{.message = "cannot tell where to keep saves and settings",
                      .hint = "set XDG_DATA_HOME or HOME (APPDATA on Windows)"};
  }
  fs::path folder = base / "cardtree";
  if (const Result<void> made = make_folder(folder); !made) {
    return made.errors();
  }
  return folder;
}

Result<void> make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    return Diagnostic{
        .message = fmt::format("cannot make the folder {}: {}", folder.string(), error.message())};
  }
  return {};
}

Result<void> write_atomically(const fs::path& file, std::string_view bytes) {
  if (const std::error_code error = write_anywhere(file, bytes)) {
    return Diagnostic{.message =
                          fmt::format("cannot write {}: {}", file.string(), error.message())};
  }
  return {};
}

fs::path unused_json_name(const fs::path& folder, std::string_view stem) {
  fs::path name = folder / fmt::format("{}.json", stem);
  std::error_code ignored;
  for (int number = 2; fs::exists(name, ignored); ++number) {
    name = folder / fmt::format("{}-{}.json", stem, number);
  }
  return name;
}

std::vector<fs::path> json_files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry{folder, error}, end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    const std::string extension = entry->path().extension().string();
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if ((extension == ".json" || extension == ".JSON" || extension == ".replay") &&
               entry->is_regular_file(ignored)) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace cardtree
