#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/session/session.hpp"
#include "view/ui/battle/advisor.hpp"
#include "view/ui/battle/battle_log.hpp"
#include "view/ui/battle/card_easer.hpp"
#include "view/ui/battle/command_queue.hpp"
#include "view/ui/battle/controls.hpp"
#include "view/ui/battle/feed.hpp"
#include "view/ui/battle/pickers.hpp"
#include "view/ui/battle_picture.hpp"
#include "view/ui/settings.hpp"

namespace cardtree::gui {

struct DirectorOptions {
  /// Where the interface's words come from; the battle itself may have only rules.
  Content words;
  Looks looks;
  /// Starts with Autoplay on, by this bot. Otherwise Autoplay uses `search`.
  std::optional<BotOptions> bot{};
  std::uint64_t bot_seed = 0;
};

/// Runs a battle at a session for one player: takes the session's updates, moves the animation on
/// and turns input into commands. Uses no GL, so tests can play it.
class Director {
 public:
  /// The session and the settings must outlive it.
  Director(Session& session, Settings& settings, DirectorOptions options);

  void handle(const Input& input);
  /// `elapsed` is real time.
  Pace update(Millis elapsed);
  void paint(Painter& painter) { picture_->paint(painter, moment(), hud_, eased_); }

  /// A button that is not the director's to deal with, such as Restart. `confirm` and `decline` are
  /// the answers to `offer`.
  std::optional<Button> take_request() { return std::exchange(request_, std::nullopt); }
  std::vector<view::SoundEvent> take_sounds();

  void notify(std::string text);
  /// Until it is answered, nothing can be taken back.
  void offer(Offer offer);
  /// The answer to the last offer; null if it was declined.
  [[nodiscard]] const Definition* taken() const { return taken_; }

  /// Nothing is animating or waiting to be sent.
  [[nodiscard]] bool idle() const;
  /// Idle, and nothing will change before the next input or updates.
  [[nodiscard]] bool settled() const;
  [[nodiscard]] Moment moment() const { return feed_->moment(hero_); }
  [[nodiscard]] const BattleLayout& layout() const { return layout_; }
  [[nodiscard]] const Writer& writer() { return picture_->captions().writer(); }
  [[nodiscard]] const BattleLog& log() const { return log_; }
  [[nodiscard]] HudState& hud() { return hud_; }
  [[nodiscard]] const HudState& hud() const { return hud_; }

 private:
  // The session and the clock: director.cpp.
  void take_news();
  void hear(Session::Reset updates);
  void hear(Session::Played updates);
  void hear(const Session::Refused& updates);
  void hear(const Session::Notice& updates) { notify(updates.text); }
  void renew_picture();
  void open_due_picker();
  void advance(Millis elapsed);
  void act_when_idle();
  void follow_turn();
  void consult_bots();
  void arrange();
  /// True while it is still coming in.
  bool fade_overlay_in(Millis elapsed);

  // The player's wishes: director_wishes.cpp.
  void grant(std::monostate) {}
  void grant(Button button);
  void grant(const wish::PickUp& wish);
  void grant(const wish::Play& wish);
  void grant(const wish::Browse& wish);
  void grant(const wish::ShowHero& wish);
  /// Opens this pile, or closes it if it is open.
  void browse(Picker pile);
  void press_in_picker(Button button);
  void answer(Button button);
  void show_next_hero();
  void show_hint(const Command& hint);
  void give(const Command& command);
  [[nodiscard]] bool can_undo() const { return !offer_ && session_.can_undo(); }
  [[nodiscard]] bool may_command() const;
  [[nodiscard]] bool can_act(int hero) const;
  [[nodiscard]] std::string explain(const Session::Refused& refusal);

  Session& session_;
  Settings& settings_;
  DirectorOptions options_;
  std::optional<Feed> feed_;
  std::optional<BattlePicture> picture_;
  CommandQueue queue_;
  Advisor hinter_;
  Advisor player_;
  BattleLog log_;
  CardEaser easer_;
  HudState hud_;
  BattleLayout layout_;
  /// The same, with each card where it has got to.
  BattleLayout eased_;
  std::optional<Button> request_;
  /// The choice or reward that waits behind the pile which is being looked through.
  std::optional<Picker> set_aside_;
  std::optional<Offer> offer_;
  const Definition* taken_ = nullptr;

  int hero_ = 0;
  /// Real time: in all, since anything animated, and for which the notice is still to stay.
  Millis ambient_ = 0;
  Millis idle_for_ = 0;
  Millis notice_left_ = 0;
  /// The part of a millisecond that the speed has left over.
  double spare_ms_ = 0;
  bool changed_ = true;
  bool moving_ = false;
  bool wants_hint_ = false;
  /// Since the last command, the shown hero has not been checked against whose turn it is.
  bool turn_unchecked_ = true;
  bool result_sounded_ = false;
};

}  // namespace cardtree::gui
