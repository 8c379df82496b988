#pragma once

#include <optional>
#include <string>
#include <vector>

#include "view/workbench/editing/battle_history.hpp"
#include "view/workbench/editing/edit.hpp"

namespace cardtree::view {

/// One kind of thing that an action's parts do, along the time axis: the actor's clips, its moves,
/// its sounds and so on. A part with two effects of one kind uses two tracks.
struct EffectTrack {
  /// One playing of an effect.
  struct Bar {
    Millis start = 0;
    Millis end = 0;
    std::string label{};
    /// The effect. For the actor's clip, or an effect borrowed from std, it is the part.
    ItemRef item{};
    bool borrowed = false;
    /// Its keys `at` and `ms`, or what stands for them. None where a drag cannot change that.
    std::optional<Millis> at{};
    std::optional<Millis> ms{};
    /// The latest `at` that is valid.
    Millis part_ms = 0;
  };

  /// "actor", or an effect's key.
  std::string name{};
  std::vector<Bar> bars{};
};

/// The actor's first, and then in the order of the table of effects.
std::vector<EffectTrack> effect_tracks(const Animator& animator, ActionRef action);

}  // namespace cardtree::view
