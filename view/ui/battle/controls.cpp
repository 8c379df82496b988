#include "view/ui/battle/controls.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "view/ui/widgets/button_table.hpp"
#include "view/ui/widgets/widget_table.hpp"

namespace cardtree::gui {
namespace {

/// A press that travels further than this is a drag.
constexpr float kDragDistance = 14;
/// A finger that lands on nothing points at a widget this near.
constexpr float kFingerReach = 24;
/// A slide this far sideways turns a page.
constexpr float kSwipeDistance = 160;

/// The first live region that passes the test; null if none does.
template <typename Test>
const Region* first_region(const BattleLayout& layout, Test test) {
  const auto live = layout.live();
  const auto found = std::ranges::find_if(live, test);
  return found == live.end() ? nullptr : &*found;
}

const Region* focused_region(const BattleLayout& layout, const HudState& hud) {
  return first_region(layout, [&](const Region& region) { return region.widget == hud.focus; });
}

/// The first widget of a picker or the result, else the first card, else End Turn.
Widget first_focus(const BattleLayout& layout) {
  const Region* found =
      first_region(layout, [](const Region& region) { return region.row >= kOverlayRow; });
  if (found == nullptr) {
    found = first_region(
        layout, [](const Region& region) { return region.widget.kind == Widget::Kind::card; });
  }
  return found != nullptr ? found->widget : button_widget(Button::end_turn);
}

class InputReader {
 public:
  InputReader(const BattleLayout& layout, HudState& hud) : layout_(layout), hud_(hud) {}

  HudEvent read(const Input& input) {
    if (input.kind == Input::Kind::key) {
      return on_key(input);
    }
    hud_.by_touch = input.touch;
    if (input.touch) {
      return on_touch(input);
    }
    point_at(input.at);
    switch (input.kind) {
      case Input::Kind::press:
        return hud_.held ? press_while_holding(input.at) : activate(input.at);
      case Input::Kind::release:
        return release(input.at);
      case Input::Kind::right_press:
        return back_out(false);
      case Input::Kind::scroll:
        return input.scroll > 0 ? Button::earlier_page : Button::later_page;
      case Input::Kind::move:
      case Input::Kind::key:
      case Input::Kind::grab:
        break;
    }
    return {};
  }

 private:
  /// The margins beside a field that reaches the stage's edge count as the field.
  [[nodiscard]] bool on_stage(Vec2 point) const {
    return layout_.places->field.contains({std::clamp(point.x, 0.F, kStage.w - 1), point.y});
  }

  void point_at(Vec2 point) {
    hud_.pointer = point;
    hud_.focus = layout_.widget_at(point);
    if (hud_.held && hud_.held->grabbed_at &&
        length(point - *hud_.held->grabbed_at) > kDragDistance) {
      hud_.held->dragged = true;
    }
  }

  HudEvent play_held(const std::optional<Target>& target) {
    const Held held = *std::exchange(hud_.held, std::nullopt);
    hud_.focus = {};
    return hud_event::Play{held.card, held.with(target)};
  }

  /// Plays the held card at what it points at, or at its only target, or with none.
  HudEvent confirm_held() {
    const std::vector<Target>& targets = hud_.held->targets;
    if (hud_.aim() || targets.empty()) {
      return play_held(hud_.aim());
    }
    return targets.size() == 1 ? play_held(Target{targets.front()}) : HudEvent{};
  }

  /// Puts the held card back. If it was aimed at a unit or a tile, the player is owed a reason.
  HudEvent put_back(std::optional<Vec2> pressed_at) {
    const Held held = *std::exchange(hud_.held, std::nullopt);
    const Widget::Kind kind = hud_.focus.kind;
    const std::optional<Target> missed = hud_.focus.target();
    if (missed && !held.targets.empty() && kind != Widget::Kind::card &&
        (kind != Widget::Kind::ability || !pressed_at)) {
      return hud_event::Miss{held.card, held.picked, *missed, pressed_at};
    }
    return pressed_at ? activate(pressed_at) : HudEvent{};
  }

  HudEvent press_while_holding(Vec2 point) {
    const bool is_on_other = hud_.focus.button || hud_.focus.kind == Widget::Kind::ability;
    const bool plays_here = hud_.held->targets.empty() && on_stage(point) && !is_on_other;
    // A second click on a unit is no order to strike its only target.
    if (hud_.focus_is_held() && hud_.held->from && !hud_.held->targets.empty() && !hud_.aim()) {
      hud_.held.reset();
      return {};
    }
    return hud_.aim() || plays_here || hud_.focus_is_held() ? confirm_held() : put_back(point);
  }

  HudEvent release(Vec2 point) {
    if (!hud_.held || !std::exchange(hud_.held->grabbed_at, std::nullopt) ||
        !std::exchange(hud_.held->dragged, false)) {
      return {};
    }
    if (hud_.held->from && hud_.focus_is_held()) {
      return {};
    }
    if (hud_.aim() || (hud_.held->targets.empty() && on_stage(point))) {
      return confirm_held();
    }
    return hud_.focus_is_held() ? HudEvent{} : put_back(std::nullopt);
  }

  HudEvent activate(std::optional<Vec2> pressed_at) {
    const Widget widget = hud_.focus;
    return widget.kind == Widget::Kind::none ? HudEvent{}
                                             : type_of(widget).activate(widget, hud_, pressed_at);
  }

  HudEvent on_touch(const Input& input) {
    if (input.kind == Input::Kind::release && !hud_.slid_from) {
      // The end of a tap, which has acted already.
      if (hud_.held) {
        hud_.held->grabbed_at.reset();
      }
      return {};
    }
    const Vec2 point = within_reach(input.at);
    point_at(point);
    HudEvent event;
    if (input.kind == Input::Kind::press) {
      event = tap(point);
    } else if (input.kind == Input::Kind::grab) {
      event = grab(point);
    } else if (input.kind == Input::Kind::release) {
      event = drop(point);
    }
    // A finger points on after it is lifted, so that a tooltip can be read, but not once it has
    // set something off: the tooltip would cover that.
    if (!std::holds_alternative<std::monostate>(event) &&
        !std::holds_alternative<hud_event::PickUp>(event) &&
        !std::holds_alternative<hud_event::PressUnit>(event)) {
      point_at(kOffStage);
    }
    return event;
  }

  /// The point itself, or the nearest one on a widget if a finger has just missed that.
  [[nodiscard]] Vec2 within_reach(Vec2 point) const {
    if (point == kOffStage || layout_.widget_at(point).kind != Widget::Kind::none ||
        (hud_.held && hud_.held->targets.empty())) {
      return point;
    }
    Vec2 nearest = point;
    float least = kFingerReach;
    for (const Region& region : layout_.live()) {
      const Rect& rect = region.rect;
      const Vec2 inside{std::max(rect.x + 1, std::min(point.x, rect.right() - 1)),
                        std::max(rect.y + 1, std::min(point.y, rect.bottom() - 1))};
      if (length(inside - point) < least) {
        least = length(inside - point);
        nearest = inside;
      }
    }
    return nearest;
  }

  /// A finger has no right button, so a second tap puts the held card back instead of playing it.
  HudEvent tap(Vec2 point) {
    hud_.slid_from.reset();
    if (hud_.focus_is_held() && !hud_.aim()) {
      hud_.held.reset();
      point_at(kOffStage);
      return {};
    }
    return hud_.held ? press_while_holding(point) : activate(point);
  }

  HudEvent grab(Vec2 point) {
    hud_.slid_from = point;
    const Widget::Kind kind = hud_.focus.kind;
    if (hud_.held && (kind != Widget::Kind::card || hud_.focus_is_held() || hud_.aim())) {
      hud_.held->grabbed_at = point;
      return {};
    }
    hud_.held.reset();
    const bool can_be_dragged = kind == Widget::Kind::card || kind == Widget::Kind::item ||
                                kind == Widget::Kind::ability || kind == Widget::Kind::unit;
    return can_be_dragged ? activate(point) : HudEvent{};
  }

  HudEvent drop(Vec2 point) {
    const Vec2 way = point - *std::exchange(hud_.slid_from, std::nullopt);
    const bool is_swipe =
        point != kOffStage && std::abs(way.x) > std::max(kSwipeDistance, 2 * std::abs(way.y));
    if (!hud_.held && is_swipe && (hud_.picker || hud_.map)) {
      return way.x < 0 ? Button::later_page : Button::earlier_page;
    }
    return release(point);
  }

  /// Escape or a right click. It never declines a reward, so a stray press cannot lose one.
  HudEvent back_out(bool may_open_options) {
    if (hud_.held) {
      const Held held = *std::exchange(hud_.held, std::nullopt);
      hud_.focus = held.from ? Widget::of(*held.from) : Widget::of(held.card);
      return {};
    }
    if (hud_.picker && hud_.picker->peeking) {
      return Button::peek;
    }
    if (hud_.picker && hud_.picker->exit_button && hud_.picker->exit_button != Button::decline) {
      return *hud_.picker->exit_button;
    }
    if (!hud_.picker && hud_.map && !hud_.map->asks) {
      return Button::close;
    }
    return may_open_options ? HudEvent{Button::options} : HudEvent{};
  }

  HudEvent on_key(const Input& input) {
    if (input.key >= key_left && input.key <= key_down) {
      steer(input.key);
      return {};
    }
    if (input.repeat) {
      return {};
    }
    if (input.control) {
      return input.key == U'Z' ? HudEvent{Button::undo} : HudEvent{};
    }
    if (input.key == key_enter || input.key == U' ') {
      return enter();
    }
    if (input.key == key_escape) {
      return back_out(true);
    }
    if (input.key >= U'0' && input.key <= U'9') {
      return take_numbered(input.key == U'0' ? 9 : static_cast<int>(input.key - U'1'));
    }
    const std::optional<Button> button = button_for_key(input.key);
    return button ? HudEvent{*button} : HudEvent{};
  }

  HudEvent enter() {
    hud_.pointer.reset();
    if (hud_.held) {
      return confirm_held();
    }
    if (focused_region(layout_, hud_) == nullptr) {
      hud_.focus = first_focus(layout_);
      return {};
    }
    return activate(std::nullopt);
  }

  /// What the digit keys count.
  [[nodiscard]] Widget::Kind numbered_kind() const {
    if (hud_.picker) {
      return Widget::Kind::option;
    }
    if (hud_.map) {
      return Widget::Kind::place;
    }
    return hud_.page ? Widget::Kind::page_option : Widget::Kind::card;
  }

  /// The card or option at this place, from the left.
  HudEvent take_numbered(int place) {
    const Widget::Kind kind = numbered_kind();
    const Region* region = first_region(layout_, [&](const Region& each) {
      return each.widget.kind == kind && each.row != Region::kMouseOnly && place-- == 0;
    });
    if (region == nullptr) {
      return {};
    }
    hud_.pointer.reset();
    if (kind == Widget::Kind::card && hud_.held && hud_.held->can_aim_at(region->widget.card)) {
      return play_held(region->widget.card);
    }
    if (kind == Widget::Kind::card && hud_.holds(region->widget.card)) {
      return confirm_held();
    }
    hud_.focus = region->widget;
    return activate(std::nullopt);
  }

  void steer(char32_t arrow) {
    hud_.pointer.reset();
    const Region* from = focused_region(layout_, hud_);
    const int direction = arrow == key_left || arrow == key_up ? -1 : 1;
    if (hud_.held && !hud_.held->targets.empty()) {
      aim_further(direction);
    } else if (from == nullptr || from->row == Region::kMouseOnly) {
      hud_.focus = hud_.held ? Widget::of(hud_.held->card) : first_focus(layout_);
    } else {
      hud_.held.reset();
      hud_.focus = arrow == key_left || arrow == key_right ? along_row(*from, direction)
                                                           : in_next_row(*from, direction);
    }
  }

  void aim_further(int direction) {
    const Region* from = hud_.aim() ? focused_region(layout_, hud_) : nullptr;
    hud_.focus =
        from == nullptr ? Widget::of(hud_.held->targets.front()) : along_row(*from, direction);
  }

  /// The live widget with the lowest cost, leaving out those that cost less than 0.
  template <typename Cost>
  [[nodiscard]] Widget cheapest(const Region& otherwise, Cost cost_of) const {
    Widget best = otherwise.widget;
    float least = std::numeric_limits<float>::max();
    for (const Region& region : layout_.live()) {
      const float cost = region.row == Region::kMouseOnly ? -1 : cost_of(region);
      if (cost >= 0 && cost < least) {
        least = cost;
        best = region.widget;
      }
    }
    return best;
  }

  [[nodiscard]] bool is_target(const Widget& widget) const {
    return std::ranges::any_of(hud_.held->targets,
                               [&](const Target& each) { return Widget::of(each) == widget; });
  }

  /// The next to the left or right, wrapping at the ends. While aiming, only targets count.
  [[nodiscard]] Widget along_row(const Region& from, int direction) const {
    const auto place = [](const Region& region) {
      return region.rect.centre().x + region.rect.y / 1000;
    };
    return cheapest(from, [&](const Region& region) {
      const bool counts = region.row == from.row && region.widget != from.widget &&
                          (!hud_.held || is_target(region.widget));
      const float ahead = (place(region) - place(from)) * static_cast<float>(direction);
      return counts ? ahead + (ahead < 0 ? 2 * kStage.w : 0) : -1;
    });
  }

  [[nodiscard]] Widget in_next_row(const Region& from, int direction) const {
    return cheapest(from, [&](const Region& region) {
      const int rows = (region.row - from.row) * direction;
      const float aside = std::abs(region.rect.centre().x - from.rect.centre().x);
      return rows > 0 ? static_cast<float>(rows) * kStage.w + aside : -1;
    });
  }

  const BattleLayout& layout_;
  HudState& hud_;
};

}  // namespace

HudEvent read_input(const Input& input, const BattleLayout& layout, HudState& hud) {
  return InputReader{layout, hud}.read(input);
}

void refocus(const BattleLayout& layout, HudState& hud) {
  const bool has_overlay = layout.first_overlay < layout.regions.size();
  if (hud.pointer) {
    hud.focus = layout.widget_at(*hud.pointer);
  } else if (focused_region(layout, hud) == nullptr) {
    hud.focus = has_overlay ? first_focus(layout) : Widget{};
  }
}

}  // namespace cardtree::gui
