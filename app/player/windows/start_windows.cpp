// Linked into each Windows program. Before `main`, it makes the process behave as on Linux.
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <cstdio>
#include <cstdlib>

namespace {

class ProcessSettings {
 public:
  ProcessSettings() {
    // No line end is changed, in a file or in a pipe. Input stays text, so that "y\r\n" is "y".
    _fmode = _O_BINARY;
    for (std::FILE* stream : {stdout, stderr}) {
      _setmode(_fileno(stream), _O_BINARY);
    }
    SetConsoleOutputCP(CP_UTF8);
    // Progress lines clear themselves with an escape sequence.
    if (GetConsoleMode(errors_, &mode_)) {
      SetConsoleMode(errors_, mode_ | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    // A new player's language comes from LANG.
    std::array<char, LOCALE_NAME_MAX_LENGTH> language{};
    if (std::getenv("LANG") == nullptr &&
        GetLocaleInfoA(GetUserDefaultUILanguage(), LOCALE_SISO639LANGNAME, language.data(),
                       language.size()) > 0) {
      _putenv_s("LANG", language.data());
    }
  }
  ProcessSettings(const ProcessSettings&) = delete;
  ProcessSettings& operator=(const ProcessSettings&) = delete;

  /// The console outlives the program.
  ~ProcessSettings() {
    std::fflush(nullptr);
    SetConsoleMode(errors_, mode_);
    SetConsoleOutputCP(code_page_);
  }

 private:
  HANDLE errors_ = GetStdHandle(STD_ERROR_HANDLE);
  UINT code_page_ = GetConsoleOutputCP();
  DWORD mode_ = 0;
};

const ProcessSettings kProcessSettings;

}  // namespace
