#include <fmt/core.h>
#include <windows.h>

#include <array>
#include <cassert>
#include <filesystem>
#include <memory>
#include <system_error>

#include "core/base/environment.hpp"
#include "core/base/interrupt.hpp"
#include "view/platform/system/process.hpp"
#include "view/platform/system/program_file.hpp"

namespace cardtree::platform {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

std::wstring wide(const std::string& text) { return std::filesystem::path{text}.native(); }

/// The line that a C program splits into these words again. Backslashes are escapes only before a
/// quote.
std::wstring command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += line.empty() ? "\"" : " \"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
      line.append(letter == '"' ? backslashes + 1 : 0, '\\') += letter;
      backslashes = letter == '\\' ? backslashes + 1 : 0;
    }
    line.append(backslashes, '\\') += '"';
  }
  return wide(line);
}

/// Beside this program, or on the PATH. Windows would try the current folder too, which may be a
/// stranger's pack.
std::wstring find_program(const std::string& name) {
  const std::wstring folders =
      program_file().parent_path().native() + L';' + wide(environment_variable("PATH"));
  std::array<wchar_t, 4096> found{};
  SearchPathW(folders.c_str(), wide(name).c_str(), L".exe", found.size(), found.data(), nullptr);
  return found.data();
}

Diagnostic cannot_start(const std::string& name, DWORD error) {
  const auto reason = std::system_category().default_error_condition(static_cast<int>(error));
  return {fmt::format("cannot start {}: {}", name, reason.message())};
}

bool write_all(HANDLE pipe, const ByteSource& input) {
  for (auto block = input(); block; block = input()) {
    DWORD written = 0;
    if (!WriteFile(pipe, block->data(), static_cast<DWORD>(block->size()), &written, nullptr)) {
      return false;
    }
  }
  return true;
}

}  // namespace

Result<bool> pipe_to_program(std::vector<std::string> words, const ByteSource& input) {
  assert(!words.empty());
  const std::wstring program = find_program(words.front());
  if (program.empty()) {
    return cannot_start(words.front(), ERROR_FILE_NOT_FOUND);
  }
  constexpr DWORD kPipeBytes = 1U << 20U;
  HANDLE read_end = nullptr;
  HANDLE write_end = nullptr;
  if (!CreatePipe(&read_end, &write_end, nullptr, kPipeBytes)) {
    return cannot_start(words.front(), GetLastError());
  }
  Handle theirs{read_end, CloseHandle};
  Handle ours{write_end, CloseHandle};
  SetHandleInformation(read_end, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

  STARTUPINFOW start{.cb = sizeof(STARTUPINFOW),
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = read_end,
                     .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                     .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION started{};
  // In a group of its own it does not hear Ctrl-C, which is ours to handle.
  if (!CreateProcessW(program.c_str(), command_line(words).data(), nullptr, nullptr, TRUE,
                      CREATE_NEW_PROCESS_GROUP, nullptr, nullptr, &start, &started)) {
    return cannot_start(words.front(), GetLastError());
  }
  CloseHandle(started.hThread);
  theirs.reset();
  const Handle child{started.hProcess, CloseHandle};

  const OnInterrupt ending{[&child] {
    TerminateProcess(child.get(), 1);
    WaitForSingleObject(child.get(), INFINITE);
  }};
  const bool taken = write_all(ours.get(), input);
  ours.reset();
  DWORD status = 1;
  WaitForSingleObject(child.get(), INFINITE);
  GetExitCodeProcess(child.get(), &status);
  return taken && status == 0;
}

}  // namespace cardtree::platform
