#include <algorithm>
#include <cassert>
#include <functional>
#include <utility>

#include "cardtree/replay.hpp"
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
  steps_.push_back({.hash = battle_.hash(), .changes = trace(opening_, kStoredTraceLines)});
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
  steps_.push_back(
      {.command = command, .hash = battle_.hash(), .changes = trace(*tree, kStoredTraceLines)});
  return tree;
}

void Recording::rewind(std::size_t commands) {
  fault_.reset();
  if (commands + 1 >= steps_.size()) {
    return;
  }
  steps_.resize(commands + 1);
  battle_ = opening_.battle;
  for (const Replay::Step& step : steps_) {
    if (step.command) {
      [[maybe_unused]] const Result<ActionTree> again = battle_.apply(*step.command, Detail::none);
      assert(again);
    }
  }
}

Replay Recording::replay() const {
  const Encounter& encounter = opening_.battle.encounter();
  const Content& content = encounter.content();
  // A sandbox command that faults was never linked in, so it may need any definition.
  const bool needs_all = fault_ && fault_->command.kind == Command::Kind::sandbox;
  const std::vector<const Definition*> carried = needs_all ? rules_definitions(content) : reached_;

  Replay replay{.rules_version = content.rules_version(),
                .packs = content.excerpt(carried),
                .battle = encounter.battle() != nullptr ? encounter.battle()->full_id : "",
                .overrides = encounter.overrides(),
                .seed = seed_,
                .steps = steps_,
                .fault = fault_};
  for (const Definition* definition : carried) {
    if (is_native(*definition)) {
      replay.natives.push_back(definition->id);
    }
  }
  std::ranges::sort(replay.natives);
  return replay;
}

}  // namespace cardtree
