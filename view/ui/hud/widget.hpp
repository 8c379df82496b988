#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "cardtree/command.hpp"
#include "cardtree/content.hpp"
#include "cardtree/ids.hpp"
#include "view/canvas/geometry.hpp"
#include "view/ui/hud/button.hpp"

namespace cardtree::gui {

/// One piece of the HUD that can be pointed at. Its kind says which of the other fields it uses.
struct Widget {
  /// Each has a row in `widget_table.cpp`. They are laid out in this order, from the back.
  enum class Kind : std::uint8_t {
    /// `unit`, with its health and intent.
    unit,
    /// The status `subject` on `unit`.
    status,
    /// `card`, an ability of `unit`.
    ability,
    /// The tile whose number is `index`, while a tile is being picked.
    tile,
    /// `button`, in the top bar.
    bar_button,
    /// `button`, which leaves for a saved battle or a run.
    resume_button,
    /// `unit`'s place in the turn order.
    turn,
    /// The zone or the variable `subject` of `unit`, the opponent's seat.
    opponent,
    /// `card`, a relic or potion.
    item,
    /// The variable `subject`.
    resource,
    /// The zone `subject`.
    pile,
    /// `button`, which ends the turn.
    end_turn_button,
    /// `card`, in the hand.
    card,
    /// The room at `index` of a run's map.
    place,
    /// The option at `index` of a room's page.
    page_option,
    /// The picker's option at `index`.
    option,
    /// `button`, in a picker or under the result.
    overlay_button,
    /// No widget. It stays last.
    none,
  };

  Kind kind = Kind::none;
  UnitId unit{};
  CardId card{};
  const Definition* subject = nullptr;
  std::optional<Button> button{};
  int index = 0;

  static Widget of(UnitId unit) { return {.kind = Kind::unit, .unit = unit}; }
  static Widget of(CardId card) { return {.kind = Kind::card, .card = card}; }
  static Widget of(TileId tile) { return {.kind = Kind::tile, .index = tile_number(tile)}; }
  static Widget of(const Target& target) {
    return std::visit([](auto each) { return of(each); }, target);
  }
  static Widget option(int index) { return {.kind = Kind::option, .index = index}; }

  /// What pointing at it aims at. A unit's statuses and abilities count as the unit.
  [[nodiscard]] std::optional<Target> target() const {
    if (kind == Kind::unit || kind == Kind::status || kind == Kind::ability) {
      return unit;
    }
    if (kind == Kind::tile) {
      return tile_from_number(index);
    }
    return kind == Kind::card ? std::optional<Target>{card} : std::nullopt;
  }

  bool operator==(const Widget&) const = default;
};

/// Where a widget lies. Hit-testing, painting and the arrow keys all read it.
struct Region {
  /// The arrow keys move along a row, and between rows. They skip `kMouseOnly`.
  static constexpr int kMouseOnly = -1;

  Widget widget{};
  Rect rect{};
  int row = kMouseOnly;
  /// Radians clockwise about its centre.
  float angle = 0;

  [[nodiscard]] bool contains(Vec2 point) const {
    return Rect::around({}, rect.size()).contains(Transform{rect.centre(), angle}.to_local(point));
  }
};

}  // namespace cardtree::gui
