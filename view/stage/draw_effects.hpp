#pragma once

#include <span>
#include <vector>

#include "view/stage/stage_units.hpp"

// Draws everything on the stage that is neither a unit nor a popup.
namespace cardtree::view {

/// The scene's colour, draw and native effects that have begun and not ended.
std::vector<EffectInstance> running_effects(const ActiveScene& active);
/// Adds the running `update` effects of a unit that is in a rest state. Like an idle loop, they
/// follow the `ambient` clock. `time` is that of the scene that they are drawn with.
void add_rest_effects(const StageUnit& unit, Millis time, Millis ambient,
                      std::vector<EffectInstance>& effects);

/// Applies those of the effects that take a `ColorContext`.
void color_units(std::span<const EffectInstance> effects, Millis time, std::span<StageUnit> units,
                 const StageOptions& options, DrawList& list);
/// Applies those of the effects that take a `DrawContext`.
void draw_effects(std::span<const EffectInstance> effects, const ActiveScene& active,
                  std::span<const StageUnit> units, const Playback& playback,
                  const StageOptions& options, DrawList& list);

/// Applies the scene's running effects that take an `EffectCall`.
void call_native_effects(const ActiveScene& active);
/// Puts the sprites in the order of their layers, and keeps the order within each.
void sort_by_layer(std::vector<Sprite>& sprites);

void draw_card_flights(const ActiveScene& active, DrawList& list);

}  // namespace cardtree::view
