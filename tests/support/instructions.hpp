#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/process.hpp"

namespace cardtree::test {

/// How many instructions a command runs, by valgrind. Throws unless it exits with `status`.
inline double instructions(std::vector<std::string> command, int status = 0) {
  command.insert(command.begin(),
                 {"valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null"});
  const Finished run = run_process(command);
  constexpr std::string_view kLabel = "Collected : ";
  const std::size_t found = run.err.find(kLabel);
  if (run.status != status || found == std::string::npos) {
    throw std::runtime_error{run.err};
  }
  return std::stod(run.err.substr(found + kLabel.size()));
}

}  // namespace cardtree::test
