#include "view/ui/widgets/button_table.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "view/platform/input.hpp"
#include "view/ui/hud/sides.hpp"
#include "view/ui/settings.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

const std::string& label_of(const PaintContext& context, Button button) {
  return context.cache.ui("button", to_string(button));
}

ButtonLook plain_look(const PaintContext& context, Button button) {
  return {.label = label_of(context, button)};
}

ButtonLook primary_look(const PaintContext& context, Button button) {
  return {.label = label_of(context, button), .primary = true};
}

ButtonLook end_turn_look(const PaintContext& context, Button /*button*/) {
  const Snapshot::Unit* hero = context.shown().unit(context.scene.hero_id());
  const bool queued =
      std::ranges::count(context.hud.queued, Command::Kind::end, &Command::kind) > 0;
  if (!context.hud.in_control) {
    return {context.cache.ui("button", "watching"), false};
  }
  if (const std::optional<UnitId> opponent = opponent_of(context.scene);
      opponent && hero != nullptr && hero->ended && !context.shown().unit(*opponent)->ended) {
    return {context.cache.ui("button", "their_turn"), false};
  }
  if (hero == nullptr || hero->ended || queued || context.scene.after.choice() != nullptr ||
      context.shown().turn != context.scene.after.turn()) {
    return {context.cache.ui("button", "waiting"), false};
  }
  const bool nothing_to_play =
      std::ranges::none_of(
          hero->zone(context.theme.roles.hand),
          [&](CardId card) { return context.cache.playable(context.scene, card); }) &&
      std::ranges::none_of(context.scene.stage.units, [&](const view::Placement& each) {
        return is_ready(context, each.unit);
      });
  const bool hinted = context.hud.hint && context.hud.hint->kind == Command::Kind::end;
  return {context.cache.ui("button", "end_turn"), true, true,
          hinted || (nothing_to_play && !context.scene.animator.busy())};
}

ButtonLook undo_look(const PaintContext& context, Button button) {
  return {.label = label_of(context, button), .enabled = context.hud.can_undo};
}

ButtonLook autoplay_look(const PaintContext& context, Button button) {
  return {.label = label_of(context, button), .lit = context.hud.autoplay};
}

ButtonLook log_look(const PaintContext& context, Button button) {
  return {.label = label_of(context, button), .lit = context.hud.log_open};
}

ButtonLook map_look(const PaintContext& context, Button button) {
  return {.label = label_of(context, button), .lit = context.hud.map.has_value()};
}

ButtonLook start_run_look(const PaintContext& context, Button /*button*/) {
  const std::string& name = context.cache.name(*context.hud.info.run_to_start);
  return {.label = context.cache.writer().ui("ui.button.start_run", {{"name", name}}),
          .primary = true};
}

ButtonLook speed_look(const PaintContext& context, Button /*button*/) {
  return {.label = speed_label(context.hud.speed)};
}

ButtonLook page_look(const PaintContext& /*context*/, Button button) {
  return {.label = button == Button::earlier_page ? "◀" : "▶"};
}

ButtonLook confirm_look(const PaintContext& context, Button button) {
  return {.label = label_of(context, button),
          .enabled = context.hud.picker->complete(),
          .primary = true};
}

ButtonLook peek_look(const PaintContext& context, Button button) {
  const bool peeking = context.hud.picker->peeking;
  return {.label = peeking ? context.cache.ui("button", "unpeek") : label_of(context, button),
          .primary = peeking};
}

ButtonLook result_look(const PaintContext& context, Button button) {
  const std::vector<Button> offered = result_buttons(context.scene, context.hud);
  return {.label = label_of(context, button),
          .primary = !offered.empty() && offered.front() == button};
}

constexpr std::array kButtonTable{
    ButtonType{Button::end_turn, "end_turn", U'E', Widget::Kind::end_turn_button, end_turn_look},
    ButtonType{Button::undo, "undo", U'U', Widget::Kind::bar_button, undo_look},
    ButtonType{Button::hint, "hint", U'H', Widget::Kind::bar_button, plain_look},
    ButtonType{Button::autoplay, "autoplay", U'A', Widget::Kind::bar_button, autoplay_look},
    ButtonType{Button::run_deck, "run_deck", U'C', Widget::Kind::bar_button, plain_look},
    ButtonType{Button::map, "map", U'M', Widget::Kind::bar_button, map_look},
    ButtonType{Button::log, "log", U'L', Widget::Kind::bar_button, log_look},
    ButtonType{Button::speed, "speed", 0, Widget::Kind::bar_button, speed_look},
    ButtonType{Button::faster, "faster", U'=', Widget::Kind::none, plain_look},
    ButtonType{Button::slower, "slower", U'-', Widget::Kind::none, plain_look},
    ButtonType{Button::pause, "pause", U'P', Widget::Kind::none, plain_look},
    ButtonType{Button::skip, "skip", U'S', Widget::Kind::none, plain_look},
    ButtonType{Button::options, "options", 0, Widget::Kind::bar_button, plain_look},
    ButtonType{Button::keys, "keys", U'K', Widget::Kind::none, plain_look},
    ButtonType{Button::next_hero, "next_hero", key_tab, Widget::Kind::none, plain_look},
    ButtonType{Button::browse_draw, "browse_draw", U'D', Widget::Kind::none, plain_look},
    ButtonType{Button::browse_discard, "browse_discard", U'X', Widget::Kind::none, plain_look},
    ButtonType{Button::confirm, "confirm", 0, Widget::Kind::overlay_button, confirm_look},
    ButtonType{Button::cancel, "cancel", 0, Widget::Kind::overlay_button, plain_look},
    ButtonType{Button::close, "close", 0, Widget::Kind::overlay_button, plain_look},
    ButtonType{Button::decline, "decline", 0, Widget::Kind::overlay_button, plain_look},
    ButtonType{Button::peek, "peek", U'V', Widget::Kind::overlay_button, peek_look},
    ButtonType{Button::deck, "deck", 0, Widget::Kind::overlay_button, plain_look},
    ButtonType{Button::earlier_page, "earlier_page", key_page_up, Widget::Kind::overlay_button,
               page_look},
    ButtonType{Button::later_page, "later_page", key_page_down, Widget::Kind::overlay_button,
               page_look},
    ButtonType{Button::restart, "restart", U'R', Widget::Kind::overlay_button, result_look},
    ButtonType{Button::main_menu, "main_menu", 0, Widget::Kind::overlay_button, result_look},
    ButtonType{Button::proceed, "proceed", 0, Widget::Kind::overlay_button, result_look},
    ButtonType{Button::resume_save, "resume_save", 0, Widget::Kind::resume_button, primary_look},
    ButtonType{Button::start_run, "start_run", U'N', Widget::Kind::resume_button, start_run_look},
    ButtonType{Button::report, "report", key_f8, Widget::Kind::none, plain_look},
    ButtonType{Button::workbench, "workbench", key_f1, Widget::Kind::none, plain_look},
    ButtonType{Button::quit, "quit", 0, Widget::Kind::overlay_button, result_look},
};

constexpr bool has_each_button_in_order() {
  for (std::size_t i = 0; i < kButtonTable.size(); ++i) {
    if (kButtonTable[i].button != static_cast<Button>(i)) {
      return false;
    }
  }
  return kButtonTable.back().button == Button::quit;
}
static_assert(has_each_button_in_order(), "each Button needs a row, in the enum's order");

}  // namespace

std::span<const ButtonType> button_types() { return kButtonTable; }

const ButtonType& type_of(Button button) { return kButtonTable[static_cast<std::size_t>(button)]; }

bool is_offered(Button button, const view::Aids& aids) {
  switch (button) {
    case Button::hint:
      return aids.hint;
    case Button::autoplay:
      return aids.autoplay;
    case Button::undo:
      return aids.undo;
    case Button::report:
      return aids.report;
    case Button::workbench:
      return aids.workbench;
    default:
      return true;
  }
}

std::optional<Button> button_for_key(char32_t key) {
  for (const ButtonType& type : kButtonTable) {
    if (type.key != 0 && type.key == key) {
      return type.button;
    }
  }
  return std::nullopt;
}

}  // namespace cardtree::gui
