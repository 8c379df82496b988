#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/window/game.hpp"
#include "app/window/game_file.hpp"

namespace cardtree::app {

/// An exported game, running. It is the same on every platform, and no call blocks.
class Player {
 public:
  /// Opens the game whose game.json is in `folder`, on its title screen.
  static Result<std::unique_ptr<Player>> start(const std::filesystem::path& folder,
                                               bool may_quit = true);

  Player(const std::filesystem::path& folder, GameFile file, std::unique_ptr<Window> window,
         bool may_quit);

  /// As `Window::frame`. Once it gives false, the saves are up to date.
  bool frame();

  [[nodiscard]] Window& window() { return *window_; }
  /// `open_pack` replaces it, and the next two.
  [[nodiscard]] Game& game() { return *game_; }
  [[nodiscard]] const Content& content() const { return *content_; }
  [[nodiscard]] const Looks& looks() const { return *looks_; }
  [[nodiscard]] const GameFile& file() const { return file_; }

  /// If either of these fails, the game goes on as it was.
  Result<void> show_replay(const std::filesystem::path& file);
  /// Plays another pack, in the workbench. Only an export with `tools` can.
  Result<void> open_pack(const std::filesystem::path& folder);

  /// The interim files that have been drawn or played since the last call, as paths within the
  /// game's folder. A host that downloads files should fetch these next.
  std::vector<std::string> take_wanted_files();
  /// Call after writing real files over their interim files.
  void files_arrived();

 private:
  void play(const Content& content, const Looks& looks, std::vector<std::filesystem::path> packs,
            bool in_workbench);

  std::filesystem::path folder_;
  GameFile file_;
  bool may_quit_;
  std::unique_ptr<Window> window_;
  std::optional<Content> content_;
  std::optional<Looks> looks_;
  std::optional<Game> game_;
};

/// Why the game cannot start, for a person who only wants to play it.
std::string failure_text(const Diagnostics& errors);

}  // namespace cardtree::app
