#include "view/ui/battle/battle_log.hpp"

#include <algorithm>
#include <cassert>
#include <ranges>
#include <utility>

namespace cardtree::gui {

void BattleLog::start_from(const Recording& past, const Writer& writer) {
  entries_.clear();
  begin_entry(past.opening().tree, past.opening().battle.snapshot());
  Battle battle = past.opening().battle;
  std::size_t left = past.commands();
  for (const Replay::Step& step : past.steps()) {
    if (!step.command) {
      continue;
    }
    const bool is_kept = left-- <= kMostCommands;
    Result<ActionTree> tree =
        is_kept ? battle.apply(*step.command) : battle.apply(*step.command, Detail::none);
    assert(tree);
    if (is_kept) {
      begin_entry(*std::move(tree), battle.snapshot());
    }
  }
  for (Entry& entry : entries_) {
    entry.written = static_cast<NodeIndex>(entry.tree.nodes.size());
  }
  reword(writer);
}

void BattleLog::catch_up(const Animator& animator, const Writer& writer) {
  follow(animator, animator.now(), writer);
}

void BattleLog::finish(const Animator& animator, const Writer& writer) {
  follow(animator, animator.end(), writer);
  begun_ = 0;
  done_ = 0;
}

void BattleLog::take_back(const Writer& writer) {
  const auto newest_first = entries_ | std::views::reverse;
  const auto last = std::ranges::find(newest_first, false, &Entry::taken_back);
  if (last != newest_first.end()) {
    last->taken_back = true;
    reword(writer);
  }
}

void BattleLog::reword(const Writer& writer) {
  lines_.clear();
  for (Entry& entry : entries_) {
    write(entry, std::exchange(entry.written, 0), writer);
  }
}

void BattleLog::follow(const Animator& animator, Millis until, const Writer& writer) {
  for (; done_ < animator.tree_count(); ++done_) {
    if (begun_ == done_) {
      begin_entry(animator.tree(begun_), animator.after(begun_));
      ++begun_;
    }
    Entry& entry = entries_.back();
    const Timeline& timeline = animator.timeline(done_);
    NodeIndex end = entry.written;
    while (end < entry.tree.nodes.size() &&
           animator.start_of(done_) + timeline.nodes[end].start <= until) {
      ++end;
    }
    write(entry, end, writer);
    if (end < entry.tree.nodes.size()) {
      return;
    }
  }
}

void BattleLog::begin_entry(ActionTree tree, Snapshot after) {
  entries_.push_back({std::move(tree), std::move(after)});
  if (entries_.size() > kMostCommands) {
    entries_.pop_front();
  }
}

void BattleLog::write(Entry& entry, NodeIndex end, const Writer& writer) {
  if (entry.written == 0) {
    open_.clear();
  }
  bool needs_mark = entry.taken_back;
  for (; entry.written < end; ++entry.written) {
    std::string text = to_string(writer.log_line(entry.tree, entry.written, entry.after));
    if (text.empty()) {
      continue;
    }
    if (std::exchange(needs_mark, false)) {
      text = writer.ui("ui.log.undone", {{"line", text}});
    }
    const Node& node = entry.tree.nodes[entry.written];
    std::erase_if(open_, [&](NodeIndex each) { return each <= entry.written; });
    const bool heading = node.action->id == "next_turn" || node.action->id == "enemy_phase" ||
                         node.action->full_id == "std:count_turn" ||
                         node.action->full_id == "std:enter_room";
    add_line({std::move(text), static_cast<int>(open_.size()), heading, entry.taken_back});
    if (!heading) {
      open_.push_back(node.end);
    }
  }
}

void BattleLog::add_line(Line line) {
  lines_.push_back(std::move(line));
  if (lines_.size() > kMostLines) {
    lines_.pop_front();
  }
}

}  // namespace cardtree::gui
