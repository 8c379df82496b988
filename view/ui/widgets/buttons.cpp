#include <algorithm>
#include <cassert>
#include <string>
#include <vector>

#include "view/ui/theme.hpp"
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
  if (picker.units.empty() && picker.page > 0) {
    layout.regions.push_back({button_widget(Button::earlier_page), {8, 354, 38, 60}});
  }
  if (picker.units.empty() && picker.page + 1 < picker.pages()) {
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
  if (picker.purpose != Picker::Purpose::browse && picker.units.empty() && has_battle) {
    buttons.push_back(Button::peek);
  }
  add_button_row(layout, buttons, 660, kOverlayRow + option_rows(picker));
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
  const bool gold = look.primary && look.enabled;
  const bool large = region.rect.h > 40;
  const Rect& rect = region.rect;
  const float radius = large ? 12 : 8;
  Painter& painter = context.painter;

  if (large) {
    painter.box(rect.moved({0, 4}), {.fill = kBlack.faded(0.5F), .radius = radius, .blur = 12});
  }
  if (look.lit) {
    painter.box(
        rect.grown(large ? 5 : 1),
        {.fill = theme::kReady.faded(0.8F), .radius = radius + 4, .blur = large ? 14.F : 7.F});
  }
  const float light = focused && look.enabled ? 0.16F : 0;
  painter.box(rect, {.fill = mix(gold ? theme::kGold : theme::kRaised, kWhite, light),
                     .to = mix(gold ? Rgba::hex(0xCE8F35) : theme::kPanel, kWhite, light),
                     .radius = radius,
                     .border = large ? 2.F : 1.F,
                     .line = gold ? Rgba::hex(0xFFE9B0) : theme::kEdge});
  if (focused) {
    painter.box(rect.grown(3), {.radius = radius + 3, .border = 2, .line = theme::kCream});
  }
  const Rgba ink = gold ? Rgba::hex(0x2E1B08) : theme::kCream;
  painter.label(look.lit && !large ? "• " + look.label : look.label, rect.centre(),
                {.size = large ? 20.F : 14.F,
                 .color = look.enabled ? ink : theme::kMuted.faded(0.6F),
                 .align = Align::centre,
                 .width = rect.w - 10});
}

void cover_units(BattleLayout& layout) {
  const auto first = std::ranges::find(layout.regions, kBarRow, &Region::row);
  layout.first_live = static_cast<std::size_t>(first - layout.regions.begin());
}

void place_bar_buttons(BattleLayout& layout, const LayoutContext& context) {
  std::vector<Button> buttons;
  for (const ButtonType& type : button_types()) {
    if (type.kind == Widget::Kind::bar_button &&
        (context.hud.in_control || !needs_control(type.button)) &&
        (context.cache.run() || !needs_run(type.button))) {
      buttons.push_back(type.button);
    }
  }
  constexpr float kStep = 68;
  float x = kStage.w - 6 - kStep * static_cast<float>(buttons.size());
  for (const Button button : buttons) {
    layout.regions.push_back({button_widget(button), {x, 9, kStep - 6, 30}, kBarRow});
    x += kStep;
  }
}

void place_resume_button(BattleLayout& layout, const LayoutContext& context) {
  Rect rect{1040, 58, 228, 34};
  if (context.hud.info.has_save) {
    layout.regions.push_back({button_widget(Button::resume_save), rect, kBarRow});
    rect.y += 42;
  }
  if (context.hud.info.run_to_start != nullptr) {
    layout.regions.push_back({button_widget(Button::start_run), rect, kBarRow});
  }
}

void place_end_turn_button(BattleLayout& layout, const LayoutContext& context) {
  if (!shows_result(context.scene) && context.shows_hand()) {
    layout.regions.push_back({button_widget(Button::end_turn), {1098, 566, 166, 52}, kHandRow});
  }
}

void place_overlay_buttons(BattleLayout& layout, const LayoutContext& context) {
  if (context.hud.picker) {
    add_picker_buttons(layout, *context.hud.picker, !context.scene.between_battles());
  } else if (context.hud.map) {
    if (!context.hud.map->asks) {
      add_button_row(layout, {Button::close}, 684, kOverlayRow);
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
  const std::string& text = tips.cache.ui("tip", to_string(*widget.button));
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
