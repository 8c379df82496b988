#pragma once

#include <ranges>
#include <vector>

#include "view/ui/hud/hud_cache.hpp"
#include "view/ui/hud/hud_state.hpp"

namespace cardtree::gui {

/// The rows that the arrow keys move between, from the top.
inline constexpr int kBarRow = 0;
inline constexpr int kUnitRow = 1;
inline constexpr int kHandRow = 2;
/// A picker's rows, or the result's buttons, start here.
inline constexpr int kOverlayRow = 3;

struct PlacedCard {
  CardId card{};
  Transform transform{};
  float opacity = 1;
  bool in_hand = false;
};

/// Where everything on the battle screen is. Both painting and input read it, so they agree.
struct BattleLayout {
  /// The theme's. Never null once it is laid out.
  const view::Places* places = nullptr;
  /// From the back.
  std::vector<Region> regions{};
  /// The hand, the card in play and those on their way, from the back.
  std::vector<PlacedCard> cards{};
  /// The room that each intent may take. Tooltips keep clear of it.
  std::vector<Rect> intents{};
  /// Regions from this place on belong to a page, to a picker or to the result.
  std::size_t first_overlay = 0;
  /// Regions before this place are covered, and cannot be pointed at.
  std::size_t first_live = 0;
  bool has_board = false;

  /// The regions that can be pointed at.
  [[nodiscard]] std::span<const Region> live() const {
    return std::span{regions}.subspan(first_live);
  }
  [[nodiscard]] auto regions_of(Widget::Kind kind) const {
    return regions |
           std::views::filter([kind](const Region& each) { return each.widget.kind == kind; });
  }
  /// The frontmost live widget there; one of kind `none` if there is nothing there.
  [[nodiscard]] Widget widget_at(Vec2 point) const;
  /// Null if the widget is not on the screen.
  [[nodiscard]] const Region* region_of(const Widget& widget) const;
};

/// All that one frame of the HUD is laid out from.
struct LayoutContext {
  const Scene& scene;
  const HudState& hud;
  const HudCache& cache;
  const view::Theme& theme = scene.theme();

  /// The hero whose hand is shown. Null until the battle's start has brought the hero in.
  [[nodiscard]] const Snapshot::Unit* hero() const { return scene.shown().unit(scene.hero_id()); }
  /// Whether the hand, the piles, the resources and End Turn are on the screen.
  [[nodiscard]] bool shows_hand() const { return !scene.between_battles() && !hud.map; }
};

/// Whether the battle is over, and the screen has caught up with that.
bool shows_result(const Scene& scene);
/// The buttons under the result. The first is the default.
std::vector<Button> result_buttons(const Scene& scene, const HudState& hud);

}  // namespace cardtree::gui
