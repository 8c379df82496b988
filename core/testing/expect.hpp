#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/testing/played_tree.hpp"

/// The checks of a scenario's step, each named after its key. docs/testing.md describes them.
namespace cardtree {

void check_values(const Json& expect, const Battle& battle, Diagnostics& failures);
void check_holds(const Json& conditions, const Battle& battle, Diagnostics& failures);
void check_tree(const Json& lines, std::span<const CommandTree> trees, const Encounter& encounter,
                Diagnostics& failures);
void check_counts(const Json& counts, std::span<const CommandTree> trees,
                  const Encounter& encounter, Diagnostics& failures);
void check_timing(const Json& timings, std::span<const CommandTree> trees,
                  const Encounter& encounter, const TreePlayer& play_tree, Diagnostics& failures);

/// `expected` is a number, true or false, or a bound such as ">= 3" or "3..5".
void check_number(std::string_view what, const Json& expected, std::int64_t actual,
                  Diagnostics& failures);

/// Takes a bare or a full id.
inline bool is_called(const Definition* definition, std::string_view id) {
  return definition != nullptr && (definition->id == id || definition->full_id == id);
}

}  // namespace cardtree
