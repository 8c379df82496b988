#pragma once

#include "core/rules/match.hpp"

namespace cardtree::rules {

enum class Secrets : std::uint8_t { kept, hidden };

/// The state by meaning. It does not depend on what else was linked, or in what order.
Json state_to_json(const Program& program, const State& state, Secrets secrets);
/// Refuses anything that does not make a sound state of this program.
Result<State> state_from_json(const Program& program, const Json& json);

Json choice_to_json(const Choice& choice);
Result<Choice> choice_from_json(const Program& program, const State& state, const Json& json);

/// "cards/pack:id": a definition's name in a saved state.
std::string key_of(const Definition& definition);
/// The name of a value of a kind that is written as an id; "" for none.
std::string key_of(const Program& program, Kind kind, Value value);

/// XXH3 of the value with its keys sorted and its numbers at 64 bits, as 16 hex digits.
std::string hash_of(const Json& json);

}  // namespace cardtree::rules
