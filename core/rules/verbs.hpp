#pragma once

#include <string_view>

#include "core/rules/machine.hpp"

/// The engine's own actions. Their signatures are in core/content/built_in.cpp.
namespace cardtree::rules {

struct NamedVerb {
  std::string_view id;
  Verb verb;
};

/// Hits, block, statuses and variables.
std::span<const NamedVerb> value_verbs();
/// Drawing, moving, making and changing cards.
std::span<const NamedVerb> card_verbs();
/// Playing cards, taking moves and turns, arriving and leaving.
std::span<const NamedVerb> turn_verbs();

/// The verb of an action that a game registered.
void run_game_action(Interpreter& interpreter, Event& event, const Frame& caller);

/// An event's parameters and results, in the order of its signature.
template <std::size_t Count>
auto slots_of(Event& event) {
  return [&]<std::size_t... Place>(std::index_sequence<Place...>) {
    return std::tie(event.slots[kFirstParam + Place]...);
  }(std::make_index_sequence<Count>{});
}

}  // namespace cardtree::rules
