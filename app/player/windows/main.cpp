// An exported game. It has no console, so a failure is a message box.
#include <windows.h>

#include <filesystem>
#include <string>
#include <vector>

#include "app/player/desktop.hpp"
#include "view/platform/system/program_file.hpp"

int main(int argc, char** argv) {
  namespace fs = std::filesystem;
  const std::vector<std::string> arguments{argv + 1, argv + argc};
  return cardtree::app::run_player(arguments, [](const std::string& text) {
    MessageBoxW(nullptr, fs::path{text}.c_str(), cardtree::platform::program_file().stem().c_str(),
                MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
  });
}
