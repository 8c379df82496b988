#include <fmt/core.h>

#include <algorithm>

#include "app/cli/console.hpp"
#include "app/cli/options.hpp"
#include "app/testing/tree_player.hpp"
#include "core/base/files.hpp"
#include "core/output/terminal.hpp"
#include "core/testing/suite.hpp"

namespace cardtree::app {
namespace {

struct TestOptions {
  std::filesystem::path folder{};
  SuiteOptions suite{};
  std::filesystem::path junit{};
  std::filesystem::path record{};
  bool json = false;

  void describe(Flags& flags) {
    flags.add("DIR", folder, "The pack's folder").required().shown_as("DIR");
    flags.add("--pack", suite.folders, "Load this pack first; may be repeated").shown_as("DIR");
    flags.add("--only", suite.only, "Run only the tests whose file or name contains this");
    flags.add("--battles", suite.battles, 0, 100'000'000,
              "Random battles for each of the pack's battles (default: 20)");
    flags.add("--seed", suite.first_seed, "The first random battle's seed");
    flags.add("--record", record, "Write a replay of the first random battle that fails");
    flags.add("--junit", junit, "Write a JUnit XML report");
    add_json_flag(flags, json);
  }
};

const Pack& pack_in_folder(const Content& content, const std::filesystem::path& folder) {
  const std::vector<const Pack*> packs = content.packs();
  const auto found = std::ranges::find_if(packs, [&](const Pack* pack) {
    std::error_code ignored;
    return std::filesystem::equivalent(pack->folder, folder, ignored);
  });
  return found != packs.end() ? **found : *packs.back();
}

Json suite_to_json(const SuiteReport& suite) {
  const std::size_t failed = count_failures(suite.test_results);
  Json json = Json::object({{"ok", failed == 0},
                            {"passed", suite.test_results.size() - failed},
                            {"failed", failed},
                            {"random_battles", suite.random_battles},
                            {"gave_up", suite.given_up}});
  Json& tests = json.set("tests", Json::array());
  for (const TestResult& test_result : suite.test_results) {
    tests.push(to_json(test_result));
  }
  Json& never_ran = json.set("never_ran", Json::array());
  for (const Coverage::Item& item : suite.coverage) {
    if (!item.ran) {
      never_ran.push(Json::object({{"kind", to_string(item.kind)},
                                   {"name", item.name},
                                   {"file", item.where.file ? item.where.file->name() : ""},
                                   {"line", item.where.line()}}));
    }
  }
  return json;
}

void print_coverage(const std::vector<Coverage::Item>& items) {
  for (const Coverage::Item& item : items) {
    if (!item.ran) {
      print(fmt::format("never ran: {} {} ({})\n", to_string(item.kind), item.name,
                        to_string(item.where)));
    }
  }
  print(fmt::format("{} of {} cards, triggers and moves ran\n",
                    std::ranges::count_if(items, &Coverage::Item::ran), items.size()));
}

void print_suite(const SuiteReport& suite, const TestOptions& options) {
  for (const TestResult& test_result : suite.test_results) {
    if (!options.json) {
      print(fmt::format("{}  {}: {}\n", test_result.passed() ? "ok  " : "FAIL",
                        on_one_line(test_result.group), on_one_line(test_result.name)));
    }
    print_error(failure_text(test_result));
  }
  if (options.json) {
    print_json(suite_to_json(suite));
    return;
  }
  if (options.suite.only.empty()) {
    print_coverage(suite.coverage);
  }
  const std::size_t failed = count_failures(suite.test_results);
  print(fmt::format(
      "{} passed, {} failed; {} random battles{}\n", suite.test_results.size() - failed, failed,
      suite.random_battles,
      suite.given_up > 0 ? fmt::format(", of which {} did not end", suite.given_up) : ""));
}

Result<Exit> run_test(const TestOptions& options) {
  SuiteOptions settings = options.suite;
  settings.folders.push_back(options.folder);
  const Result<Content> content = load_packs(settings.folders);
  if (!content) {
    return content.errors();
  }
  const Result<Looks> looks = Looks::load(*content);
  if (!looks) {
    return looks.errors();
  }
  settings.play_tree = make_tree_player(*looks);

  const Pack& pack = pack_in_folder(*content, options.folder);
  const SuiteReport suite = run_suite(*content, pack, settings);
  if (suite.test_results.empty() && !settings.only.empty()) {
    return Diagnostic{fmt::format("no test's file or name contains '{}'", settings.only)};
  }
  print_suite(suite, options);

  Result<void> written;
  if (!options.junit.empty()) {
    written = write_atomically(options.junit, junit_report(pack.id, suite.test_results));
  }
  if (written && !options.record.empty() && suite.failing_replay) {
    written = write_replay(options.record, *suite.failing_replay);
  }
  if (!written) {
    return written.errors();
  }
  return count_failures(suite.test_results) == 0 ? Exit::success : Exit::failure;
}

}  // namespace

Subcommand test_subcommand() {
  return make_subcommand<TestOptions>(
      "test", "Run a pack's scenarios, replays and random battles",
      {"cardtree test my_pack", "cardtree test my_pack --only ember --battles 0"}, run_test);
}

}  // namespace cardtree::app
