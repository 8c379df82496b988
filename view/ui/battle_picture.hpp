#pragma once

#include "view/ui/battle/layout.hpp"
#include "view/ui/moment.hpp"

namespace cardtree::gui {

/// The whole picture of a battle: stage, HUD and hand. It keeps the texts that it has written, so
/// make a new one for another language or battle, or after a command has been replaced.
class BattlePicture {
 public:
  explicit BattlePicture(Writer writer) : captions_(std::move(writer)) {}

  /// With nothing pointed at, so that the picture depends on the moment alone.
  void paint(Painter& painter, const Moment& moment, const HudState& hud = {});

  /// The same in two steps, for a screen that reads input by the layout and eases its cards.
  BattleLayout lay_out(const Moment& moment, const HudState& hud);
  void paint(Painter& painter, const Moment& moment, const HudState& hud,
             const BattleLayout& layout);

  [[nodiscard]] Captions& captions() { return captions_; }

 private:
  Captions captions_;
};

}  // namespace cardtree::gui
