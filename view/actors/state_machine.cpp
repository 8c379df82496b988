#include "view/actors/state_machine.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

#include "view/assets/names.hpp"

namespace cardtree::view {

bool Vitals::meets(Rest rest) const {
  return rest == Rest::always || (rest == Rest::blocking && blocking) ||
         (rest == Rest::wounded && wounded) || (rest == Rest::dead && dead);
}

const ActorState* StateMachine::find(std::string_view name) const {
  const auto found = std::ranges::find_if(
      states, [&](const ActorState& state) { return same_in_any_case(state.name, name); });
  return found == states.end() ? nullptr : &*found;
}

const ActorState& StateMachine::rest(const Vitals& vitals) const {
  assert(std::ranges::count(states, Rest::always, &ActorState::when) > 0);
  return *std::ranges::max_element(states, {}, [&](const ActorState& state) {
    return std::tuple{state.when && vitals.meets(*state.when), state.when == Rest::dead,
                      state.priority, state.when};
  });
}

const StateMachine& StateMachine::minimal() {
  static const StateMachine machine{
      {{.name = "idle", .clips = {"idle"}, .loop = true, .when = Rest::always},
       {.name = "dead", .clips = {"dead"}, .when = Rest::dead}}};
  return machine;
}

}  // namespace cardtree::view
