#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/session/local_session.hpp"
#include "tests/window/drill.hpp"
#include "view/ui/battle/battle_controller.hpp"
#include "view/ui/widgets/button_table.hpp"
#include "view/ui/widgets/widget_table.hpp"

namespace cardtree::test {

/// A player at the battle screen, with no window. It starts once the opening has played. In a duel,
/// the greedy bot is the opponent.
class BattleDriver {
 public:
  explicit BattleDriver(std::string_view battle, const Content& content = drill_content(),
                        const Json& overrides = {});

  /// A point of the widget that nothing covers.
  [[nodiscard]] gui::Vec2 where(const gui::Widget& widget) const;
  /// The copy at this place in the hand that is shown.
  [[nodiscard]] gui::Widget card(std::size_t place) const;
  /// The first copy of this card in that hand.
  [[nodiscard]] gui::Widget card(std::string_view id) const;
  static gui::Widget enemy(std::uint8_t index) {
    return gui::Widget::of(UnitId{Side::enemy, index});
  }

  void point(gui::Vec2 at) { controller.handle({.kind = gui::Input::Kind::move, .at = at}); }
  void click(gui::Vec2 at) { drag(at, at); }
  void click(const gui::Widget& widget) { click(where(widget)); }
  void click(gui::Button button) { click(gui::button_widget(button)); }
  void drag(gui::Vec2 from, gui::Vec2 to);
  void keys(std::u32string_view keys);
  void key(char32_t key) { keys({&key, 1}); }
  /// Lets time pass until nothing more happens.
  void settle();

  /// Those carried out, without their copies: "play jab enemy 0" is "jab 0".
  [[nodiscard]] std::vector<std::string> commands() const;
  [[nodiscard]] const Snapshot& shown() const { return controller.scene().shown(); }

  gui::Settings settings;
  LocalSession session;
  gui::BattleController controller;
};

}  // namespace cardtree::test
