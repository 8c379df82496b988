#include "core/replay/shrink.hpp"

#include <fmt/core.h>

#include "app/cli/console.hpp"
#include "app/cli/options.hpp"
#include "core/base/files.hpp"
#include "core/replay/difference.hpp"

namespace cardtree::app {
namespace {

struct ShrinkOptions {
  std::filesystem::path file{};
  std::filesystem::path out{};
  std::vector<std::filesystem::path> packs{};
  bool json = false;

  void describe(Flags& flags) {
    flags.add("FILE", file, "A replay that ends in a fault or a broken invariant").required();
    flags.add("--out", out, "Where to write the short replay (default: NAME-min.json beside it)");
    flags.add("--pack", packs, "Play by this pack as it is today; may be repeated").shown_as("DIR");
    add_json_flag(flags, json);
  }
};

void print_shrunk(const Shrunk& shrunk, std::size_t before, const std::filesystem::path& out,
                  bool as_json) {
  Json commands = Json::array();
  std::string lines;
  for (const Command& command : shrunk.commands) {
    commands.push(to_string(command));
    lines += "  " + to_string(command) + '\n';
  }
  if (as_json) {
    print_json(Json::object({{"file", out.generic_string()},
                             {"failure", shrunk.failure},
                             {"commands_before", before},
                             {"commands", std::move(commands)}}));
  } else {
    print(fmt::format("{} of {} commands matter:\n{}{}\nwrote {}\n", shrunk.commands.size(), before,
                      lines, shrunk.failure, out.generic_string()));
  }
}

Result<Exit> run_shrink(const ShrinkOptions& options) {
  const Result<Replay> replay = read_replay(options.file);
  if (!replay) {
    return replay.errors();
  }
  if (replay->edited) {
    return describe({.kind = Difference::Kind::edited, .where = replay->steps.front().where});
  }
  const Result<Content> content =
      options.packs.empty() ? stored_content(*replay) : load_packs(options.packs);
  if (!content) {
    return content.errors();
  }
  const Result<Shrunk> shrunk = shrink(*replay, *content);
  if (!shrunk) {
    return shrunk.errors();
  }
  const std::filesystem::path out =
      options.out.empty()
          ? unused_json_name(options.file.parent_path(), options.file.stem().string() + "-min")
          : options.out;
  if (const Result<void> written = write_replay(out, shrunk->replay); !written) {
    return written.errors();
  }
  print_shrunk(*shrunk, replay->steps.size() - (replay->fault ? 0 : 1), out, options.json);
  if (!shrunk->is_shortest) {
    report(
        {{.message = fmt::format("stopped after trying {} commands, so a shorter replay may exist",
                                 kMostShrinkWork),
          .severity = Severity::warning}});
  }
  return Exit::success;
}

}  // namespace

Subcommand shrink_subcommand() {
  return make_subcommand<ShrinkOptions>(
      "shrink", "Cut a replay that ends in a fault down to the commands that matter",
      {"cardtree shrink bug.json --out small.json"}, run_shrink);
}

}  // namespace cardtree::app
