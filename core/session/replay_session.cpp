#include "core/session/replay_session.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/session/updates.hpp"

namespace cardtree {

ReplaySession::ReplaySession(Recording recording)
    : recording_(std::move(recording)), battle_(recording_.opening().battle), seen_(battle_) {
  updates_.emplace_back(Reset{recording_.opening().before});
  updates_.emplace_back(Played{.tree = recording_.opening().tree});
  refresh();
}

std::optional<Session::Update> ReplaySession::poll() { return take_oldest(updates_); }

void ReplaySession::request(const Command& command) {
  updates_.emplace_back(Refused{command, "this is a replay; take over in the workbench"});
}

bool ReplaySession::advance() {
  if (position_ < recording_.commands()) {
    const Command command = recording_.steps()[++position_].command.value_or(Command{});
    updates_.emplace_back(Played{.command = command, .tree = *battle_.apply(command)});
    refresh();
    return true;
  }
  const std::optional<Replay::Fault>& fault = recording_.fault();
  if (fault && !std::exchange(told_fault_, true)) {
    updates_.emplace_back(Notice{fmt::format("The replay ends where '{}' faults: {}",
                                             to_string(fault->command), fault->message)});
  }
  return false;
}

void ReplaySession::undo() {
  if (position_ == 0) {
    return;
  }
  Recording earlier = recording_;
  earlier.rewind(--position_);
  battle_ = earlier.battle();
  told_fault_ = false;
  updates_.emplace_back(undo_to(earlier));
  refresh();
}

void ReplaySession::refresh() {
  seen_ = battle_;
  seen_.resample(0);
}

}  // namespace cardtree
