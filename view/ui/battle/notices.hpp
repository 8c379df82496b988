#pragma once

#include <string>

#include "cardtree/timeline.hpp"
#include "core/session/session.hpp"
#include "view/ui/hud/faces.hpp"
#include "view/ui/hud/hud_state.hpp"

namespace cardtree::gui {

/// Shows a notice on the HUD for long enough to read it, and then fades it out.
class NoticeTimer {
 public:
  /// The HUD must outlive it.
  explicit NoticeTimer(HudState& hud) : hud_(hud) {}

  void show(std::string text);
  /// `elapsed` is real time. True while the notice is fading.
  bool update(Millis elapsed);

 private:
  HudState& hud_;
  Millis left_ = 0;
};

/// The first error of a theme that was left out, with its place. Empty if there is none.
std::string theme_notice(const view::Theme& theme, const Writer& writer);
/// "Hint: play Jab on Post." Empty for a hint that marks on the screen make clear enough.
std::string hint_text(const Command& hint, const Battle& battle, const Snapshot& shown,
                      const Writer& writer);
/// Why a card cannot be played, for the player. The rules' own reasons are in English and name ids.
std::string refusal_text(const Session::Refused& refusal, const Battle& battle,
                         const FaceMaker& faces);

}  // namespace cardtree::gui
