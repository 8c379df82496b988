#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/cli/flags.hpp"
#include "cardtree/result.hpp"

namespace cardtree::app {

/// The program's exit status.
enum class Exit : std::uint8_t { success = 0, failure = 1, wrong_usage = 2, interrupted = 130 };

/// One `cardtree NAME`.
struct Subcommand {
  std::string name{};
  /// One line, with no full stop.
  std::string summary{};
  /// Whole command lines, shown in `--help`.
  std::vector<std::string> examples{};
  Flags flags{};
  /// Called once the flags have been stored. Errors are printed for it, and give `Exit::failure`.
  std::function<Result<Exit>()> run{};
};

/// A subcommand whose flags are stored in an `Options`, which has `void describe(Flags&)`.
template <typename Options>
Subcommand make_subcommand(std::string name, std::string summary, std::vector<std::string> examples,
                           Result<Exit> (*run)(const Options&)) {
  auto options = std::make_shared<Options>();
  Subcommand subcommand{std::move(name), std::move(summary), std::move(examples)};
  options->describe(subcommand.flags);
  subcommand.run = [options, run] { return run(*options); };
  return subcommand;
}

/// Parses the command line and runs the subcommand that it names.
Exit dispatch(const std::vector<Subcommand>& subcommands, int argc, const char* const* argv);

}  // namespace cardtree::app
