#pragma once

#include <optional>

#include "view/ui/hud/hud_state.hpp"

namespace cardtree::gui {

/// Opens and closes the HUD's picker. A pile can be browsed over a choice or a reward, which comes
/// back, with its picks, when the pile is closed.
class PickerStack {
 public:
  /// Keeps the top picker in `hud.picker`. The HUD must outlive it.
  explicit PickerStack(HudState& hud) : top_(hud.picker) {}

  /// Opens a choice or a reward. No picker may be open.
  void open(Picker picker);
  /// Opens this pile, or closes it if it is the one that is open.
  void browse(Picker pile);
  /// Takes one of a picker's buttons. Returns the picker if that closed it.
  std::optional<Picker> press(Button button);
  /// Closes a choice that a command has answered, and whatever waits behind a pile.
  void close_choice();
  void clear();

  /// A choice or a reward is open, or waits behind a pile.
  [[nodiscard]] bool awaits_answer() const {
    return (top_ && top_->purpose != Picker::Purpose::browse) || covered_;
  }

 private:
  Picker pop();

  std::optional<Picker>& top_;
  std::optional<Picker> covered_;
};

}  // namespace cardtree::gui
