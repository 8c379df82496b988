#pragma once

#include <vector>

#include "view/ui/battle/captions.hpp"
#include "view/ui/battle/hud_state.hpp"

namespace cardtree::gui {

inline constexpr float kTopBarHeight = 48;
/// A card that is let go above this line is played.
inline constexpr float kHandTop = 510;

/// The rows that the arrow keys move between, from the top.
inline constexpr int kBarRow = 0;
inline constexpr int kUnitRow = 1;
inline constexpr int kHandRow = 2;
/// A picker's rows, or the result's buttons, start here.
inline constexpr int kOverlayRow = 3;

struct PlacedCard {
  CardId card{};
  Pose pose{};
  float opacity = 1;
  bool in_hand = false;
};

/// Where everything on the battle screen is. Both painting and input read it, so they agree.
struct BattleLayout {
  /// From the back.
  std::vector<Region> regions{};
  /// The hand, the card in play and those on their way, from the back.
  std::vector<PlacedCard> cards{};
  /// Regions from this place on belong to a picker or to the result.
  std::size_t first_overlay = 0;
  /// Regions before this place are covered, and cannot be pointed at.
  std::size_t first_live = 0;

  [[nodiscard]] std::span<const Region> live() const {
    return std::span{regions}.subspan(first_live);
  }
  /// The frontmost; a spot of kind `none` if there is nothing there.
  [[nodiscard]] Spot spot_at(Vec2 point) const;
  /// Null if the spot is not on the screen.
  [[nodiscard]] const Region* region_of(const Spot& spot) const;
};

BattleLayout lay_out(const Moment& moment, const HudState& hud, const Captions& captions);

/// Whether the battle is over, and the screen has caught up with that.
bool shows_result(const Moment& moment);

}  // namespace cardtree::gui
