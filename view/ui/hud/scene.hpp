#pragma once

#include "cardtree/animator.hpp"
#include "cardtree/battle.hpp"
#include "view/assets/draw_list.hpp"
#include "view/looks/art.hpp"

namespace cardtree::gui {

/// One instant of a battle: all that its picture depends on, besides the HUD's state.
struct Scene {
  const Animator& animator;
  /// `Stage::draw` for this instant.
  const view::DrawList& stage;
  /// The battle on either side of `Animator::current_tree`, for the live numbers of cards and
  /// intents. Both may be the same.
  const Battle& before;
  const Battle& after;
  /// Whose hand and piles are shown.
  int hero = 0;

  [[nodiscard]] const Snapshot& shown() const { return animator.shown(); }
  [[nodiscard]] const view::Theme& theme() const { return view::theme_of(animator.looks()); }
  /// A run has no battle on show.
  [[nodiscard]] bool between_battles() const {
    return after.encounter().is_run() && shown().enemies.empty() && shown().turn == 0;
  }
  [[nodiscard]] UnitId hero_id() const { return after.encounter().seat(hero); }
};

}  // namespace cardtree::gui
