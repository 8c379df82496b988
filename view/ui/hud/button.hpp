#pragma once

#include <cstdint>

namespace cardtree::gui {

/// What one click or key can ask for, other than a card. Each has a row in `button_table.cpp`.
enum class Button : std::uint8_t {
  end_turn,
  undo,
  hint,
  autoplay,
  run_deck,
  map,
  log,
  speed,
  faster,
  slower,
  pause,
  skip,
  options,
  keys,
  next_hero,
  browse_draw,
  browse_discard,
  // In a picker.
  confirm,
  cancel,
  close,
  decline,
  peek,
  deck,
  earlier_page,
  later_page,
  // The screen's owner carries these out. `quit` stays last.
  restart,
  main_menu,
  proceed,
  resume_save,
  start_run,
  report,
  workbench,
  quit,
};

}  // namespace cardtree::gui
