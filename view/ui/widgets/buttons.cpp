#include <algorithm>
#include <cassert>
#include <string>
#include <vector>

#include "view/ui/hud/sides.hpp"
#include "view/ui/widgets/button_table.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

bool needs_control(Button button) { return button == Button::hint || button == Button::autoplay; }

bool needs_run(Button button) { return button == Button::run_deck || button == Button::map; }

void add_button_row(BattleLayout& layout, const std::vector<Button>& buttons, float y, int row) {
  constexpr Vec2 kSize{172, 44};
  float x = kStage.centre().x - (kSize.x + 16) * (static_cast<float>(buttons.size()) - 1) / 2;
  for (const Button button : buttons) {
    assert(type_of(button).kind == Widget::Kind::overlay_button);
    layout.regions.push_back({button_widget(button), Rect::around({x, y}, kSize), row});
    x += kSize.x + 16;
  }
}

void add_picker_buttons(BattleLayout& layout, const Picker& picker, bool has_battle) {
  if (picker.peeking) {
    layout.regions.push_back({button_widget(Button::peek), {1096, 62, 172, 44}, kOverlayRow});
    return;
  }
  if (picker.on_stage.empty() && picker.page > 0) {
    layout.regions.push_back({button_widget(Button::earlier_page), {8, 354, 38, 60}});
  }
  if (picker.on_stage.empty() && picker.page + 1 < picker.pages()) {
    layout.regions.push_back({button_widget(Button::later_page), {kStage.w - 46, 354, 38, 60}});
  }

  std::vector<Button> buttons;
  if (picker.max > 0 && !picker.instant()) {
    buttons.push_back(Button::confirm);
  }
  if (picker.exit_button) {
    buttons.push_back(*picker.exit_button);
  }
  if (picker.purpose == Picker::Purpose::reward) {
    buttons.push_back(Button::deck);
  }
  if (picker.purpose != Picker::Purpose::browse && picker.on_stage.empty() && has_battle) {
    buttons.push_back(Button::peek);
  }
  add_button_row(layout, buttons, 660, kOverlayRow + option_rows(picker));
}

/// What of the theme one button is painted with.
struct ButtonDress {
  const view::Plate& plate;
  const view::Plate& lit;
  const view::Plate& focus;
  const view::Label& label;
};

ButtonDress dress_of(const view::Theme& theme, const Region& region, const ButtonLook& look,
                     bool large) {
  const view::Plates& plates = theme.plates;
  const view::Labels& labels = theme.labels;
  const bool primary = look.primary && look.enabled;
  if (region.widget.kind == Widget::Kind::end_turn_button) {
    return {primary ? plates.end_turn : plates.end_turn_waiting, plates.end_turn_lit,
            plates.end_turn_focus, labels.end_turn};
  }
  if (large) {
    return {primary ? plates.primary_button : plates.button, plates.button_lit, plates.button_focus,
            primary ? labels.primary_button : labels.button};
  }
  return {primary ? plates.small_primary_button : plates.small_button, plates.small_button_lit,
          plates.small_button_focus, primary ? labels.small_primary_button : labels.small_button};
}

void paint_buttons(const PaintContext& context, Widget::Kind kind) {
  for (const Region& region : context.layout.regions_of(kind)) {
    const Button button = *region.widget.button;
    paint_button(context, region, type_of(button).look(context, button));
  }
}

}  // namespace

void paint_button(const PaintContext& context, const Region& region, const ButtonLook& look) {
  const bool focused = context.hud.focus == region.widget;
  const view::Theme& theme = context.theme;
  const bool large = region.rect.h > 40;
  const ButtonDress dress = dress_of(theme, region, look, large);
  const Rect& rect = region.rect;
  Painter& painter = context.painter;

  if (look.lit) {
    painter.plate(dress.lit, rect);
  }
  painter.plate(dress.plate, rect);
  if (focused) {
    painter.plate(dress.focus, rect, theme.colors.light.faded(look.enabled ? 1 : 0));
  }
  TextStyle style = text_style(dress.label, Align::centre, rect.w - 10);
  style.color = look.enabled ? style.color : theme.colors.muted.faded(0.6F);
  painter.label(look.lit && !large ? "• " + look.label : look.label, rect.centre(), style);
}

void cover_units(BattleLayout& layout) {
  const auto first = std::ranges::find(layout.regions, kBarRow, &Region::row);
  layout.first_live = static_cast<std::size_t>(first - layout.regions.begin());
}

void place_bar_buttons(BattleLayout& layout, const LayoutContext& context) {
  std::vector<Button> buttons;
  for (const ButtonType& type : button_types()) {
    // Autoplay that the command line started can always be stopped.
    const bool is_running = type.button == Button::autoplay && context.hud.autoplay;
    if (type.kind == Widget::Kind::bar_button &&
        (is_running || is_offered(type.button, context.theme.aids)) &&
        (context.hud.in_control || !needs_control(type.button)) &&
        (context.cache.run() || !needs_run(type.button))) {
      buttons.push_back(type.button);
    }
  }
  auto after = static_cast<float>(buttons.size());
  for (const Button button : buttons) {
    layout.regions.push_back(
        {button_widget(button), context.theme.places.bar_buttons.nth(--after), kBarRow});
  }
}

void place_resume_button(BattleLayout& layout, const LayoutContext& context) {
  view::Place place = context.theme.places.resume_buttons;
  if (opponent_of(context.scene) && place.overlaps(context.theme.places.opponent)) {
    place.x = kStage.w - place.right();
    place.y += context.theme.places.caption.h + 4;
  }
  Rect rect = place.nth(0);
  if (context.hud.info.has_save) {
    layout.regions.push_back({button_widget(Button::resume_save), rect, kBarRow});
    rect = place.nth(1);
  }
  if (context.hud.info.run_to_start != nullptr) {
    layout.regions.push_back({button_widget(Button::start_run), rect, kBarRow});
  }
}

void place_end_turn_button(BattleLayout& layout, const LayoutContext& context) {
  if (!shows_result(context.scene) && context.shows_hand()) {
    layout.regions.push_back(
        {button_widget(Button::end_turn), context.theme.places.end_turn.nth(0), kHandRow});
  }
}

void place_overlay_buttons(BattleLayout& layout, const LayoutContext& context) {
  if (context.hud.picker) {
    add_picker_buttons(layout, *context.hud.picker, !context.scene.between_battles());
  } else if (context.hud.map) {
    if (!context.hud.map->asks) {
      add_button_row(layout, {Button::close}, context.theme.places.map.bottom() + 38, kOverlayRow);
    }
  } else if (shows_result(context.scene)) {
    add_button_row(layout, result_buttons(context.scene, context.hud), 600, kOverlayRow);
  }
}

void paint_bar_buttons(const PaintContext& context) {
  paint_buttons(context, Widget::Kind::bar_button);
}

void paint_resume_button(const PaintContext& context) {
  paint_buttons(context, Widget::Kind::resume_button);
}

void paint_end_turn_button(const PaintContext& context) {
  paint_buttons(context, Widget::Kind::end_turn_button);
}

void paint_overlay_buttons(const PaintContext& context) {
  paint_buttons(context, Widget::Kind::overlay_button);
}

void button_tooltip(TooltipBuilder& tips, const Widget& widget) {
  const bool passes = widget.button == Button::end_turn && opponent_of(tips.scene);
  const std::string& text = tips.cache.ui("tip", passes ? "pass_turn" : to_string(*widget.button));
  // A text that no pack defines comes back as its key.
  if (!text.starts_with("ui.")) {
    tips.add({"", plain_text(text)});
  }
}

HudEvent press_button(const Widget& widget, HudState& /*hud*/, std::optional<Vec2> /*pressed_at*/) {
  return *widget.button;
}

std::string button_name(const Widget& widget, const Snapshot& /*shown*/) {
  return "button " + std::string{to_string(*widget.button)};
}

}  // namespace cardtree::gui
