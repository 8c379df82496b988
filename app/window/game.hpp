#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/window/save_shelf.hpp"
#include "app/window/window.hpp"
#include "cardtree/bot.hpp"
#include "core/session/local_session.hpp"
#include "view/ui/battle_screen.hpp"

namespace cardtree::app {

struct GameOptions {
  std::vector<std::filesystem::path> packs{};
  /// For every battle; without it each gets a fresh one.
  std::optional<std::uint64_t> seed{};
  /// Plays the first battle.
  std::optional<BotOptions> bot{};
  /// Always holds the latest battle.
  std::filesystem::path record_file{};
  /// Opens the first battle in the workbench.
  bool workbench = false;
};

/// Local play in the window: leads from the menu through battles and rewards, and keeps the saves.
class Game {
 public:
  Game(Window& window, Content content, Looks looks, GameOptions options);

  [[nodiscard]] bool has_saves();
  /// Starts with this match, or with none at the menu, and returns when the player quits.
  void play(std::optional<Match> match);
  /// Shows a replay until the player quits.
  void watch(Recording recording);

  /// The battle that was on the screen last, if any was.
  [[nodiscard]] const std::optional<Recording>& last_battle() const { return last_battle_; }

 private:
  /// These return the match to play next. With none it is the menu, unless `quitting_` is set.
  std::optional<Match> show_menu();
  std::optional<Match> show_battle(Match match);
  std::optional<Match> restart(Match& match);
  std::optional<Match> give_rewards(Match& match, gui::BattleScreen& screen);
  std::optional<Match> or_menu(Result<Match> match);

  /// The next request that leaves the battle; it deals with the others.
  gui::Button run(gui::BattleScreen& screen, const Recording& recording);
  /// Gives `keep` the recording whenever it changes. The packs may have been reloaded afterwards.
  void open_workbench(Recording recording, std::function<void(const Recording&)> keep);
  std::vector<Match> load_saves();
  [[nodiscard]] gui::DirectorOptions director_options(const Recording& recording);

  Window& window_;
  Content content_;
  Looks looks_;
  GameOptions options_;
  /// None if the user has no folder to write to.
  std::optional<SaveShelf> shelf_;
  /// For the next screen to show.
  std::string notice_;
  bool saves_refused_ = false;
  bool quitting_ = false;
  std::optional<Recording> last_battle_;
};

}  // namespace cardtree::app
