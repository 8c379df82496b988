#pragma once

#include <cstdint>
#include <optional>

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
    /// `button`, in the top bar.
    bar_button,
    /// `button`, which leaves for a saved battle or a run.
    resume_button,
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
  static Widget option(int index) { return {.kind = Kind::option, .index = index}; }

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
