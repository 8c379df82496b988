#include "core/bots/network.hpp"

#include <cassert>

namespace cardtree::bots {

void Network::enter(Place place) {
  auto at = static_cast<std::size_t>(keys_[place] >> shift_);
  while (entries_[at].place != 0) {
    at = (at + 1) & last_entry_;
  }
  entries_[at] = {.key = keys_[place], .place = place};
}

Network::Place Network::add(Key key, const Row& row) {
  assert(find(key) == 0);
  const Place added = size();
  rows_.push_back(row);
  keys_.push_back(key);
  if (4 * rows_.size() > entries_.size()) {
    entries_.assign(4 * entries_.size(), {});
    last_entry_ = entries_.size() - 1;
    shift_ -= 2;
    for (Place place = 1; place < added; ++place) {
      enter(place);
    }
  }
  enter(added);
  return added;
}

Row Network::hidden_layer(std::span<const Term> situation) const {
  Row sum;
  const Row* rows = rows_.data();
  for (const Term& term : situation) {
    sum.add(rows[find(term.key)], term.amount);
  }
  sum.activate();
  return {sum};
}

float Network::score(const Row& hidden, std::span<const Term> option) const {
  float sum = 0;
  const Row* rows = rows_.data();
  for (const Term& term : option) {
    sum += term.amount * hidden.dot(rows[find(term.key)]);
  }
  return sum;
}

}  // namespace cardtree::bots
