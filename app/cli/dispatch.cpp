#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <csignal>
#include <cstdio>
#include <exception>
#include <sstream>

#include "app/cli/console.hpp"
#include "app/cli/subcommand.hpp"
#include "app/cli/version.hpp"
#include "core/content/schema.hpp"

namespace cardtree::app {
namespace {

std::string alternatives(const Flag& flag) {
  std::string text;
  for (const std::string& choice : flag.choices) {
    text += (text.empty() ? "" : "|") + choice;
  }
  return text;
}

void store_value(const Flag& flag, const std::string& value) {
  const bool allowed = flag.choices.empty() || std::ranges::count(flag.choices, value) > 0;
  const std::string expected = allowed ? flag.store(value) : alternatives(flag);
  if (!expected.empty()) {
    throw CLI::ValidationError(fmt::format("{} takes {}, not '{}'", flag.name, expected, value));
  }
}

void add_flag(CLI::App& parser, const Flag& flag) {
  if (flag.value_name.empty()) {
    parser.add_flag_callback(flag.name, [&flag] { flag.store(""); }, flag.help);
    return;
  }
  const auto store_all = [&flag](const CLI::results_t& values) {
    for (const std::string& value : values) {
      store_value(flag, value);
    }
    return true;
  };
  const bool positional = !flag.name.starts_with('-');
  CLI::Option* option = parser.add_option(flag.name, CLI::callback_t{store_all}, flag.help);
  option->required(flag.is_required);
  if (!flag.choices.empty()) {
    option->type_name(alternatives(flag));
  } else if (!positional) {
    option->type_name(flag.value_name);
  }
  if (flag.repeats) {
    option->expected(1, -1)->allow_extra_args(positional)->take_all();
  }
}

void add_subcommand(CLI::App& parser, const Subcommand& subcommand) {
  CLI::App& added = *parser.add_subcommand(subcommand.name, subcommand.summary);
  for (const Flag& flag : subcommand.flags.all()) {
    add_flag(added, flag);
  }
  std::string footer = subcommand.examples.size() == 1 ? "Example:" : "Examples:";
  for (const std::string& example : subcommand.examples) {
    footer += "\n  " + example;
  }
  added.footer(footer);
}

/// The status, unless something that was printed did not arrive.
Exit after_flushing(Exit exit) {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    report({{.message = "cannot write to standard output"}});
    return Exit::failure;
  }
  return exit;
}

Exit carry_out(const Subcommand& subcommand) {
  try {
    const Result<Exit> exit = subcommand.run();
    report(exit.errors());
    return after_flushing(exit ? *exit : Exit::failure);
  } catch (const std::exception& error) {
    report({{.message = error.what()}});
    return Exit::failure;
  }
}

}  // namespace

Exit dispatch(const std::vector<Subcommand>& subcommands, int argc, const char* const* argv) {
#ifdef SIGXFSZ
  // A write past the limit on a file's size then fails like one to a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  CLI::App parser{"Plays, checks and simulates turn-based card battles.", "cardtree"};
  parser.set_version_flag("--version", version_text(), "Print the program's and formats' versions");
  parser.require_subcommand(0, 1);
  // On Windows too, a word that starts with a slash is a path.
  parser.allow_windows_style_options(false);
  parser.footer(
      "Examples:\n  cardtree play\n  cardtree run sample --bot greedy\n  cardtree run --help");
  for (const Subcommand& subcommand : subcommands) {
    add_subcommand(parser, subcommand);
  }

  if (argc > 1 && argv[1][0] != '-') {
    std::vector<std::string_view> names(subcommands.size());
    std::ranges::transform(subcommands, names.begin(), &Subcommand::name);
    if (std::ranges::count(names, argv[1]) == 0) {
      report({{.message = fmt::format("unknown command '{}'", argv[1]),
               .hint = suggest(argv[1], names)}});
      return Exit::wrong_usage;
    }
  }
  const auto chosen = [&] {
    return std::ranges::find_if(subcommands, [&](const Subcommand& subcommand) {
      return parser.got_subcommand(subcommand.name);
    });
  };
  try {
    parser.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    parser.exit(request, text);
    print(text.str());
    return after_flushing(Exit::success);
  } catch (const CLI::ParseError& error) {
    const std::string name = chosen() == subcommands.end() ? "" : chosen()->name + " ";
    report({{.message = error.what(), .hint = fmt::format("see 'cardtree {}--help'", name)}});
    return Exit::wrong_usage;
  }
  if (chosen() == subcommands.end()) {
    print_error(parser.help() + '\n');
    return wrong_usage("name a command");
  }
  return carry_out(*chosen());
}

}  // namespace cardtree::app
