#pragma once

#include <span>
#include <vector>

#include "view/effects/effect_type.hpp"

namespace cardtree::view {

/// Every type of part effect. A part's effects are applied, and listed in the schema, in this
/// order.
std::span<const EffectType> effect_types();

/// Reads the effects among the keys of a part, or of a state's `enter`, `update` or `exit`.
std::vector<PartEffect> read_effects(const Json& holder, const Assets& assets, ValueReader& values);

/// Adds the expressions that those effects have in place of numbers.
void find_effect_expressions(const Json& holder, std::vector<const Json*>& found);

// The rows, grouped by kind. Each group is in the file of its name, with its functions.
std::vector<EffectType> unit_effects();
std::vector<EffectType> picture_effects();
std::vector<EffectType> beam_effects();
std::vector<EffectType> label_effects();
std::vector<EffectType> camera_effects();
std::vector<EffectType> time_effects();
std::vector<EffectType> native_effects();
std::vector<EffectType> sound_effects();

}  // namespace cardtree::view
