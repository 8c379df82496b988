#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/snapshot.hpp"
#include "cardtree/text.hpp"
#include "view/canvas/painter.hpp"

namespace cardtree::gui {

/// A number that stands on a unit or a card, such as a variable marked `badge`.
struct Badge {
  std::string text{};
  /// May be null.
  const view::SpriteFrame* icon = nullptr;
  Rgba color{};
  /// The variable as snapshots name it, and its `name`, which may be null.
  std::string_view variable{};
  const Json* name = nullptr;

  [[nodiscard]] std::string label(const Writer& writer) const;
};

/// The variables that are marked `badge`.
std::vector<const Definition*> badge_variables(const Looks& looks);

/// Those of `marked` and of the holder's own `vars` that are not 0, or that the holder's `vars`
/// name. `holder` may be null.
std::vector<Badge> badges_of(const Looks& looks, std::span<const Definition* const> marked,
                             const Definition* holder, const Variables& values);

/// A unit as it would join a battle, for the face of a card that summons it.
struct SummonedUnit {
  const Definition* definition = nullptr;
  std::vector<Badge> badges{};
  /// None unless it is a plain number.
  std::optional<int> hp{};
};

/// The unit itself, or the one that a card's only `summon` names. None unless that has a badge
/// or is summoned onto a tile.
std::optional<SummonedUnit> summoned_by(const Looks& looks, const Definition& definition);

inline constexpr float kBadgeHeight = 26;
/// Starts at `at`, the middle of its left end, or with `Align::right` ends there. Returns its
/// width.
float paint_stat(Painter& painter, const Badge& badge, Vec2 at, Align align);

}  // namespace cardtree::gui
