#include <algorithm>
#include <bit>
#include <cassert>
#include <functional>
#include <utility>

#include "cardtree/replay.hpp"
#include "core/base/stamp.hpp"
#include "core/battle/hash.hpp"
#include "core/replay/definitions.hpp"
#include "core/replay/difference.hpp"
#include "core/replay/trace.hpp"

namespace cardtree {
namespace {

void add_reached(std::vector<const Definition*>& reached,
                 const std::vector<const Definition*>& more) {
  for (const Definition* definition : more) {
    const auto place = std::ranges::lower_bound(reached, definition, std::less<>{});
    if (place == reached.end() || *place != definition) {
      reached.insert(place, definition);
    }
  }
}

}  // namespace

Recording::Recording(Opening opening, std::uint64_t seed)
    : opening_(std::move(opening)), battle_(opening_.battle), seed_(seed) {
  add_step({.hash = step_hash(battle_), .changes = trace(opening_, kStoredTraceLines)});
  add_reached(reached_, battle_.encounter().definitions());
}

Result<Recording> Recording::start(const Encounter& encounter, std::uint64_t seed) {
  Result<Opening> opening = Battle::start(encounter, seed);
  if (!opening) {
    return opening.errors();
  }
  return Recording{*std::move(opening), seed};
}

Result<Recording> Recording::resume(const Replay& replay, const Content& content) {
  Rerun again = rerun(replay, content);
  if (again.difference) {
    return describe(*again.difference);
  }
  return std::move(again.recording).value();
}

Result<ActionTree> Recording::apply(const Command& command) {
  const bool sandbox = command.kind == Command::Kind::sandbox;
  Result<ActionTree> tree = battle_.apply(command);
  if (!tree) {
    if (battle_.allows(command)) {
      fault_ = {command, tree.errors().front().message};
    }
    return tree;
  }
  if (sandbox) {
    add_reached(reached_, battle_.encounter().definitions());
  }
  fault_.reset();
  add_step(
      {.command = command, .hash = step_hash(battle_), .changes = trace(*tree, kStoredTraceLines)});
  keep_checkpoint(commands());
  return tree;
}

void Recording::add_step(Replay::Step step) {
  steps_.push_back(std::move(step));
  marks_.push_back({new_stamp()});
}

// The further back, the further apart they lie. So a long battle keeps only a few, and going back
// plays about as many commands again as it takes back.
void Recording::keep_checkpoint(std::size_t commands) {
  constexpr std::size_t kInterval = 8;
  if (commands % kInterval != 0) {
    return;
  }
  const auto expired = std::ranges::find_if(checkpoints_, [&](const Checkpoint& each) {
    return commands - each.commands > std::size_t{2} << std::countr_zero(each.commands);
  });
  if (expired == checkpoints_.end()) {
    checkpoints_.push_back({commands, battle_});
    return;
  }
  // Assigning to an old one copies only the history that has come since.
  std::rotate(expired, expired + 1, checkpoints_.end());
  checkpoints_.back().commands = commands;
  checkpoints_.back().battle = battle_;
}

void Recording::rewind(std::size_t commands) {
  fault_.reset();
  if (commands + 1 >= steps_.size()) {
    return;
  }
  steps_.resize(commands + 1);
  marks_.resize(commands + 1);
  std::erase_if(checkpoints_, [&](const Checkpoint& each) { return each.commands > commands; });
  battle_ = checkpoints_.empty() ? opening_.battle : checkpoints_.back().battle;
  for (std::size_t done = checkpoints_.empty() ? 0 : checkpoints_.back().commands;
       done < commands;) {
    [[maybe_unused]] const Result<ActionTree> again =
        battle_.apply(steps_[++done].command.value_or(Command{}), Detail::none);
    assert(again);
    keep_checkpoint(done);
  }
}

// A sandbox command that faults was never linked in, so it may need any definition.
bool Recording::needs_all_definitions() const {
  return fault_ && fault_->command.kind == Command::Kind::sandbox;
}

Replay Recording::replay() const {
  Replay replay = replay_of_start();
  replay.steps = steps_;
  replay.fault = fault_;
  return replay;
}

Replay Recording::replay_of_start() const {
  const Encounter& encounter = opening_.battle.encounter();
  const Content& content = encounter.content();

  const std::vector<const Definition*> carried =
      needs_all_definitions() ? rules_definitions(content) : reached_;

  Replay replay{.rules_version = content.rules_version(),
                .packs = content.excerpt(carried),
                .battle = encounter.battle() != nullptr ? encounter.battle()->full_id : "",
                .overrides = encounter.overrides(),
                .seed = seed_,
                .steps = {steps_.front()}};
  for (const Definition* definition : carried) {
    if (is_native(*definition)) {
      replay.natives.push_back(definition->id);
    }
  }
  std::ranges::sort(replay.natives);
  return replay;
}

}  // namespace cardtree
