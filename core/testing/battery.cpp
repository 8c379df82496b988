#include "core/testing/battery.hpp"

#include <fmt/core.h>

#include <utility>

#include "cardtree/bot.hpp"
#include "cardtree/share.hpp"
#include "core/base/generator.hpp"
#include "core/battle/hash.hpp"
#include "core/bots/policies.hpp"
#include "core/replay/format.hpp"
#include "core/testing/shown_numbers.hpp"

namespace cardtree {
namespace {

/// The limit is needed because a free card that returns to the hand could be played for ever.
constexpr std::size_t kMostRandomCommands = 2000;

class CheckedBattle {
 public:
  CheckedBattle(Recording& recording, Reloader& reloader, const TreePlayer& play_tree,
                Coverage& coverage)
      : recording_(recording),
        reloader_(reloader),
        play_tree_(play_tree),
        coverage_(coverage),
        snapshot_(recording.opening().before),
        dice_(recording.seed()) {}

  Diagnostics begin() {
    Diagnostics failures = follow(recording_.opening().tree);
    const Encounter& encounter = recording_.battle().encounter();
    if (failures.empty() && encounter.has_secrets()) {
      // Each seed takes the next viewer; one past the last seat is a spectator.
      const auto seat =
          static_cast<int>(recording_.seed() % (static_cast<std::uint64_t>(encounter.seats()) + 1));
      share_.emplace(recording_.opening(), seat < encounter.seats() ? Viewer{seat} : Viewer{});
      failures = follow_share(share_->opening().before, share_->opening().tree);
    }
    return failures.empty() ? reload_twin() : failures;
  }

  Diagnostics play(const Command& command) {
    if (ShownNumbers shown = check_shown_numbers(recording_.battle(), command);
        !shown.failures.empty()) {
      return std::move(shown.failures);
    }
    const Result<ActionTree> tree = recording_.apply(command);
    if (!tree) {
      return tree.errors();
    }
    if (Diagnostics failures = follow(*tree); !failures.empty()) {
      return failures;
    }
    if (share_) {
      const Snapshot before = share_->battle().snapshot();
      const Share::Step step = share_->follow(command, *tree, recording_.battle());
      if (Diagnostics failures = follow_share(before, step.tree); !failures.empty()) {
        return failures;
      }
    }
    if (!twin_->apply(command, Detail::none) ||
        step_hash(*twin_) != recording_.steps().back().hash) {
      return {{"a twin that was saved and reloaded now differs"}};
    }
    // A reload plays all the commands again, so do it less often as the battle grows.
    const bool due = dice_.below(static_cast<std::uint32_t>(recording_.commands()) + 8) == 0;
    const bool first_choice =
        recording_.battle().choice() != nullptr && !std::exchange(reloaded_in_choice_, true);
    return due || first_choice ? reload_twin() : Diagnostics{};
  }

 private:
  Diagnostics follow(const ActionTree& tree) {
    coverage_.add(tree);
    const Battle& battle = recording_.battle();
    Diagnostics failures;
    for (const std::string& broken : battle.broken_invariants()) {
      failures.push_back({"an invariant is broken: " + broken});
    }
    const Snapshot real = battle.snapshot();
    if (play_tree_ && play_tree_(battle.encounter(), snapshot_, tree).shown != real) {
      failures.push_back({"the shown state does not end equal to the real one"});
    }
    for (const Change& change : tree.changes) {
      snapshot_.apply(change);
    }
    if (snapshot_ != real) {
      failures.push_back({"the tree's changes do not lead to the battle's state"});
    }
    return failures;
  }

  [[nodiscard]] Diagnostics follow_share(Snapshot shown, const ActionTree& tree) const {
    const Snapshot real = share_->battle().snapshot();
    if (play_tree_ && play_tree_(share_->battle().encounter(), shown, tree).shown != real) {
      return {{"what one viewer is shown does not end equal to its share"}};
    }
    for (const Change& change : tree.changes) {
      shown.apply(change);
    }
    return shown == real ? Diagnostics{}
                         : Diagnostics{{"one viewer's tree does not lead to its share"}};
  }

  Diagnostics reload_twin() {
    const Result<Recording> reloaded = reloader_.reload(recording_);
    if (!reloaded) {
      Diagnostics failures = reloaded.errors();
      failures.insert(failures.begin(), {"the battle does not survive saving and reloading"});
      return failures;
    }
    twin_ = reloaded->battle();
    return {};
  }

  Recording& recording_;
  Reloader& reloader_;
  const TreePlayer& play_tree_;
  Coverage& coverage_;
  Snapshot snapshot_;
  Generator dice_;
  std::optional<Battle> twin_;
  std::optional<Share> share_;
  bool reloaded_in_choice_ = false;
};

}  // namespace

Result<Recording> Reloader::reload(const Recording& recording) {
  const Result<Json> json =
      parse_json(to_string(to_json(recording.replay())), "the saved replay", kReplayJson);
  if (!json) {
    return json.errors();
  }
  Result<Replay> replay = replay_from_json(*json);
  if (!replay) {
    return replay.errors();
  }
  if (!content_ || replay->packs != packs_) {
    const Result<Content> stored = stored_content(*replay, options_);
    if (!stored) {
      return stored.errors();
    }
    content_ = *stored;
    packs_ = replay->packs;
  }
  return Recording::resume(*replay, *content_);
}

std::optional<BatteryFailure> play_checked(const Encounter& encounter, std::uint64_t seed,
                                           Reloader& reloader, const TreePlayer& play_tree,
                                           Coverage& coverage, std::string* given_up) {
  Result<Recording> recording = Recording::start(encounter, seed);
  if (!recording) {
    return BatteryFailure{recording.errors()};
  }
  CheckedBattle battle{*recording, reloader, play_tree, coverage};
  Diagnostics failures = battle.begin();
  Bot bot{{.kind = BotKind::random}, seed};
  while (failures.empty() && recording->commands() < kMostRandomCommands) {
    const std::optional<Command> command = bot.next(recording->battle());
    if (!command) {
      break;
    }
    failures = battle.play(*command);
  }
  if (failures.empty()) {
    if (given_up != nullptr && recording->battle().outcome() == Outcome::ongoing) {
      *given_up = recording->commands() < kMostRandomCommands
                      ? bots::why_given_up(recording->battle())
                      : fmt::format("the battle did not end within the cap of {} commands",
                                    kMostRandomCommands);
    }
    return std::nullopt;
  }
  return BatteryFailure{std::move(failures), recording->replay()};
}

}  // namespace cardtree
