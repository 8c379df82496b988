#pragma once

#include "core/compiler/linker.hpp"

namespace cardtree::compiler {

/// Two objects read as one, the upper's keys first. Their values stay where they were written.
struct Layers {
  const Json& upper;
  const Json& lower;

  /// The layer that has the key.
  [[nodiscard]] const Json& with(std::string_view key) const {
    return upper.find(key) != nullptr ? upper : lower;
  }
  const Json& operator[](std::string_view key) const { return with(key)[key]; }
};

/// Stands in for a layer that is absent.
inline const Json kNoKeys;

/// A hero or enemy: its definition's keys, or a battle's entry, or the entry's over the
/// definition's.
UnitDef compile_unit(Linker& linker, const Definition* definition, const Json* entry,
                     std::string key);
/// The same for a unit that needs no `hp`, and stands in no row.
UnitDef compile_bodiless_unit(Linker& linker, const Json& entry, std::string key);

}  // namespace cardtree::compiler
