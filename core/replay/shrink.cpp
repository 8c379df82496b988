#include "core/replay/shrink.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>

#include "core/replay/difference.hpp"

namespace cardtree {
namespace {

struct FailingRun {
  /// The commands that were carried out, up to the one that failed.
  std::vector<Command> commands;
  std::string failure;
  /// Identifies the bug. It stays the same when only the numbers in the message differ.
  std::string signature;
};

std::string without_digits(std::string text) {
  std::erase_if(text, [](unsigned char letter) { return std::isdigit(letter) != 0; });
  return text;
}

class Shrinker {
 public:
  Shrinker(const Battle& start, const Inspector& inspect, std::size_t work)
      : start_(&start), inspect_(&inspect), work_left_(work) {}

  [[nodiscard]] bool has_work_left() const { return work_left_ > 0; }

  /// Skips any command that has become illegal because an earlier one was dropped.
  [[nodiscard]] std::optional<FailingRun> run(const std::vector<Command>& commands) const {
    Battle battle = *start_;
    std::vector<Command> done;
    std::vector<std::string> broken = (*inspect_)(battle);
    for (auto next = commands.begin(); broken.empty() && next != commands.end(); ++next) {
      Command command = *next;
      if (!battle.allows(command)) {
        command.copy.reset();
      }
      if (!battle.allows(command)) {
        continue;
      }
      done.push_back(command);
      if (const Result<ActionTree> tree = battle.apply(command, Detail::none); !tree) {
        const Diagnostic& fault = tree.errors().front();
        return FailingRun{std::move(done), fault.message,
                          to_string(fault.where) + without_digits(fault.message)};
      }
      broken = (*inspect_)(battle);
    }
    if (broken.empty()) {
      return std::nullopt;
    }
    return FailingRun{std::move(done), broken.front(), without_digits(broken.front())};
  }

  void minimise(FailingRun& best) {
    for (std::size_t size = std::max<std::size_t>(best.commands.size() / 2, 1); size > 1;
         size /= 2) {
      drop_runs(best, size);
    }
    while (drop_runs(best, 1) || drop_a_pair(best)) {
    }
  }

 private:
  bool improve(FailingRun& best, const std::vector<Command>& candidate) {
    if (!has_work_left()) {
      return false;
    }
    work_left_ -= std::min(work_left_, candidate.size());
    std::optional<FailingRun> shorter = run(candidate);
    if (!shorter || shorter->signature != best.signature) {
      return false;
    }
    best = *std::move(shorter);
    return true;
  }

  static std::vector<Command> without(std::vector<Command> commands, std::size_t first,
                                      std::size_t count) {
    const auto at = [&](std::size_t i) {
      return commands.begin() + static_cast<std::ptrdiff_t>(std::min(i, commands.size()));
    };
    commands.erase(at(first), at(first + count));
    return commands;
  }

  bool drop_runs(FailingRun& best, std::size_t size) {
    bool dropped = false;
    for (std::size_t first = 0; first < best.commands.size() && has_work_left();) {
      if (improve(best, without(best.commands, first, size))) {
        dropped = true;
      } else {
        first += size;
      }
    }
    return dropped;
  }

  bool drop_a_pair(FailingRun& best) {
    constexpr std::size_t kLongestForPairs = 100;
    const std::size_t count = best.commands.size();
    for (std::size_t second = 1; count <= kLongestForPairs && second < count; ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        if (improve(best, without(without(best.commands, second, 1), first, 1))) {
          return true;
        }
      }
    }
    return false;
  }

  const Battle* start_;
  const Inspector* inspect_;
  std::size_t work_left_;
};

}  // namespace

Result<Shrunk> shrink(const Replay& replay, const Content& content, const Inspector& inspect,
                      std::size_t work) {
  Result<Recording> recording = start_again(replay, content);
  if (!recording) {
    return recording.errors();
  }
  std::vector<Command> commands;
  for (const Replay::Step& step : replay.steps) {
    if (step.command) {
      commands.push_back(*step.command);
    }
  }
  if (replay.fault) {
    commands.push_back(replay.fault->command);
  }

  Shrinker shrinker{recording->opening().battle, inspect, work};
  std::optional<FailingRun> best = shrinker.run(commands);
  if (!best) {
    return Diagnostic{
        .message = "there is nothing to shrink: no command faults or breaks an invariant",
        .hint = "`cardtree run --record FILE` keeps a command that faults"};
  }
  shrinker.minimise(*best);
  for (const Command& command : best->commands) {
    static_cast<void>(recording->apply(command));  // The last one may fault, and is kept.
  }
  return Shrunk{recording->replay(), std::move(best->failure), std::move(best->commands),
                shrinker.has_work_left()};
}

}  // namespace cardtree
