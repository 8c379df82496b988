#include "core/session/replay_session.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/session/updates.hpp"

namespace cardtree {

namespace {

Recording at_its_start(Recording recording) {
  recording.rewind(0);
  return recording;
}

}  // namespace

ReplaySession::ReplaySession(Recording recording, std::optional<Viewer> viewer)
    : recording_(std::move(recording)), played_(at_its_start(recording_)), shown_(played_, viewer) {
  shown_.open(played_, updates_);
}

std::optional<Session::Update> ReplaySession::poll() { return take_oldest(updates_); }

void ReplaySession::request(const Command& command) {
  updates_.emplace_back(Refused{command, "this is a replay; take over in the workbench"});
}

bool ReplaySession::advance() {
  if (position() < recording_.commands()) {
    const Command command = recording_.steps()[position() + 1].command.value_or(Command{});
    ActionTree tree = *played_.apply(command);
    updates_.emplace_back(shown_.follow(command, std::move(tree), played_.battle()));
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
  shown_ = ShownBattle{played_, shown_.viewer()};
  updates_.emplace_back(shown_.undo());
}

}  // namespace cardtree
