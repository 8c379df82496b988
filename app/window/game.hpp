#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/window/save_slots.hpp"
#include "app/window/window.hpp"
#include "cardtree/bot.hpp"
#include "core/session/local_session.hpp"
#include "core/session/replay_session.hpp"
#include "view/ui/screens/battle_screen.hpp"
#include "view/ui/screens/menu_screen.hpp"

namespace cardtree::app {

struct GameOptions {
  std::vector<std::filesystem::path> packs{};
  /// The seed of every battle. Without it, each gets a fresh one.
  std::optional<std::uint64_t> seed{};
  /// Autoplay starts on, by this bot, in the first battle.
  std::optional<BotOptions> bot{};
  /// The latest battle is recorded here.
  std::filesystem::path record_file{};
  /// Opens the first battle in the workbench.
  bool workbench = false;
  /// False for a game that is handed to players: it has no workbench and no live reload, and the
  /// window bears the pack's name even if it has no theme.
  bool tools = true;
  /// False for a host that has nothing to quit to, such as a browser.
  bool may_quit = true;
  /// Whose share of a replay is shown; with none, all of it.
  std::optional<Viewer> viewer{};
  /// Plays the enemy side of a duel. With none, the window gives both sides' commands.
  std::optional<BotOptions> opponent = BotOptions{.kind = BotKind::search};
};

/// Local play: decides which screen follows which, and keeps the saves. No call blocks: each
/// `show_` function changes the window's stack and returns, and each `on_` function answers a
/// screen. The stack holds a menu or a battle, with a reward or the workbench over the battle.
class Game {
 public:
  /// The window must outlive it.
  Game(Window& window, Content content, Looks looks, GameOptions options);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game() { window_.screens().clear(); }

  [[nodiscard]] bool has_saves();
  /// Whether a battle or a replay is open.
  [[nodiscard]] bool is_playing() const { return screen_ != nullptr; }
  void show_menu();
  void show_battle(LocalBattle battle);
  void show_replay(Recording recording);
  /// Closes every screen, which ends the window's loop. Call it too once the player has closed the
  /// window, so that the saves and `last_battle` are brought up to date.
  void close_screens();

  /// The battle that was on the screen last, if any was.
  [[nodiscard]] const std::optional<Recording>& last_battle() const { return last_battle_; }

 private:
  /// A gauntlet's rewards, while they are offered one after another.
  struct Rewards {
    std::vector<std::vector<const Definition*>> offers{};
    std::size_t answered = 0;
    std::vector<const Definition*> taken{};
  };

  /// Takes the looks for every later screen, and for the window's title and icon.
  void use_looks(Looks looks);
  void push_battle_screen(Session& session, const Recording& recording,
                          std::vector<gui::Button> exits, gui::BattleHooks hooks);
  /// Shows the battle, or the menu with the reason why it could not start.
  void show_battle_or_menu(Result<LocalBattle> battle);
  /// Offers the next reward, or shows the next battle if none is left.
  void show_reward(const Rewards& rewards);
  /// `keep` gets the recording whenever it changes. By `on_leave`, the packs may have been
  /// reloaded.
  void show_workbench(Recording recording, std::function<void(const Recording&)> keep,
                      std::function<void()> on_leave);
  void show_workbench_for_replay();

  void on_menu_pick(const gui::MenuPick& pick);
  void on_battle_request(gui::Button request);
  void on_reward_request(gui::Button request, Rewards rewards);
  void on_replay_request(gui::Button request);

  /// Copies the session's commands into `battle_`, and removes the save of a battle that is over.
  void sync_battle();
  /// Adds a run to the history, once, when it has ended.
  void note_ending();
  /// The run that the first battle offers to start. Null if the menu lists none.
  [[nodiscard]] const Definition* first_listed_run() const;
  void restart();
  void report_bug(const Recording& recording);
  std::vector<LocalBattle> load_saves();

  Window& window_;
  Content content_;
  Looks looks_;
  GameOptions options_;
  /// None if the user has no folder to write to.
  std::optional<SaveSlots> slots_;
  std::filesystem::path history_file_;
  bool ending_noted_ = false;
  /// The saves that the menu or the battle on the screen offers to continue.
  std::vector<LocalBattle> saves_;
  /// These two are set while a battle is played.
  std::optional<LocalBattle> battle_;
  std::unique_ptr<LocalSession> session_;
  /// These two are set while a replay is shown. The workbench may change `replay_`.
  std::optional<Recording> replay_;
  std::unique_ptr<ReplaySession> replay_session_;
  /// The screen of the battle or the replay, which the stack owns.
  gui::BattleScreen* screen_ = nullptr;
  /// For the next screen to show.
  std::string notice_;
  bool warned_of_saves_ = false;
  std::optional<Recording> last_battle_;
};

}  // namespace cardtree::app
