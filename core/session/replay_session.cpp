#include "core/session/replay_session.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/session/updates.hpp"

namespace cardtree {

ReplaySession::ReplaySession(Recording recording)
    : recording_(std::move(recording)), played_(recording_), seen_(recording_.opening().battle) {
  played_.rewind(0);
  updates_.emplace_back(Reset{recording_.opening().before});
  updates_.emplace_back(Played{.tree = recording_.opening().tree});
  refresh();
}

std::optional<Session::Update> ReplaySession::poll() { return take_oldest(updates_); }

void ReplaySession::request(const Command& command) {
  updates_.emplace_back(Refused{command, "this is a replay; take over in the workbench"});
}

bool ReplaySession::advance() {
  if (position() < recording_.commands()) {
    const Command command = recording_.steps()[position() + 1].command.value_or(Command{});
    updates_.emplace_back(Played{.command = command, .tree = *played_.apply(command)});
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
  if (position() == 0) {
    return;
  }
  played_.rewind(position() - 1);
  told_fault_ = false;
  updates_.emplace_back(undo_to(played_));
  refresh();
}

void ReplaySession::refresh() {
  seen_ = played_.battle();
  seen_.resample(0);
}

}  // namespace cardtree
