#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "cardtree/replay.hpp"
#include "core/session/session.hpp"
#include "view/animation/left_behind.hpp"
#include "view/ui/battle/battle_log.hpp"
#include "view/ui/battle/battle_painter.hpp"
#include "view/ui/battle/card_easer.hpp"
#include "view/ui/battle/scene_player.hpp"
#include "view/ui/settings.hpp"

namespace cardtree::gui {

/// The output side of a battle screen: plays the trees in real time, and lays out, paints and logs
/// what they show. It takes no input.
class BattleView {
 public:
  /// `words` holds the interface's texts; the battle's own content may have only rules. Call
  /// `reset` before anything else.
  BattleView(Content words, Looks looks) : words_(std::move(words)), looks_(std::move(looks)) {}

  /// Forgets what is shown, and starts from the update's snapshot.
  void reset(const Battle& battle, const Session::Reset& update, const std::string& language);
  /// Goes on in other looks from where `battle` stands, which must be after the last tree.
  void set_looks(const Looks& looks, const Battle& battle, const std::string& language);
  void set_language(const Battle& battle, const std::string& language);
  /// `after` is the battle once this tree has resolved.
  void push(ActionTree tree, const Battle& after);

  /// Lets `elapsed` of real time pass. It plays faster while several trees are waiting.
  void advance(Millis elapsed, float speed);
  /// Brings the scene and the log up to the animator's clock. The side `own` stands at the left.
  void refresh(const Settings& settings, Side own);
  void lay_out(int hero, const HudState& hud) { layout_ = painter_->lay_out(scene(hero), hud); }
  /// Moves the cards that will be painted towards the layout. True while any is on its way.
  bool ease_cards(Millis elapsed, bool reduced_motion);
  void paint(Painter& painter, int hero, const HudState& hud) {
    painter_->paint(painter, scene(hero), hud, eased_);
  }
  /// The sounds that have come due since the last call.
  std::vector<view::SoundEvent> take_sounds(int hero);
  /// What should be playing now.
  [[nodiscard]] view::Soundtrack soundtrack() const;
  /// The faults that animations have met since the last call.
  std::span<const Diagnostic> take_warnings();

  [[nodiscard]] Scene scene(int hero) const { return player_->scene(hero); }
  [[nodiscard]] Animator& animator() { return player_->animator(); }
  [[nodiscard]] const Animator& animator() const { return player_->animator(); }
  [[nodiscard]] const BattleLayout& layout() const { return layout_; }
  [[nodiscard]] BattleLog& log() { return log_; }
  [[nodiscard]] const BattleLog& log() const { return log_; }
  [[nodiscard]] HudCache& cache() { return painter_->cache(); }

 private:
  /// Shows the snapshot, with what the steps so far have left behind.
  void start_at(const Battle& battle, const Snapshot& snapshot, const std::string& language);

  Content words_;
  Looks looks_;
  /// Those before `set_looks`, whose backgrounds `left_by_step_` may still name.
  std::vector<Looks> earlier_looks_;
  std::optional<ScenePlayer> player_;
  /// One for each step so far, so that undo need not play the battle again.
  std::vector<view::LeftBehind> left_by_step_;
  std::optional<BattlePainter> painter_;
  BattleLog log_;
  BattleLayout layout_;
  CardEaser easer_;
  /// The layout, with each card where its easing has got to.
  BattleLayout eased_;
  /// Real time so far, for idle loops.
  Millis ambient_ = 0;
  /// The fraction of a millisecond that the last `advance` left over.
  double spare_ms_ = 0;
  bool result_sounded_ = false;
  /// What parts chose before the last `reset`.
  view::Soundtrack earlier_soundtrack_;
  std::size_t warnings_taken_ = 0;
};

}  // namespace cardtree::gui
