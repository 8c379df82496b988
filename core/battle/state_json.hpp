#pragma once

#include "core/battle/match.hpp"

namespace cardtree::rules {

enum class Secrets : std::uint8_t { kept, hidden };
/// Whether the history is part of the JSON.
enum class Past : std::uint8_t { written, left_out };

/// The state by meaning. It does not depend on what else was linked, or in what order.
Json state_to_json(const Program& program, const State& state, Secrets secrets,
                   Past past = Past::written);
/// One entry of the history.
Json past_event_to_json(const Program& program, const State& state, Value index);
/// Refuses anything that does not make a sound state of this program.
Result<State> state_from_json(const Program& program, const Json& json);

Json choice_to_json(const Choice& choice);
Result<Choice> choice_from_json(const Program& program, const State& state, const Json& json);

/// The key `run` of a state. Reading throws a Fault, and needs the state's cards to be in place.
Json run_to_json(const Program& program, const RunState& run, Secrets secrets);
RunState run_from_json(const Program& program, const State& state, const Json& json);

// For the readers: these throw a Fault unless the JSON fits the program.
[[noreturn]] void unsound(const Json& json);
Value number_between(const Json& json, Value least, Value most);
/// The value of this kind whose `key_of` is the string.
Value value_named(const Program& program, Kind kind, const Json& key);
Generator generator_from(const Json& hex);

}  // namespace cardtree::rules
