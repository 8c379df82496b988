#include <fmt/core.h>

#include <thread>

#include "app/cli/console.hpp"
#include "app/cli/options.hpp"
#include "app/cli/subcommand.hpp"
#include "app/sim/options.hpp"
#include "app/sim/progress.hpp"
#include "core/base/files.hpp"
#include "core/bots/policy.hpp"
#include "core/sim/formats/findings.hpp"

namespace cardtree::app {
namespace {

Result<sim::Report> play_simulation(const SimOptions& options, bool& lost_replays) {
  const auto plan = make_plan(options);
  if (!plan) {
    return plan.errors();
  }
  if (const auto known = check_language(plan->trial.encounter.content(), options.lang); !known) {
    return known.errors();
  }
  const sim::Range range = parse_shard(options.shard, plan->battles).value();
  const unsigned threads = options.threads.value_or(std::thread::hardware_concurrency());
  const std::uint64_t to_confirm = battles_to_confirm(options, *plan);
  const sim::Range second_range =
      sim::share_of(sim::second_opinion(*plan, to_confirm), *plan, range);
  Progress progress{range.size() + second_range.size()};
  const sim::Plan trained = sim::train(*plan, progress.monitor());
  if (!options.save_policy.empty() && !progress.monitor().stop) {
    const Json policy = bots::to_json(*trained.trial.policy);
    if (auto saved = write_atomically(options.save_policy, to_string(policy, JsonLayout::readable));
        !saved) {
      return saved.errors();
    }
  }
  const auto report_on = [&](const sim::Plan& each, sim::Range part) {
    sim::Report results =
        sim::make_report(each, part, sim::simulate(each, part, threads, progress.monitor()),
                         options.lang.empty() ? "en" : options.lang);
    for (const std::filesystem::path& pack : options.packs) {
      results.packs.push_back(pack.generic_string());
    }
    results.policy_file = options.bot_flags.policy.string();
    return results;
  };
  sim::Report results = report_on(trained, range);
  if (to_confirm > 0) {
    results.second.push_back(report_on(sim::second_opinion(trained, to_confirm), second_range));
  }
  if (const std::filesystem::path folder = options.replay_folder(); !folder.empty()) {
    if (auto written = sim::write_exhibits(trained, results, folder); !written) {
      // The figures took long to get, so they are still printed.
      report(written.errors());
      lost_replays = true;
    }
  }
  return results;
}

Result<sim::Report> merge_shard_files(const SimOptions& options) {
  std::vector<sim::Shard> shards;
  for (const std::string& file : options.subjects) {
    const auto json = read_json(file);
    if (!json) {
      return json.errors();
    }
    auto shard = sim::report_from_json(*json);
    if (!shard) {
      return shard.errors();
    }
    if (options.breakdown && !shard->breakdown) {
      return Diagnostic{.message = fmt::format("{} has no breakdown", file),
                        .hint = "give --breakdown to each shard"};
    }
    shards.push_back({.file = file, .report = *std::move(shard)});
  }
  return sim::merge(std::move(shards));
}

/// Checks the report's path first, so that a bad one does not waste a long simulation.
Result<void> check_page_path(const std::filesystem::path& page) {
  std::error_code ignored;
  if (std::filesystem::is_directory(page, ignored)) {
    return Diagnostic{.message = fmt::format("cannot write {}: it is a folder", page.string())};
  }
  if (page.has_parent_path() && !std::filesystem::is_directory(page.parent_path(), ignored)) {
    return Diagnostic{.message = fmt::format("cannot write {}: there is no folder {}",
                                             page.string(), page.parent_path().string())};
  }
  return {};
}

void print_results(const SimOptions& options, const sim::Report& results) {
  if (options.json) {
    print_json(sim::to_json(results));
  } else {
    print(options.csv ? sim::to_csv(results)
                      : sim::to_text(results, options.replay_folder().generic_string()));
  }
  if (const std::uint64_t faulted = results.tally.faulted.count; faulted != 0) {
    report({{.message = fmt::format("{} of {} battles faulted", faulted, results.tally.battles),
             .severity = Severity::warning}});
  }
}

Result<Exit> run_sim(const SimOptions& options) {
  if (const std::string conflict = options.conflict(); !conflict.empty()) {
    return wrong_usage(conflict);
  }
  if (const auto usable = check_page_path(options.page); !usable) {
    return usable.errors();
  }
  bool lost_replays = false;
  const auto results =
      options.merge ? merge_shard_files(options) : play_simulation(options, lost_replays);
  if (!results) {
    return results.errors();
  }
  print_results(options, *results);
  if (!options.page.empty()) {
    if (const auto written = write_atomically(
            options.page, sim::to_html(*results, options.replay_folder().generic_string()));
        !written) {
      return written.errors();
    }
  }
  if (lost_replays) {
    return Exit::failure;
  }
  return results->complete() ? Exit::success : Exit::interrupted;
}

}  // namespace

Subcommand sim_subcommand() {
  return make_subcommand<SimOptions>(
      "sim", "Play many battles or runs and report on their balance",
      {"cardtree sim old_road --bot learned --battles 20000 --worth --report balance.html",
       "cardtree sim sample --battles 1000000 --shard 1/2 --json > 1.json",
       "cardtree sim --merge 1.json 2.json"},
      run_sim);
}

}  // namespace cardtree::app
