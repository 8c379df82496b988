#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "app/window/game_file.hpp"

namespace cardtree::app {

struct ExportRequest {
  /// "web", "windows" or "linux".
  std::string platform{};
  /// A folder, or a file whose name ends in .zip.
  std::filesystem::path out{};
  /// "" for one that is made from the last pack's id and the game's title.
  std::string id{};
  bool workbench = false;
};

struct Exported {
  GameFile game{};
  /// The file that a player opens.
  std::string start{};
  std::size_t files = 0;
  std::uintmax_t bytes = 0;
  /// For the web: the bytes that come before the title screen.
  std::optional<std::int64_t> first_download{};
  Diagnostics warnings{};
};

/// The folder of this platform's player: under $CARDTREE_PLAYERS, else found from the program's
/// place. The error says how to get one.
Result<std::filesystem::path> find_player(const std::string& platform);

/// Writes the game of these looks, whose packs have passed the check, with that player.
Result<Exported> export_game(const Looks& looks, const std::filesystem::path& player,
                             const ExportRequest& request);

}  // namespace cardtree::app
