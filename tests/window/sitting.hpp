#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/session/local_session.hpp"
#include "tests/window/drill.hpp"
#include "view/ui/battle/director.hpp"

namespace cardtree::test {

/// A player at the battle screen, with no window. It starts once the opening has played.
class Sitting {
 public:
  explicit Sitting(std::string_view battle, const Content& content = drill_content(),
                   const Json& overrides = {});

  /// A point of the spot that nothing covers.
  [[nodiscard]] gui::Vec2 where(const gui::Spot& spot) const;
  /// The copy at this place in the hand that is shown.
  [[nodiscard]] gui::Spot card(std::size_t place) const;
  static gui::Spot enemy(std::uint8_t index) { return gui::Spot::of(UnitId{Side::enemy, index}); }

  void point(gui::Vec2 at) { director.handle({.kind = gui::Input::Kind::move, .at = at}); }
  void click(gui::Vec2 at) { drag(at, at); }
  void click(const gui::Spot& spot) { click(where(spot)); }
  void click(gui::Button button) { click(gui::Spot::of(button)); }
  void drag(gui::Vec2 from, gui::Vec2 to);
  void keys(std::u32string_view keys);
  void key(char32_t key) { keys({&key, 1}); }
  /// Lets time pass until nothing more happens.
  void settle();

  /// Those carried out, without their copies: "play jab enemy 0" is "jab 0".
  [[nodiscard]] std::vector<std::string> commands() const;
  [[nodiscard]] const Snapshot& shown() const { return director.moment().shown(); }

  gui::Settings settings;
  LocalSession session;
  gui::Director director;
};

}  // namespace cardtree::test
