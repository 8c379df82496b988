#pragma once

#include <deque>

#include "view/stage/stage.hpp"
#include "view/ui/hud/scene.hpp"

namespace cardtree::gui {

/// Plays the trees that follow a snapshot, and gives the scene at the current time.
class ScenePlayer {
 public:
  /// `battle` serves for live numbers until the first tree. For `background`, see `Stage`.
  ScenePlayer(const Looks& looks, const Battle& battle, Snapshot start,
              const view::SpriteFrame* background = nullptr);

  /// `after` is the battle once this tree has resolved.
  void push(ActionTree tree, const Battle& after);
  /// Frees the battles of trees that have played. Seeking back to those is then not allowed.
  void forget_played();

  [[nodiscard]] Animator& animator() { return animator_; }
  [[nodiscard]] const Animator& animator() const { return animator_; }
  [[nodiscard]] view::Stage& stage() { return stage_; }

  /// Call after moving the animator's clock, and before `scene`.
  void redraw(const view::StageOptions& options) { drawn_ = stage_.draw(options); }
  [[nodiscard]] Scene scene(int hero) const;

 private:
  Animator animator_;
  view::Stage stage_;
  view::DrawList drawn_;
  /// The battle before the tree at `first_tree_`, then after it and each later one.
  std::deque<Battle> battles_;
  std::size_t first_tree_ = 0;
};

}  // namespace cardtree::gui
