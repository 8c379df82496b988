#include <fmt/core.h>

#include "core/rules/reactions.hpp"

namespace cardtree::rules {

void add_to_history(Interpreter& interpreter, const Event& event) {
  const Action& action = *event.action;
  assert(action.has_history);
  if (interpreter.state.history.size() > kMaxHistory) {
    fail(place_of(event),
         fmt::format("the history went past the limit of {} actions", kMaxHistory));
  }
  PastEvent& past = interpreter.state.history.add(static_cast<std::int32_t>(action.index),
                                                  interpreter.state.turn);
  for (Mask left = action.fast.past_slots; left != 0; left &= left - 1) {
    const Slot slot = std::countr_zero(left);
    past.slots[static_cast<std::size_t>(slot)] = static_cast<std::int32_t>(event[slot]);
  }
}

}  // namespace cardtree::rules
