// An ffmpeg.exe for wine, which passes its words and its input on to the host's ffmpeg. A Windows
// program can neither pipe to a program of the host nor wait for one, except by wine's own calls.
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <bit>
#include <cstdio>
#include <filesystem>
#include <string>
#include <thread>
#include <vector>

namespace {

template <typename Function>
Function* wine_function(const char* library, const char* name) {
  return std::bit_cast<Function*>(GetProcAddress(GetModuleHandleA(library), name));
}

std::string host_name(const std::filesystem::path& file) {
  return wine_function<char*(const wchar_t*)>("kernel32", "wine_get_unix_file_name")(file.c_str());
}

int run_on_host(std::vector<std::string> words) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);
  return wine_function<int(char**, int)>("ntdll", "__wine_unix_spawnvp")(arguments.data(), TRUE);
}

}  // namespace

int wmain(int argc, wchar_t** argv) {
  const std::filesystem::path input =
      std::filesystem::temp_directory_path() / ("frames-" + std::to_string(GetCurrentProcessId()));
  const std::string fifo = host_name(input);
  run_on_host({"/bin/sh", "-c", R"(rm -f "$0"; mkfifo "$0")", fifo});

  std::vector<std::string> words{"/bin/sh", "-c", R"(exec <"$0"; rm "$0"; exec ffmpeg "$@")", fifo};
  for (const std::wstring word : std::vector(argv + 1, argv + argc)) {
    words.push_back(word.starts_with(L"file:") ? "file:" + host_name(word.substr(5))
                                               : std::filesystem::path{word}.string());
  }
  std::thread{[&input] {
    _setmode(_fileno(stdin), _O_BINARY);
    std::FILE* frames = nullptr;
    // It does not open until ffmpeg is reading.
    while ((frames = _wfopen(input.c_str(), L"wb")) == nullptr) {
      Sleep(10);
    }
    std::array<char, 1U << 16U> block{};
    while (const std::size_t size = std::fread(block.data(), 1, block.size(), stdin)) {
      std::fwrite(block.data(), 1, size, frames);
    }
    std::fclose(frames);
  }}.detach();
  return run_on_host(words);
}
