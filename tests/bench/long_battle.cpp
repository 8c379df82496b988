#include "tests/replay/long_battle.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "cardtree/bot.hpp"
#include "core/replay/replay_file.hpp"
#include "tests/support/loading.hpp"
#include "tests/support/process.hpp"

// What a command costs late in a long battle against early, and the memory of printing one.
namespace cardtree::test {
namespace {

/// A battle that is recorded and saved, from some command on.
class SavedBattle {
 public:
  SavedBattle(const Encounter& encounter, int commands, const std::filesystem::path& file)
      : recording_(must(Recording::start(encounter, 1))), file_(file) {
    for (; commands > 0; --commands) {
      record();
    }
    // The first two writes are whole ones.
    save();
    save();
  }

  void record() { must(recording_.apply(bot_.decide(recording_.battle(), 0))); }
  void save() { must(file_.write(recording_)); }
  void undo() { recording_.rewind(recording_.commands() - 1); }
  [[nodiscard]] double bytes() const { return static_cast<double>(file_.bytes_written()); }

 private:
  Recording recording_;
  ReplayFile file_;
  Bot bot_{{}, 1};
};

struct Costs {
  double recording = 0;
  double saving = 0;
  double undo = 0;
  double bytes = 0;
};

/// Plays and saves 100 commands, and takes them back.
Costs costs_of_a_round(SavedBattle& battle) {
  const auto seconds_for = [&](void (SavedBattle::*work)()) {
    const auto start = std::chrono::steady_clock::now();
    (battle.*work)();
    return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
  };
  constexpr int kCommands = 100;
  Costs costs{.bytes = -battle.bytes()};
  for (int command = 0; command < kCommands; ++command) {
    costs.recording += seconds_for(&SavedBattle::record);
    costs.saving += seconds_for(&SavedBattle::save);
  }
  costs.bytes = (costs.bytes + battle.bytes()) / kCommands;
  for (int command = 0; command < kCommands; ++command) {
    costs.undo += seconds_for(&SavedBattle::undo);
  }
  return costs;
}

void report_late_against_early(const ScratchFolder& folder) {
  const Content content =
      must(Content::load(std::vector{folder.path() / "pack"}, {CARDTREE_DATA_DIR}));
  const Encounter encounter = must(Encounter::link(content, "b"));
  SavedBattle early{encounter, 100, folder.path() / "early.json"};
  SavedBattle late{encounter, 10'000, folder.path() / "late.json"};
  std::vector<std::pair<Costs, Costs>> rounds;
  for (int round = 0; round < 15; ++round) {
    const Costs first = costs_of_a_round(early);
    rounds.emplace_back(first, costs_of_a_round(late));
  }
  for (const auto& [name, cost] : {std::pair{"recording", &Costs::recording},
                                   {"saving", &Costs::saving},
                                   {"undo", &Costs::undo}}) {
    std::vector<double> ratios;
    ratios.reserve(rounds.size());
    for (const auto& [first, second] : rounds) {
      ratios.push_back(second.*cost / first.*cost);
    }
    std::ranges::sort(ratios);
    fmt::print("{}, after 10,000 commands over after 100: {:.2f} (median of {})\n", name,
               ratios[ratios.size() / 2], ratios.size());
  }
  fmt::print("bytes written for a command: {:.0f} early, {:.0f} late\n", rounds.back().first.bytes,
             rounds.back().second.bytes);
}

void report_memory(const ScratchFolder& folder) {
  for (const char* command : {"run", "timeline"}) {
    // The shell drops the output, which would otherwise count here.
    const Finished finished =
        run_process({"sh", "-c", R"("$@" >/dev/null)", "sh", CARDTREE_PROGRAM, command, "b",
                     "--pack", folder.path() / "pack", "--bot", "random", "--json"});
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    fmt::print("peak memory up to {} --json of 10,000 plays: {} KiB (exit status {})\n", command,
               usage.ru_maxrss, finished.status);
  }
}

}  // namespace
}  // namespace cardtree::test

int main() {
  const cardtree::test::ScratchFolder folder;
  folder.write("pack/pack.json", cardtree::test::long_battle_pack(1));
  cardtree::test::report_memory(folder);
  cardtree::test::report_late_against_early(folder);
}
