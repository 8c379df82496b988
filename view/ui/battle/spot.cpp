#include "view/ui/battle/spot.hpp"

#include <array>

namespace cardtree::gui {

std::string_view to_string(Button button) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"end_turn",  "undo",      "hint",         "autoplay",     "log",        "speed",
       "faster",    "slower",    "pause",        "skip",         "options",    "keys",
       "next_hero", "draw_pile", "discard_pile", "confirm",      "cancel",     "close",
       "decline",   "peek",      "deck",         "earlier_page", "later_page", "restart",
       "main_menu", "proceed",   "resume_save",  "report",       "workbench",  "quit"});
  static_assert(kNames.size() == static_cast<std::size_t>(Button::quit) + 1);
  return kNames[static_cast<std::size_t>(button)];
}

}  // namespace cardtree::gui
