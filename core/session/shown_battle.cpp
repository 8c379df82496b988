#include "core/session/shown_battle.hpp"

#include <memory>
#include <span>
#include <utility>

namespace cardtree {

ShownBattle::ShownBattle(const Recording& recording, std::optional<Viewer> viewer)
    : battle_(recording.battle()) {
  if (!viewer || !recording.opening().battle.encounter().has_secrets()) {
    battle_.resample(0);
    return;
  }
  share_.emplace(recording.opening(), *viewer);
  Battle again = recording.opening().battle;
  for (const Replay::Step& step : std::span{recording.steps()}.subspan(1)) {
    const Command command = step.command.value_or(Command{});
    ActionTree tree = *again.apply(command);
    share_->follow(command, std::move(tree), again);
  }
  battle_ = share_->battle();
}

void ShownBattle::open(const Recording& recording, std::deque<Session::Update>& updates) const {
  const Opening& opening = share_ ? share_->opening() : recording.opening();
  updates.emplace_back(Session::Reset{opening.before});
  updates.emplace_back(Session::Played{.tree = opening.tree});
}

// A screen reads its log from the recording, which holds what the viewer has not seen.
Session::Reset ShownBattle::reset(const Recording& recording) const {
  return {battle_.snapshot(), share_ ? nullptr : std::make_shared<const Recording>(recording)};
}

Session::Reset ShownBattle::undo() const {
  return {.snapshot = battle_.snapshot(), .undone = true};
}

Session::Played ShownBattle::follow(const Command& command, ActionTree tree, const Battle& after) {
  if (!share_) {
    battle_ = after;
    battle_.resample(0);
    return {command, std::move(tree)};
  }
  Share::Step step = share_->follow(command, std::move(tree), after);
  battle_ = share_->battle();
  return {std::move(step.command), std::move(step.tree)};
}

Result<Command> ShownBattle::resolve(const Command& command) const {
  return share_ ? share_->resolve(command) : Result<Command>{command};
}

std::optional<Viewer> ShownBattle::viewer() const {
  return share_ ? std::optional{share_->viewer()} : std::nullopt;
}

}  // namespace cardtree
