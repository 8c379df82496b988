#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/session/session.hpp"
#include "view/ui/battle/battle_view.hpp"
#include "view/ui/battle/bot_assist.hpp"
#include "view/ui/battle/command_queue.hpp"
#include "view/ui/battle/controls.hpp"
#include "view/ui/battle/hero_selector.hpp"
#include "view/ui/battle/notices.hpp"
#include "view/ui/battle/opponent_bot.hpp"
#include "view/ui/battle/picker_stack.hpp"
#include "view/ui/hud/pickers.hpp"
#include "view/ui/screen.hpp"

namespace cardtree::gui {

struct BattleScreenOptions {
  /// Where the interface's words come from; the battle itself may have only rules.
  Content words;
  Looks looks;
  /// Starts with Autoplay on, by this bot. Otherwise Autoplay uses `search`.
  std::optional<BotOptions> bot{};
  std::uint64_t bot_seed = 0;
  /// False takes the workbench away, whatever the theme says.
  bool tools = true;
  /// The screen's own session, if a bot is to play the seats that it keeps from the screen.
  LocalSession* with_opponent = nullptr;
  BotOptions opponent{};
  /// The seat to show first, where the session controls none.
  int seat = 0;
};

/// Connects a session to a player: gives the session's updates to the view, and turns input into
/// commands. It alone changes the HUD's state. Uses no GL, so tests can play it.
class BattleController {
 public:
  /// The session and the settings must outlive it.
  BattleController(Session& session, Settings& settings, const BattleScreenOptions& options);
  BattleController(const BattleController&) = delete;
  BattleController& operator=(const BattleController&) = delete;

  void handle(const Input& input);
  /// `elapsed` is real time.
  Activity update(Millis elapsed);
  void paint(Painter& painter) { view_.paint(painter, heroes_.current(), hud_); }
  std::vector<view::SoundEvent> take_sounds() { return view_.take_sounds(heroes_.current()); }
  [[nodiscard]] view::Soundtrack soundtrack() const { return view_.soundtrack(); }
  /// A button that the screen or its owner must carry out, such as Restart. `confirm` and `decline`
  /// are the answers to `offer`.
  std::optional<Button> take_request() { return std::exchange(request_, std::nullopt); }

  void set_info(HudInfo info) { hud_.info = std::move(info); }
  /// Shows the same battle in other looks. An animation that is playing is skipped.
  void set_looks(const Looks& looks);
  void pause() { hud_.paused = true; }
  void notify(std::string text);
  /// Opens a reward. Undo is off until it is answered.
  void offer(Offer offer);
  /// The answer to the last offer; null if it was declined.
  [[nodiscard]] const Definition* taken() const { return taken_; }

  /// As `Screen::prompt`.
  [[nodiscard]] int prompt() const;
  /// Nothing is animating or waiting to be sent.
  [[nodiscard]] bool idle() const;
  /// Idle, and nothing will change before the next input or the session's next update.
  [[nodiscard]] bool settled() const;
  [[nodiscard]] Scene scene() const { return view_.scene(heroes_.current()); }
  [[nodiscard]] const BattleLayout& layout() const { return view_.layout(); }
  [[nodiscard]] const Writer& writer() { return view_.cache().writer(); }
  [[nodiscard]] const BattleLog& log() const { return view_.log(); }
  [[nodiscard]] const HudState& hud() const { return hud_; }
  [[nodiscard]] view::Aids aids() const;

 private:
  // The session and the clock: battle_controller.cpp.
  void poll_session();
  void on_update(const Session::Reset& update);
  void on_update(Session::Played update);
  void on_update(const Session::Refused& update);
  void on_update(const Session::Notice& update) { notify(update.text); }
  void act_when_idle();
  void consult_bots();
  void consult_opponent();
  /// Whether the opponent's last command is still being shown, so that the next must wait.
  [[nodiscard]] bool shows_opponents_play() const;
  /// Brings the HUD's state and the layout up to the animator's clock.
  void refresh();
  void open_due_picker();
  /// True while a picker or the result is still fading in.
  bool fade_overlay_in(Millis elapsed);

  // The player's input: battle_controller_input.cpp.
  void on_event(std::monostate /*nothing*/) {}
  void on_event(Button button) { press(button); }

  void on_event(const hud_event::Browse& event);
  void on_event(const hud_event::ShowHero& event);
  void press(Button button);
  void press_in_picker(Button button);
  void undo();
  void browse(Picker pile);
  void browse_pile(std::string_view zone);
  void give(const Command& command);
  void explain(const Session::Refused& refusal);
  [[nodiscard]] bool can_undo() const { return !offer_ && session_.can_undo(); }
  [[nodiscard]] bool may_command() const { return heroes_.may_command(view_.animator()); }

  // Picking up and aiming: battle_controller_aim.cpp.
  void on_event(const hud_event::PickUp& event);
  void on_event(const hud_event::Play& event);
  void on_event(const hud_event::Miss& event);
  void on_event(const hud_event::PressUnit& event);
  /// Holds the play's card until its next target is picked, or opens a picker for that.
  void hold(const Command& play, std::optional<Vec2> grabbed_at);
  /// Keeps the held card's options up to date, and drops it once it can no longer be played.
  void refresh_held();
  /// The first of the unit's abilities that can be used now.
  [[nodiscard]] std::optional<CardId> ready_ability(UnitId unit) const;

  // A run's pages and its map: battle_controller_run.cpp.
  void on_event(const hud_event::Take& event);
  void on_event(const hud_event::Go& event);
  void open_due_page();
  void close_pages();
  void toggle_map();
  void browse_deck();
  void go(std::vector<int> way);

  Session& session_;
  Settings& settings_;
  HudState hud_;
  BattleView view_;
  HeroSelector heroes_;
  CommandQueue queue_;
  BotAssist bots_;
  std::optional<OpponentBot> opponent_;
  /// Real time for which the session's next update may still wait on the opponent's last command.
  Millis patience_ = 0;
  PickerStack pickers_{hud_};
  NoticeTimer notice_{hud_};
  std::optional<Offer> offer_;
  const Definition* taken_ = nullptr;
  std::optional<Button> request_;
  /// How often a choice, a reward or a page has opened, or any picker or the map has been closed.
  int picker_changes_ = 0;
  bool tools_;
  /// Something has changed since the last `update`, so a frame must be drawn.
  bool dirty_ = true;
  bool moving_ = false;
};

}  // namespace cardtree::gui
