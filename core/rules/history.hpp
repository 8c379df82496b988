#pragma once

#include <array>

#include "core/base/stamp.hpp"
#include "core/rules/code.hpp"

namespace cardtree::rules {

/// An entry of the history. Lists and secret parameters are 0.
struct PastEvent {
  std::int32_t action = 0;
  std::int32_t turn = 0;
  std::array<std::int32_t, kEventSlots> slots{};
  Stamp stamp = 0;
};

/// The past actions that some expression reads, from 1. A state is copied before each command, so
/// assignment moves only the entries that differ: it costs the same late in a battle as early.
class History {
 public:
  History() = default;
  History(const History&) = default;
  History(History&&) noexcept = default;
  History& operator=(History&&) noexcept = default;
  ~History() = default;

  History& operator=(const History& other) {
    if (this != &other) {
      const auto shared = static_cast<Value>(shared_entries(events_, other.events_));
      events_.truncate(shared);
      events_.insert(events_.end(), other.events_.begin() + shared, other.events_.end());
    }
    return *this;
  }

  /// Leaves only entry 0, which stands for none.
  void clear() { events_.assign(1, {}); }
  void push_back(const PastEvent& event) {
    events_.push_back(event);
    events_.back().stamp = new_stamp();
  }
  /// Adds an entry whose slots are still to be filled in.
  PastEvent& add(std::int32_t action, std::int32_t turn) {
    static constexpr PastEvent kBlank{};
    PastEvent& event = events_.add(kBlank);
    event.action = action;
    event.turn = turn;
    event.stamp = new_stamp();
    return event;
  }

  /// Lets `edit(entry)` change each entry. From the first that it does, they count as new.
  template <typename Edit>
  void rewrite(Edit edit) {
    bool is_changed = false;
    for (Value index = 1; index < events_.count(); ++index) {
      PastEvent& event = events_[index];
      const auto before = event.slots;
      edit(event);
      is_changed = is_changed || event.slots != before;
      event.stamp = is_changed ? new_stamp() : event.stamp;
    }
  }

  const PastEvent& operator[](Value index) const { return events_[index]; }
  [[nodiscard]] const PastEvent* data() const { return events_.data(); }
  [[nodiscard]] std::size_t size() const { return events_.size(); }
  [[nodiscard]] Value count() const { return events_.count(); }

 private:
  Array<PastEvent> events_;
};

}  // namespace cardtree::rules
