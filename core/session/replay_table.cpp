#include "core/session/replay_table.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/session/news.hpp"

namespace cardtree {

ReplayTable::ReplayTable(Recording recording)
    : recording_(std::move(recording)), battle_(recording_.opening().battle), seen_(battle_) {
  news_.emplace_back(Reset{recording_.opening().before});
  news_.emplace_back(Played{.tree = recording_.opening().tree});
  refresh();
}

std::optional<Table::News> ReplayTable::poll() { return take_oldest(news_); }

void ReplayTable::request(const Command& command) {
  news_.emplace_back(Refused{command, "this is a replay; take over in the workbench"});
}

bool ReplayTable::advance() {
  if (position_ < recording_.commands()) {
    const Command command = recording_.steps()[++position_].command.value_or(Command{});
    news_.emplace_back(Played{.command = command, .tree = *battle_.apply(command)});
    refresh();
    return true;
  }
  const std::optional<Replay::Fault>& fault = recording_.fault();
  if (fault && !std::exchange(told_fault_, true)) {
    news_.emplace_back(Notice{fmt::format("The replay ends where '{}' faults: {}",
                                          to_string(fault->command), fault->message)});
  }
  return false;
}

void ReplayTable::undo() {
  if (position_ == 0) {
    return;
  }
  Recording earlier = recording_;
  earlier.rewind(--position_);
  battle_ = earlier.battle();
  told_fault_ = false;
  news_.emplace_back(Reset{battle_.snapshot()});
  refresh();
}

void ReplayTable::refresh() {
  seen_ = battle_;
  seen_.resample(0);
}

}  // namespace cardtree
