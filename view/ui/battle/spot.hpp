#pragma once

#include <cstdint>
#include <string_view>

#include "cardtree/content.hpp"
#include "cardtree/ids.hpp"
#include "view/canvas/geometry.hpp"

namespace cardtree::gui {

/// Whatever one click or key asks for, other than a card.
enum class Button : std::uint8_t {
  end_turn,
  undo,
  hint,
  autoplay,
  log,
  speed,
  faster,
  slower,
  pause,
  skip,
  options,
  keys,
  next_hero,
  draw_pile,
  discard_pile,
  // In a picker.
  confirm,
  cancel,
  close,
  decline,
  peek,
  deck,
  earlier_page,
  later_page,
  // These leave the screen, or need more than it has.
  restart,
  main_menu,
  proceed,
  resume_save,
  report,
  workbench,
  quit,
};

/// Its label is the text `ui.button.<name>`, and its tooltip `ui.tip.<name>`.
std::string_view to_string(Button button);

/// Something on the battle screen that can be pointed at.
struct Spot {
  enum class Kind : std::uint8_t {
    none,
    /// `card`, in the hand.
    card,
    /// `card`, a relic or potion.
    item,
    /// `unit`, with its intent.
    unit,
    /// The status `subject` on `unit`.
    status,
    /// The zone `subject`.
    pile,
    /// The variable `subject`.
    resource,
    button,
    /// The picker's option at `index`.
    option,
  };

  Kind kind = Kind::none;
  UnitId unit{};
  CardId card{};
  const Definition* subject = nullptr;
  Button button = Button::end_turn;
  int index = 0;

  static Spot of(Button button) { return {.kind = Kind::button, .button = button}; }
  static Spot of(UnitId unit) { return {.kind = Kind::unit, .unit = unit}; }
  static Spot of(CardId card) { return {.kind = Kind::card, .card = card}; }
  static Spot option(int index) { return {.kind = Kind::option, .index = index}; }
  bool operator==(const Spot&) const = default;
};

/// Where a spot lies.
struct Region {
  /// The arrow keys move along a row, and between rows. They pass over `kMouseOnly`.
  static constexpr int kMouseOnly = -1;

  Spot spot{};
  Rect rect{};
  int row = kMouseOnly;
  /// Radians clockwise about its centre.
  float angle = 0;

  [[nodiscard]] bool contains(Vec2 point) const {
    return Rect::around({}, rect.size()).contains(Pose{rect.centre(), angle}.to_local(point));
  }
};

}  // namespace cardtree::gui
