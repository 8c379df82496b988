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

}  // namespace cardtree::rules
