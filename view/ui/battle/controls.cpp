#include "view/ui/battle/controls.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace cardtree::gui {
namespace {

/// A press that travels further than this is a drag.
constexpr float kDragDistance = 14;

constexpr auto kShortcuts = std::to_array<std::pair<char32_t, Button>>({
    {U'E', Button::end_turn},
    {U'U', Button::undo},
    {U'H', Button::hint},
    {U'A', Button::autoplay},
    {U'L', Button::log},
    {U'P', Button::pause},
    {U'S', Button::skip},
    {U'D', Button::draw_pile},
    {U'X', Button::discard_pile},
    {U'K', Button::keys},
    {U'V', Button::peek},
    {U'R', Button::restart},
    {U'=', Button::faster},
    {U'-', Button::slower},
    {key_tab, Button::next_hero},
    {key_f1, Button::workbench},
    {key_f8, Button::report},
    {key_page_up, Button::earlier_page},
    {key_page_down, Button::later_page},
});

/// The first live region that passes the test; null if none does.
template <typename Test>
const Region* first_region(const BattleLayout& layout, Test test) {
  const auto live = layout.live();
  const auto found = std::ranges::find_if(live, test);
  return found == live.end() ? nullptr : &*found;
}

const Region* focused_region(const BattleLayout& layout, const HudState& hud) {
  return first_region(layout, [&](const Region& region) { return region.spot == hud.focus; });
}

/// The first thing of a picker or the result, else the first card, else End Turn.
Spot first_focus(const BattleLayout& layout) {
  const Region* found =
      first_region(layout, [](const Region& region) { return region.row >= kOverlayRow; });
  if (found == nullptr) {
    found = first_region(layout,
                         [](const Region& region) { return region.spot.kind == Spot::Kind::card; });
  }
  return found != nullptr ? found->spot : Spot::of(Button::end_turn);
}

class InputReader {
 public:
  InputReader(const BattleLayout& layout, HudState& hud) : layout_(layout), hud_(hud) {}

  Wish read(const Input& input) {
    if (input.kind == Input::Kind::key) {
      return on_key(input);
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
      default:
        return {};
    }
  }

 private:
  static bool on_stage(Vec2 point) { return point.y > kTopBarHeight && point.y < kHandTop; }

  void point_at(Vec2 point) {
    hud_.pointer = point;
    hud_.focus = layout_.spot_at(point);
    if (hud_.held && hud_.held->grabbed_at &&
        length(point - *hud_.held->grabbed_at) > kDragDistance) {
      hud_.held->dragged = true;
    }
  }

  Wish play_held(std::optional<UnitId> target) {
    const CardId card = std::exchange(hud_.held, std::nullopt)->card;
    hud_.focus = {};
    return wish::Play{card, target};
  }

  /// At what it points at, or at all that it could.
  Wish confirm_held() {
    const std::vector<UnitId>& targets = hud_.held->targets;
    if (hud_.aim() || targets.empty()) {
      return play_held(hud_.aim());
    }
    return targets.size() == 1 ? play_held(targets.front()) : Wish{};
  }

  [[nodiscard]] bool focus_is_held() const {
    const Spot::Kind kind = hud_.focus.kind;
    return (kind == Spot::Kind::card || kind == Spot::Kind::item) && hud_.holds(hud_.focus.card);
  }

  Wish press_while_holding(Vec2 point) {
    const bool plays_here =
        hud_.held->targets.empty() && on_stage(point) && hud_.focus.kind != Spot::Kind::button;
    if (hud_.aim() || plays_here || focus_is_held()) {
      return confirm_held();
    }
    hud_.held.reset();
    return activate(point);
  }

  Wish release(Vec2 point) {
    if (!hud_.held || !std::exchange(hud_.held->grabbed_at, std::nullopt) ||
        !std::exchange(hud_.held->dragged, false)) {
      return {};
    }
    if (hud_.aim() || (hud_.held->targets.empty() && on_stage(point))) {
      return confirm_held();
    }
    if (!focus_is_held()) {
      hud_.held.reset();
    }
    return {};
  }

  Wish activate(std::optional<Vec2> pressed_at) {
    const Spot spot = hud_.focus;
    switch (spot.kind) {
      case Spot::Kind::card:
      case Spot::Kind::item:
        return wish::PickUp{spot.card, pressed_at};
      case Spot::Kind::unit:
        return spot.unit.side == Side::hero ? Wish{wish::ShowHero{spot.unit.index}} : Wish{};
      case Spot::Kind::pile:
        return wish::Browse{spot.subject};
      case Spot::Kind::button:
        return spot.button;
      case Spot::Kind::option:
        return toggle_option(spot.index);
      default:
        return {};
    }
  }

  Wish toggle_option(int index) {
    Picker& picker = *hud_.picker;
    if (!picker.playable.empty()) {
      return wish::PickUp{picker.playable[index]};
    }
    if (picker.max == 0 || std::erase(picker.picked, index) > 0) {
      return {};
    }
    if (std::ssize(picker.picked) == picker.max) {
      picker.picked.erase(picker.picked.begin());
    }
    picker.picked.push_back(index);
    return picker.instant() ? Wish{Button::confirm} : Wish{};
  }

  /// A reward is never given up by a stray key or click.
  Wish back_out(bool may_open_options) {
    if (hud_.held) {
      hud_.focus = Spot::of(std::exchange(hud_.held, std::nullopt)->card);
      return {};
    }
    if (hud_.picker && hud_.picker->peeking) {
      return Button::peek;
    }
    if (hud_.picker && hud_.picker->way_out && hud_.picker->way_out != Button::decline) {
      return *hud_.picker->way_out;
    }
    return may_open_options ? Wish{Button::options} : Wish{};
  }

  Wish on_key(const Input& input) {
    if (input.key >= key_left && input.key <= key_down) {
      steer(input.key);
      return {};
    }
    if (input.repeat) {
      return {};
    }
    if (input.control) {
      return input.key == U'Z' ? Wish{Button::undo} : Wish{};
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
    const auto* found =
        std::ranges::find(kShortcuts, input.key, &std::pair<char32_t, Button>::first);
    return found == kShortcuts.end() ? Wish{} : Wish{found->second};
  }

  Wish enter() {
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

  /// The card or option at this place, from the left.
  Wish take_numbered(int place) {
    const Spot::Kind kind = hud_.picker ? Spot::Kind::option : Spot::Kind::card;
    const Region* region = first_region(layout_, [&](const Region& each) {
      return each.spot.kind == kind && each.row != Region::kMouseOnly && place-- == 0;
    });
    if (region == nullptr) {
      return {};
    }
    hud_.pointer.reset();
    if (kind == Spot::Kind::card && hud_.holds(region->spot.card)) {
      return confirm_held();
    }
    hud_.focus = region->spot;
    return activate(std::nullopt);
  }

  void steer(char32_t arrow) {
    hud_.pointer.reset();
    const Region* from = focused_region(layout_, hud_);
    const int direction = arrow == key_left || arrow == key_up ? -1 : 1;
    if (hud_.held && !hud_.held->targets.empty()) {
      aim_further(direction);
    } else if (from == nullptr || from->row == Region::kMouseOnly) {
      hud_.focus = hud_.held ? Spot::of(hud_.held->card) : first_focus(layout_);
    } else {
      hud_.held.reset();
      hud_.focus = arrow == key_left || arrow == key_right ? along_row(*from, direction)
                                                           : in_next_row(*from, direction);
    }
  }

  void aim_further(int direction) {
    const Region* from = hud_.aim() ? focused_region(layout_, hud_) : nullptr;
    hud_.focus =
        from == nullptr ? Spot::of(hud_.held->targets.front()) : along_row(*from, direction);
  }

  /// The live spot with the lowest cost, leaving out those that cost less than 0.
  template <typename Cost>
  [[nodiscard]] Spot cheapest(const Region& otherwise, Cost cost_of) const {
    Spot best = otherwise.spot;
    float least = std::numeric_limits<float>::max();
    for (const Region& region : layout_.live()) {
      const float cost = region.row == Region::kMouseOnly ? -1 : cost_of(region);
      if (cost >= 0 && cost < least) {
        least = cost;
        best = region.spot;
      }
    }
    return best;
  }

  /// The next to the left or right, round at the ends. While aiming, only targets count.
  [[nodiscard]] Spot along_row(const Region& from, int direction) const {
    const auto place = [](const Region& region) {
      return region.rect.centre().x + region.rect.y / 1000;
    };
    return cheapest(from, [&](const Region& region) {
      const bool counts = region.row == from.row && region.spot != from.spot &&
                          (!hud_.held || hud_.held->can_aim_at(region.spot.unit));
      const float ahead = (place(region) - place(from)) * static_cast<float>(direction);
      return counts ? ahead + (ahead < 0 ? 2 * kStage.w : 0) : -1;
    });
  }

  [[nodiscard]] Spot in_next_row(const Region& from, int direction) const {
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

Wish read_input(const Input& input, const BattleLayout& layout, HudState& hud) {
  return InputReader{layout, hud}.read(input);
}

void refocus(const BattleLayout& layout, HudState& hud) {
  const bool has_overlay = layout.first_overlay < layout.regions.size();
  if (hud.pointer) {
    hud.focus = layout.spot_at(*hud.pointer);
  } else if (focused_region(layout, hud) == nullptr) {
    hud.focus = has_overlay ? first_focus(layout) : Spot{};
  }
}

}  // namespace cardtree::gui
