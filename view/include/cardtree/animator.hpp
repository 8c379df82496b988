#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "cardtree/battle.hpp"
#include "cardtree/looks.hpp"
#include "cardtree/snapshot.hpp"
#include "cardtree/timeline.hpp"

namespace cardtree {

namespace view {
class Playback;
}

/// Plays a battle's action trees one after another on a virtual clock, and keeps the screen's own
/// copy of the state. The clock starts at 0 and stops at the end of the last tree, so a time names
/// the same moment however long the players thought. One thread at a time may use an Animator.
class Animator {
 public:
  /// `start` is the state before the first tree. The encounter gives the looks of the battle and of
  /// the units written out in it, and keeps its content alive.
  Animator(Looks looks, const Encounter& encounter, Snapshot start);
  /// For trees that come from elsewhere. Their content must outlive the Animator, and units that
  /// the battle writes out get no looks of their own.
  Animator(Looks looks, Snapshot start);
  Animator(Animator&& other) noexcept;
  Animator& operator=(Animator&& other) noexcept;
  ~Animator();

  /// Queues the tree that follows those pushed so far. Its timeline is known at once; its changes
  /// appear as the clock moves, even by 0.
  void push(ActionTree tree);

  /// Moves the clock forwards, and returns each marker that it passed, once and in order. For
  /// another speed, scale `elapsed`; less than 0 counts as 0.
  std::vector<Marker> advance(Millis elapsed);
  /// Moves to the end of the last tree. Like `seek`, it gives no markers for what it passes.
  void skip();
  /// Moves to any time from 0 to `end`. Costs at most one pass over the tree at that time.
  void seek(Millis time);
  /// Moves to a time counted from the start of a tree, and no further than that tree's end.
  /// With no such tree, it skips.
  void seek(std::size_t tree, Millis time);

  [[nodiscard]] Millis now() const;
  /// When the last tree ends.
  [[nodiscard]] Millis end() const;
  /// Whether any tree has yet to finish.
  [[nodiscard]] bool busy() const;
  /// The state as the players see it now. Once nothing is busy, it equals the battle's snapshot.
  [[nodiscard]] const Snapshot& shown() const;

  [[nodiscard]] std::size_t tree_count() const;
  /// The tree that is playing, or the last that played; 0 if there is none.
  [[nodiscard]] std::size_t current_tree() const;
  /// These throw `std::out_of_range` unless `place` is below `tree_count`. An Animator keeps every
  /// tree, so references stay valid as long as it does.
  [[nodiscard]] const ActionTree& tree(std::size_t place) const;
  [[nodiscard]] const Timeline& timeline(std::size_t place) const;
  /// On the clock.
  [[nodiscard]] Millis start_of(std::size_t place) const;
  /// The real state once that tree has resolved.
  [[nodiscard]] const Snapshot& after(std::size_t place) const;

  /// Each expression of an animation that has faulted in the trees so far, listed once. The
  /// animation played on without it.
  [[nodiscard]] const Diagnostics& warnings() const;

  [[nodiscard]] const Looks& looks() const;
  /// For the engine's own use.
  [[nodiscard]] const view::Playback& playback() const { return *playback_; }

 private:
  std::unique_ptr<view::Playback> playback_;
};

}  // namespace cardtree
