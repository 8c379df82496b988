#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cardtree/timeline.hpp"

namespace cardtree {

class Animator;
namespace view {
class Stage;
}

/// One instant of a native effect on one unit. It is valid during the call only.
struct EffectCall {
  /// The action that is being shown is `tree.nodes[node]`.
  const ActionTree& tree;
  NodeIndex node = 0;
  /// The unit that it shows on, and the one that this unit faces in the action.
  std::optional<UnitId> unit{};
  std::optional<UnitId> target{};
  /// From 0 at its start to 1 at its end, through its `ease`.
  float progress = 0;
  /// One for each of `NativeEffect::params`; 0 where the part gives none.
  std::span<const float> arguments{};
  /// For random numbers. It is the same at each instant of this playing, and in a replay.
  std::uint64_t seed = 0;
};

/// A part effect written in C++. Pass it to `Looks::load_with`, and a part plays it with
/// `"native": {"name": "<id>", "with": {"<param>": 3}}`.
struct NativeEffect {
  std::string id{};
  /// Names of its numbers.
  std::vector<std::string> params{};
  /// Its length where the part gives none.
  Millis ms = 300;
  /// Draws one instant with the game's own renderer. It should depend on the call alone, so that
  /// a seek gives the same picture as playing does.
  std::function<void(const EffectCall&)> draw{};
};

/// Draws the native effects of an animator's trees.
class EffectPlayer {
 public:
  /// The animator must outlive it.
  explicit EffectPlayer(const Animator& animator);
  EffectPlayer(EffectPlayer&& other) noexcept;
  EffectPlayer& operator=(EffectPlayer&& other) noexcept;
  ~EffectPlayer();

  /// Calls `NativeEffect::draw` for each effect that is running at the animator's present time,
  /// the oldest first.
  void draw();

 private:
  std::unique_ptr<view::Stage> stage_;
};

}  // namespace cardtree
