#include "core/testing/suite.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "core/base/files.hpp"
#include "core/content/pack_folders.hpp"
#include "core/output/terminal.hpp"
#include "core/replay/format.hpp"
#include "core/testing/battery.hpp"
#include "core/testing/scenario.hpp"

namespace cardtree {
namespace {

struct RandomTest {
  std::string name;
  std::string battle;
  Json overrides{};
};

/// A battle in which the definition takes part: `base` with it added, or else a blank one.
std::optional<RandomTest> battle_made_for(const Definition& guest, const Definition* base) {
  if (base != nullptr && base->section == Section::runs && guest.section == Section::enemies) {
    base = nullptr;
  }
  Json setup = base != nullptr ? Json::object() : blank_setup();
  switch (guest.section) {
    case Section::cards:
    case Section::relics:
    case Section::potions:
    case Section::abilities:
      setup.set("adjust", Json::object({{guest.full_id, guest.section == Section::cards ? 3 : 1}}));
      break;
    case Section::enemies:
    case Section::heroes:
      setup.set(std::string{to_string(guest.section)}, Json::array({Json{guest.full_id}}));
      break;
    default:
      return std::nullopt;
  }
  return RandomTest{fmt::format("with {}.{}", to_string(guest.section), guest.id),
                    base != nullptr ? base->full_id : "", std::move(setup)};
}

std::string script_of(const Replay& replay) {
  std::string script;
  for (const Replay::Step& step : replay.steps) {
    script += step.command ? to_string(*step.command) + "; " : "";
  }
  return script + (replay.fault ? to_string(replay.fault->command) : "");
}

class Suite {
 public:
  Suite(const Content& content, const Pack& pack, const SuiteOptions& options)
      : content_(content), pack_(pack), options_(options), reloader_(options.load) {}

  SuiteReport run() && {
    Diagnostics unread;
    for (const auto& file : PackFolders{content_}.files_under(pack_.folder / "tests", unread)) {
      if (has_json_extension(file)) {
        run_file(file);
      }
    }
    if (!unread.empty()) {
      report_.test_results.push_back({"tests", "the folder", std::move(unread)});
    }
    const Definition* first_battle = nullptr;
    for (const Definition* battle : content_.all(Section::battles)) {
      if (battle->pack == &pack_) {
        first_battle = first_battle != nullptr ? first_battle : battle;
        run_random({battle->id, battle->full_id}, options_.battles, coverage_);
      }
    }
    // A run is many battles, so it is played less often.
    for (const Definition* run : content_.all(Section::runs)) {
      if (run->pack == &pack_) {
        first_battle = first_battle != nullptr ? first_battle : run;
        run_random({run->id, run->full_id}, (options_.battles + 3) / 4, coverage_);
      }
    }
    report_.coverage = coverage_.items(content_, pack_);
    try_what_never_ran(first_battle);
    return std::move(report_);
  }

 private:
  [[nodiscard]] bool wanted(const std::string& group, const std::string& name) const {
    return (group + ": " + name).find(options_.only) != std::string::npos;
  }

  void run_file(const std::filesystem::path& file) {
    const std::string group = file.lexically_relative(pack_.folder).generic_string();
    const Result<Json> json = read_replay_json(file);
    if (json && is_replay(*json)) {
      if (wanted(group, "replay")) {
        const Result<Replay> replay = replay_from_json(*json);
        report_.test_results.push_back(
            {group, "replay",
             replay ? verify(*replay, content_, options_.load).errors() : replay.errors()});
      }
      return;
    }
    if (Diagnostics faults = json ? check_scenario_file(*json) : json.errors();
        has_errors(faults)) {
      report_.test_results.push_back({group, "the file", std::move(faults)});
      return;
    }
    for (const Json::Member& test : (*json)["tests"].members()) {
      if (wanted(group, test.key)) {
        report_.test_results.push_back(
            {group, test.key, run_scenario(test.value, content_, options_.play_tree, coverage_)});
      }
    }
  }

  /// Puts what never ran into battles of its own. These find faults but add no coverage, since no
  /// player would meet them.
  void try_what_never_ran(const Definition* base) {
    std::set<const Definition*> tried;
    Coverage uncounted;
    for (const Coverage::Item& item : report_.coverage) {
      if (!item.ran && tried.insert(item.holder).second) {
        if (const std::optional<RandomTest> test = battle_made_for(*item.holder, base)) {
          run_random(*test, (options_.battles + 9) / 10, uncounted);
        }
      }
    }
  }

  void run_random(const RandomTest& test, int battles, Coverage& coverage) {
    if (battles == 0 || !wanted("random", test.name)) {
      return;
    }
    const Result<Encounter> encounter = Encounter::link(content_, test.battle, test.overrides);
    TestResult test_result{"random", test.name, encounter.errors()};
    const int given_up_before = report_.given_up;
    for (int count = 0; count < battles && test_result.passed(); ++count) {
      const std::uint64_t seed = options_.first_seed + static_cast<std::uint64_t>(count);
      ++report_.random_battles;
      std::string why;
      if (auto failure =
              play_checked(*encounter, seed, reloader_, options_.play_tree, coverage, &why)) {
        test_result.errors = std::move(failure->errors);
        std::string& hint = test_result.errors.back().hint;
        hint += fmt::format("{}reproduce it with: {}", hint.empty() ? "" : "\n",
                            reproduction(test, seed, failure->replay));
        if (!report_.failing_replay) {
          report_.failing_replay = std::move(failure->replay);
        }
      } else if (!why.empty() && report_.given_up++ == given_up_before) {
        test_result.warnings.push_back({.message = fmt::format("with seed {}, {}", seed, why),
                                        .hint = "nothing after that point was checked",
                                        .severity = Severity::warning});
      }
    }
    for (Diagnostic& warning : test_result.warnings) {
      warning.message = fmt::format("gave up on {} of the random battles of '{}': {}",
                                    report_.given_up - given_up_before, test.name, warning.message);
    }
    report_.test_results.push_back(std::move(test_result));
  }

  /// The shell command that reproduces a failure: `cardtree run` for a fault in one of the pack's
  /// battles, and `cardtree test` for anything else.
  [[nodiscard]] std::string reproduction(const RandomTest& test, std::uint64_t seed,
                                         const std::optional<Replay>& replay) const {
    const bool by_run = test.overrides.is_null() && (!replay || replay->fault);
    std::string command = by_run ? "cardtree run " + shell_word(test.name) : "cardtree test";
    for (const std::filesystem::path& folder : options_.folders) {
      command += by_run || &folder != &options_.folders.back() ? " --pack " : " ";
      command += shell_word(folder.generic_string());
    }
    command += fmt::format(" --seed {}", seed);
    if (by_run) {
      return replay ? command + " --do " + shell_word(script_of(*replay)) : command;
    }
    return command + " --battles 1 --only " + shell_word("random: " + test.name);
  }

  const Content& content_;
  const Pack& pack_;
  const SuiteOptions& options_;
  Reloader reloader_;
  Coverage coverage_;
  SuiteReport report_;
};

}  // namespace

SuiteReport run_suite(const Content& content, const Pack& pack, const SuiteOptions& options) {
  return Suite{content, pack, options}.run();
}

}  // namespace cardtree
