#include "view/actors/machine.hpp"

#include <algorithm>
#include <tuple>

#include "view/assets/names.hpp"

namespace cardtree::view {

bool Vitals::meets(Rest rest) const {
  return rest == Rest::always || (rest == Rest::blocking && blocking) ||
         (rest == Rest::wounded && wounded) || (rest == Rest::dead && dead);
}

const State* Machine::find(std::string_view name) const {
  const auto found = std::ranges::find_if(
      states, [&](const State& state) { return same_in_any_case(state.name, name); });
  return found == states.end() ? nullptr : &*found;
}

const State& Machine::rest(const Vitals& vitals) const {
  return *std::ranges::max_element(states, {}, [&](const State& state) {
    return std::tuple{state.when && vitals.meets(*state.when), state.when == Rest::dead,
                      state.priority, state.when};
  });
}

const Machine& Machine::minimal() {
  static const Machine machine{
      {{.name = "idle", .clips = {"idle"}, .loop = true, .when = Rest::always},
       {.name = "dead", .clips = {"dead"}, .when = Rest::dead}}};
  return machine;
}

}  // namespace cardtree::view
