#include "view/animation/change_gate.hpp"

#include <algorithm>
#include <cassert>
#include <functional>
#include <map>
#include <tuple>

namespace cardtree::view {
namespace {

using ValueKey =
    std::tuple<Change::Kind, std::optional<UnitId>, std::optional<CardId>, std::string_view>;

/// Changes with the same key keep their order. All changes to the rows share one, and so do all
/// card moves.
ValueKey value_of(const Change& change) {
  using Kind = Change::Kind;
  const std::string_view subject =
      change.subject != nullptr ? std::string_view{change.subject->full_id} : "";
  switch (change.kind) {
    case Kind::unit_value:
      return {change.kind, change.unit, {}, change.field};
    case Kind::status:
      return {change.kind, change.unit, {}, subject};
    case Kind::intent:
      return {change.kind, change.unit, {}, {}};
    case Kind::card_value:
      return {change.kind, {}, change.card, change.field};
    case Kind::card_keyword:
      return {change.kind, {}, change.card, subject};
    case Kind::card_part:
      return {change.kind, {}, change.card, {}};
    case Kind::battle_value:
      return {change.kind, {}, {}, change.field};
    case Kind::arrival:
    case Kind::unit_move:
      return {Kind::arrival, {}, {}, {}};
    case Kind::card_move:
      break;
  }
  return {change.kind, {}, {}, {}};
}

}  // namespace

ChangeGate::ChangeGate(const ActionTree& tree)
    : waiting_for_node_(tree.nodes.size(), kNoLink),
      waiting_for_change_(tree.changes.size(), kNoLink),
      holds_(tree.changes.size()) {
  std::map<ValueKey, std::uint32_t> latest;
  std::map<std::optional<UnitId>, std::uint32_t> arrivals;
  std::map<std::optional<CardId>, std::uint32_t> creations;
  for (std::uint32_t index = 0; index < tree.changes.size(); ++index) {
    const Change& change = tree.changes[index];
    const auto follow = [&](const auto& earlier, const auto& key) {
      if (const auto found = earlier.find(key); found != earlier.end()) {
        make_wait(index, waiting_for_change_[found->second]);
      }
    };
    const ValueKey value = value_of(change);
    make_wait(index, waiting_for_node_[change.node]);
    follow(latest, value);
    follow(arrivals, change.unit);
    follow(creations, change.card);

    latest[value] = index;
    if (change.kind == Change::Kind::arrival) {
      arrivals[change.unit] = index;
    } else if (change.kind == Change::Kind::card_move && change.from_name.empty()) {
      creations[change.card] = index;
    }
  }
}

const std::vector<std::uint32_t>& ChangeGate::open(NodeIndex node) {
  opened_.clear();
  release(waiting_for_node_[node]);
  while (!ready_.empty()) {
    std::ranges::pop_heap(ready_, std::greater{});
    opened_.push_back(ready_.back());
    ready_.pop_back();
    release(waiting_for_change_[opened_.back()]);
  }
  return opened_;
}

void ChangeGate::make_wait(std::uint32_t change, std::uint32_t& list) {
  links_.push_back({change, list});
  list = static_cast<std::uint32_t>(links_.size() - 1);
  ++holds_[change];
}

void ChangeGate::release(std::uint32_t list) {
  for (std::uint32_t link = list; link != kNoLink; link = links_[link].next) {
    const std::uint32_t change = links_[link].change;
    assert(holds_[change] > 0 && "a node is shown only once");
    if (--holds_[change] == 0) {
      ready_.push_back(change);
      std::ranges::push_heap(ready_, std::greater{});
    }
  }
}

}  // namespace cardtree::view
