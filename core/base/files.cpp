#include "core/base/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <fstream>
#include <string>
#include <system_error>
#include <utility>

#include "core/base/descriptor.hpp"
#include "core/base/environment.hpp"
#include "core/base/file_batch.hpp"
#include "core/base/interrupt.hpp"
#include "core/base/links.hpp"
#include "core/base/utf8.hpp"

namespace cardtree {

namespace fs = std::filesystem;

fs::path draft_of(const fs::path& file) {
  fs::path draft = file.parent_path() / ".";
  draft += file.filename();
  return draft += ".part";
}

namespace {

std::error_code write_new_file(const fs::path& file, std::string_view bytes) {
  const Descriptor out{create_new(file)};
  return out.number() < 0 ? last_error() : write_and_flush(out, bytes);
}

/// A pipe or a device cannot be replaced, only written to.
std::error_code write_in_place(const fs::path& file, std::string_view bytes) {
  errno = 0;
  std::ofstream out{file, std::ios::binary};
  out << bytes << std::flush;
  return out ? std::error_code{} : last_error();
}

std::error_code move_into_place(const fs::path& draft, const fs::path& file) {
  std::error_code error;
  if (const fs::file_status old = fs::status(file, error); fs::exists(old)) {
    fs::permissions(draft, old.permissions(), error);
  }
  return rename_over(draft, file);
}

std::error_code replace_file(const fs::path& file, std::string_view bytes) {
  // The lock lets one writer in at a time. So every draft can have the same name, and killed
  // writers leave at most one behind.
  const FolderLock folder{file.parent_path()};
  const fs::path draft = draft_of(file);
  std::error_code ignored;
  fs::remove(draft, ignored);

  const OnInterrupt removal{[&draft] { remove_at_once(draft); }};
  std::error_code error = write_new_file(draft, bytes);
  if (!error) {
    error = move_into_place(draft, file);
  }
  if (error) {
    fs::remove(draft, ignored);
  } else {
    folder.flush();
  }
  return error;
}

bool is_pipe_or_device(const fs::path& file) {
  std::error_code ignored;
  return fs::exists(file, ignored) && !fs::is_regular_file(file, ignored);
}

/// The file that writing to this path replaces, which a link may lead to.
fs::path replaced_file(const fs::path& file, std::error_code& error) {
  if (!fs::exists(file, error)) {
    const fs::path folder = file.parent_path() / ".";
    return without_links(folder).value_or(folder) / file.filename();
  }
  if (!may_write(file)) {
    error = last_error();
  }
  return without_links(file).value_or(file);
}

std::error_code write_anywhere(const fs::path& file, std::string_view bytes) {
  if (is_pipe_or_device(file)) {
    return write_in_place(file, bytes);
  }
  std::error_code error;
  const fs::path target = replaced_file(file, error);
  return error ? error : replace_file(target, bytes);
}

Result<void> result_of_writing(const fs::path& file, std::error_code error) {
  if (error) {
    return Diagnostic{
        .message = fmt::format("cannot write {}: {}", file.generic_string(), error.message())};
  }
  return {};
}

/// A batch may take minutes, so it does not lock the folder. Its drafts have names of their own.
fs::path draft_beside(const fs::path& file) {
  static std::atomic<unsigned> count;
  return file.parent_path() / fmt::format(".cardtree-{}-{}.part", ::getpid(), ++count);
}

fs::path path_from_environment(const char* name) {
  const fs::path value = environment_variable(name);
  return value.is_absolute() ? value : fs::path{};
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
    return Diagnostic{.message = fmt::format("cannot make the folder {}: {}",
                                             folder.generic_string(), error.message())};
  }
  return {};
}

Result<void> write_atomically(const fs::path& file, std::string_view bytes) {
  return result_of_writing(file, write_anywhere(file, bytes));
}

FileBatch::Made::Made(fs::path made, fs::path replaced)
    : path(std::move(made)),
      target(std::move(replaced)),
      removal([this] { remove_at_once(path); }) {}

FileBatch::~FileBatch() {
  for (; !made_.empty(); made_.pop_back()) {
    remove_at_once(made_.back().path);
  }
}

Result<void> FileBatch::add_folder(const fs::path& folder) {
  fs::path reached;
  for (const fs::path& step : folder) {
    reached /= step;
    if (std::error_code ignored; !fs::exists(fs::symlink_status(reached, ignored))) {
      made_.emplace_back(reached, fs::path{});
      fs::create_directory(reached, ignored);
    }
  }
  return make_folder(folder);
}

Result<void> FileBatch::add(const fs::path& file, std::string_view bytes) {
  if (is_pipe_or_device(file)) {
    return result_of_writing(file, write_in_place(file, bytes));
  }
  std::error_code error;
  const fs::path target = replaced_file(file, error);
  if (!error) {
    const fs::path& draft = made_.emplace_back(draft_beside(target), target).path;
    // A killed process with the same id may have left one.
    remove_at_once(draft);
    error = write_new_file(draft, bytes);
  }
  return result_of_writing(file, error);
}

Result<fs::path> FileBatch::add_empty(const fs::path& file) {
  if (is_pipe_or_device(file)) {
    return file;
  }
  if (const Result<void> added = add(file, ""); !added) {
    return added.errors();
  }
  return made_.back().path;
}

Result<void> FileBatch::commit() {
  // A disk may report that it is full only here, so every draft is flushed before any is moved.
  for (const Made& made : made_) {
    if (!made.target.empty() && flush_to_disk(Descriptor{open_existing(made.path)}.number()) != 0) {
      return result_of_writing(made.target, last_error());
    }
  }
  for (const Made& made : made_) {
    if (const auto error =
            made.target.empty() ? std::error_code{} : move_into_place(made.path, made.target)) {
      return result_of_writing(made.target, error);
    }
  }
  made_.clear();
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

bool has_json_extension(const fs::path& file) {
  const std::string extension = lower_case(file.extension().string());
  return extension == ".json" || extension == ".replay";
}

std::vector<fs::path> json_files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry{folder, error}, end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;

    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (has_json_extension(entry->path()) && entry->is_regular_file(ignored)) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace cardtree
