#pragma once

#include <emscripten/val.h>

#include <memory>
#include <optional>
#include <string>

#include "app/net/client/remote_session.hpp"
#include "app/player/player.hpp"
#include "app/player/web/saved_edits.hpp"
#include "app/window/joined_game.hpp"

namespace cardtree::app {

/// The game, as the page's scripts call it. page/player.d.ts has the same calls, and those that it
/// makes in turn. A string that is returned for a deed is its error, or "".
class PageGame {
 public:
  /// Call it first, once the game's files are in place.
  std::string start(emscripten::val page);
  void frame();

  /// "title", "dialog" or "other", which decides which of its buttons the page shows.
  [[nodiscard]] std::string screen() const;
  [[nodiscard]] std::string language() const { return player_->window().ui().settings.language; }
  [[nodiscard]] std::string describe() const { return to_string(player_->window().describe()); }

  emscripten::val take_wanted_files();
  void files_arrived() { player_->files_arrived(); }

  std::string show_replay(const std::string& file);
  std::string open_pack(const std::string& zip);
  /// Whether the workbench has saved anything that has not been downloaded.
  [[nodiscard]] bool has_edits() const { return edits_->has_new(); }
  std::string download_edits();

  /// The page is told how it went. The game goes on until the server has answered.
  void join(const std::string& address, const std::string& code, const std::string& token);
  /// Gives the seat up, or stops asking for one.
  void leave();

 private:
  void follow_session();
  void end_session(const std::string& why);
  /// Refuses while a game on a server is open, and once if the workbench has unsaved edits.
  [[nodiscard]] Result<void> check_free();

  emscripten::val page_;
  std::unique_ptr<Player> player_;
  std::optional<SavedEdits> edits_;
  /// How many packs have been unzipped. Each has a folder of its own.
  int unzipped_ = 0;
  /// Set from the request to join. The screen follows once the server has answered.
  std::unique_ptr<net::RemoteSession> session_;
  std::optional<JoinedGame> joined_;
};

}  // namespace cardtree::app
