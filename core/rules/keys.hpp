#pragma once

#include "core/rules/program.hpp"

/// The way back from a program's numbers to names, which do not depend on how it was linked.
namespace cardtree::rules {

/// The definition that a value of this kind stands for, or null.
const Definition* definition_of(const Program& program, Kind kind, Value value);

/// "cards/pack:id": a definition's name in a saved state.
std::string key_of(const Definition& definition);
/// The name of a value of a kind that is written as an id; "" for none.
std::string key_of(const Program& program, Kind kind, Value value);

}  // namespace cardtree::rules
