#include <fmt/core.h>

#include "app/cli/console.hpp"
#include "app/cli/options.hpp"
#include "core/base/files.hpp"
#include "core/output/write_diagnostics.hpp"
#include "core/replay/difference.hpp"
#include "core/replay/format.hpp"
#include "core/testing/test_result.hpp"

namespace cardtree::app {
namespace {

namespace fs = std::filesystem;

struct VerifyOptions {
  std::vector<fs::path> paths{};
  std::vector<fs::path> packs{};
  bool update = false;
  fs::path junit{};
  bool json = false;

  void describe(Flags& flags) {
    flags.add("FILE", paths, "Replays or saves, or folders of them").required();
    flags.add("--pack", packs, "Check against this pack as it is today; may be repeated")
        .shown_as("DIR");
    flags.add("--update", update, "Accept the new behaviour, and rewrite the replays that differ");
    flags.add("--junit", junit, "Write a JUnit XML report");
    add_json_flag(flags, json);
  }
};

struct VerifiedFile {
  TestResult test_result;
  std::optional<Difference> difference{};
  bool updated = false;
  /// What to say of one that passed.
  std::string summary{};
};

/// A folder may hold other JSON too. A file too damaged to identify is treated as a replay.
std::vector<fs::path> replays_in(const fs::path& folder) {
  std::vector<fs::path> files = json_files_under(folder);
  std::erase_if(files, [](const fs::path& file) {
    const Result<Json> json = read_replay_json(file);
    return json && !is_replay(*json) && json->find("checksum") == nullptr;
  });
  return files;
}

Result<void> update_replay(const fs::path& file, const Replay& replay, const Content* today) {
  const Result<Content> content = today != nullptr ? *today : stored_content(replay);
  if (!content) {
    return content.errors();
  }
  const Result<Replay> renewed = record_again(replay, *content);
  return renewed ? write_replay(file, *renewed) : renewed.errors();
}

VerifiedFile verify_file(const fs::path& file, const Content* today, bool update) {
  const Result<Replay> replay = read_replay(file);
  VerifiedFile checked{{"replays", file.generic_string(), replay.errors()}};
  if (!replay) {
    return checked;
  }
  const std::size_t commands = replay->steps.size() - 1;
  checked.summary = fmt::format("{} command{}{}", commands, commands == 1 ? "" : "s",
                                replay->fault ? ", then the recorded fault" : "");
  checked.difference = find_difference(*replay, today, {});
  if (checked.difference) {
    const Diagnostics differences = describe(*checked.difference);
    checked.test_result.errors =
        update ? update_replay(file, *replay, today).errors() : differences;
    checked.updated = checked.test_result.passed();
    checked.summary = differences.front().message;
  }
  return checked;
}

Result<std::vector<VerifiedFile>> verify_all(const VerifyOptions& options) {
  std::optional<Content> today;
  if (!options.packs.empty()) {
    const Result<Content> loaded = load_packs(options.packs);
    if (!loaded) {
      return loaded.errors();
    }
    today = *loaded;
  }
  std::vector<VerifiedFile> results;
  for (const fs::path& path : options.paths) {
    std::error_code ignored;
    const std::vector<fs::path> files =
        fs::is_directory(path, ignored) ? replays_in(path) : std::vector{path};
    if (files.empty()) {
      results.push_back({{"replays", path.string(), {{"there is no replay in " + path.string()}}}});
    }
    for (const fs::path& file : files) {
      results.push_back(verify_file(file, today ? &*today : nullptr, options.update));
    }
  }
  return results;
}

Json verified_to_json(const VerifiedFile& checked) {
  Json json = Json::object({{"file", checked.test_result.name},
                            {"ok", checked.test_result.passed()},
                            {"updated", checked.updated},
                            {"errors", diagnostics_json(checked.test_result.errors)}});
  if (checked.difference) {
    json.set("difference", to_json(*checked.difference));
  }
  return json;
}

std::string verified_line(const VerifiedFile& checked) {
  if (!checked.test_result.passed()) {
    return fmt::format("FAIL     {}\n", checked.test_result.name);
  }
  return fmt::format("{:<8} {}: {}\n", checked.updated ? "updated" : "ok", checked.test_result.name,
                     checked.summary);
}

Result<Exit> run_verify(const VerifyOptions& options) {
  const Result<std::vector<VerifiedFile>> results = verify_all(options);
  if (!results) {
    return results.errors();
  }
  std::vector<TestResult> test_results;
  Json files = Json::array();
  for (const VerifiedFile& checked : *results) {
    test_results.push_back(checked.test_result);
    files.push(verified_to_json(checked));
    print(options.json ? "" : verified_line(checked));
    report(checked.test_result.errors);
  }
  const std::size_t failed = count_failures(test_results);
  if (options.json) {
    print_json(Json::object({{"ok", failed == 0},
                             {"passed", test_results.size() - failed},
                             {"failed", failed},
                             {"replays", std::move(files)}}));
  } else if (test_results.size() > 1) {
    print(fmt::format("{} passed, {} failed\n", test_results.size() - failed, failed));
  }
  if (!options.junit.empty()) {
    if (const auto written = write_atomically(options.junit, junit_report("replays", test_results));
        !written) {
      return written.errors();
    }
  }
  return failed == 0 ? Exit::success : Exit::failure;
}

}  // namespace

Subcommand verify_subcommand() {
  return make_subcommand<VerifyOptions>(
      "verify", "Check replays against their own rules, or against today's",
      {"cardtree verify bug.json", "cardtree verify replays --pack my_pack --junit report.xml"},
      run_verify);
}

}  // namespace cardtree::app
