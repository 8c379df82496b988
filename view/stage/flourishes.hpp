#pragma once

#include <span>

#include "view/stage/figures.hpp"

// Everything on the stage that is not a unit.
namespace cardtree::view {

/// The scene's showings that have begun and not ended.
std::vector<Showing> running_showings(const Playing& playing);
/// Adds what the `update` of a figure's state of rest shows at a scene's time. Like an idle loop,
/// it runs on the ambient clock.
void add_resting_showings(const Figure& figure, Millis time, Millis ambient,
                          std::vector<Showing>& showings);

/// If the showing is a flash, floods its figure with colour.
void flash_figure(const Showing& showing, Millis time, std::span<Figure> figures);
/// Adds a picture, projectile, burst of particles, badge or camera shake.
void draw_showing(const Showing& showing, const Playing& playing, std::span<const Figure> figures,
                  const Playback& playback, const StageOptions& options, DrawList& list);

/// Adds the scene's floating texts and card flights.
void draw_changes(const Playing& playing, std::span<const Figure> figures,
                  const StageOptions& options, DrawList& list);

}  // namespace cardtree::view
