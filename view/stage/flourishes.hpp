#pragma once

#include <span>

#include "view/stage/figures.hpp"

// Everything on the stage that is not a unit.
namespace cardtree::view {

/// Sets the flash of each figure that the scene floods with colour now.
void flash_figures(const Playing& playing, std::span<Figure> figures);

/// Adds the scene's pictures, projectiles, particles, badges and camera shake.
void draw_showings(const Playing& playing, std::span<const Figure> figures,
                   const Playback& playback, const StageOptions& options, DrawList& list);

/// Adds the scene's floating texts and card flights.
void draw_changes(const Playing& playing, std::span<const Figure> figures,
                  const StageOptions& options, DrawList& list);

}  // namespace cardtree::view
