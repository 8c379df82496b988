#include <fmt/core.h>

#include <algorithm>

#include "app/cli/console.hpp"
#include "app/cli/options.hpp"
#include "app/commands/check.hpp"
#include "app/export/export_game.hpp"
#include "core/base/json_reader.hpp"
#include "core/output/write_diagnostics.hpp"

namespace cardtree::app {
namespace {

struct ExportOptions {
  std::filesystem::path folder{};
  std::vector<std::filesystem::path> packs{};
  ExportRequest request{};
  bool strict = false;
  bool json = false;

  void describe(Flags& flags) {
    flags.add("DIR", folder, "The game's pack").required();
    flags.add("--for", request.platform, "Where it will be played")
        .one_of({"web", "windows", "linux"})
        .required();
    flags
        .add("--out", request.out,
             "A new folder or zip, or an earlier export; by default as in my_pack-web")
        .shown_as("FOLDER|FILE.zip");
    flags.add("--pack", packs, "Load this pack first; may be repeated").shown_as("DIR");
    flags.add("--id", request.id, "Names the folder of its saves; by default from its id and title")
        .shown_as("NAME");
    flags.add("--workbench", request.workbench, "For authors: keep the workbench and every font");
    flags.add("--strict", strict, "Fail on a warning of the check too");
    add_json_flag(flags, json);
  }
};

void print_exported(const Exported& exported, const ExportOptions& options,
                    const Diagnostics& warnings) {
  const std::string out = display_name(options.request.out);
  const std::optional<std::int64_t>& first = exported.first_download;
  if (options.json) {
    print_json(Json::object({{"ok", true},
                             {"for", options.request.platform},
                             {"out", out},
                             {"id", exported.game.id},
                             {"title", exported.game.title},
                             {"start", exported.start},
                             {"files", exported.files},
                             {"bytes", exported.bytes},
                             {"first_download", first ? Json{*first} : Json{}},
                             {"faults", diagnostics_json(warnings)}}));
    return;
  }
  const auto megabytes = [](auto bytes) { return static_cast<double>(bytes) / 1e6; };
  print(fmt::format("wrote {} to {}: {} files, {:.1f} MB\n", exported.game.title, out,
                    exported.files, megabytes(exported.bytes)));
  print(first
            ? fmt::format("put it on a web server; it starts after {:.2f} MB\n", megabytes(*first))
            : fmt::format("a player opens {}\n", exported.start));
  print(fmt::format("its saves are kept under the id {}\n", exported.game.id));
}

/// In the current folder, unless that is the pack.
std::filesystem::path default_out(const std::filesystem::path& pack, const std::string& platform) {
  std::error_code reported_on_loading;
  std::filesystem::path out = std::filesystem::canonical(pack, reported_on_loading);
  out += "-" + platform;
  return std::filesystem::equivalent(pack, ".", reported_on_loading) ? out : out.filename();
}

Result<Exit> run_export(const ExportOptions& given) {
  ExportOptions options = given;
  ExportRequest& request = options.request;
  if (!request.id.empty() && !is_game_id(request.id)) {
    return wrong_usage("--id must be 1 to 64 of a-z, 0-9, _ and -");
  }
  if (request.out.empty()) {
    request.out = default_out(options.folder, request.platform);
  }
  const Result<std::filesystem::path> player = find_player(request.platform);
  if (!player) {
    return player.errors();
  }
  std::vector<std::filesystem::path> folders = options.packs;
  folders.push_back(options.folder);
  const Inspection inspection = inspect_packs(folders, {.data_folder = data_folder()});
  Diagnostics faults = find_faults(inspection, {options.folder});
  report(faults);
  if (has_errors(faults) || (options.strict && !faults.empty())) {
    return Diagnostic{"nothing was exported, since the pack did not pass its check"};
  }

  const Result<Looks> looks = Looks::load(*inspection.content);
  const Result<Exported> exported = looks ? export_game(*looks, *player, request) : looks.errors();
  if (!exported) {
    return exported.errors();
  }
  report(exported->warnings);
  faults.insert(faults.end(), exported->warnings.begin(), exported->warnings.end());
  print_exported(*exported, options, faults);
  return Exit::success;
}

}  // namespace

Subcommand export_subcommand() {
  return make_subcommand<ExportOptions>("export", "Write a game that a player can open",
                                        {"cardtree export my_pack --for web",
                                         "cardtree export my_pack --for windows --out my_game.zip"},
                                        run_export);
}

}  // namespace cardtree::app
